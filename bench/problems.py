"""The problems that both programs are given. Labels are 1..N unless given."""

import itertools
import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    command: str
    shape: str
    rules: str
    goals: tuple[str, ...] = ()
    on: str = "faces"
    labels: str = ""
    spare: bool = False

    def arguments(self) -> list[str]:
        goals = [word for goal in self.goals or ("none",) for word in ("--goal", goal)]
        return [self.command, self.shape, *self.flags(), "--require", self.rules, *goals]

    def kind(self) -> str:
        """The measure of its first goal, or else the test of its first rule."""
        first = (*self.goals, self.rules)[0].split(",")[0]
        return first.partition(":")[2].partition("=")[0] or "balanced"

    def flags(self) -> list[str]:
        on = ["--on", self.on] if self.on != "faces" else []
        return on + (["--labels", self.labels] if self.labels else []) + ["--spare"] * self.spare

    def __str__(self) -> str:
        subject = " ".join((self.command, self.shape, *self.flags()))
        return ", ".join((subject, self.rules, *self.goals))


def solve(shape: str, rules: str, *goals: str) -> Problem:
    return Problem("solve", shape, rules, goals)


def count(shape: str, rules: str, *goals: str) -> Problem:
    return Problem("count", shape, rules, goals)


SQUARED = "vertex:squared"
ABSOLUTE = "vertex:absolute"
BOTH = "vertex+neighbor:squared"

OPTIMA = [
    solve("d4", "none", SQUARED),
    *(solve(shape, "opposite", SQUARED) for shape in ("d6", "d8", "d10", "d12")),
    solve("d12", "none", ABSOLUTE),
    solve("d12", "none", SQUARED),
    solve("d12", "none", "vertex:worst"),
    solve("d12", "none", "vertex:misses", ABSOLUTE),
    solve("rhombic-dodecahedron", "opposite", SQUARED),
    solve("d18", "none", SQUARED),
    solve("d20", "opposite", SQUARED, "neighbor:squared"),
    solve("deltoidal-icositetrahedron", "opposite", SQUARED),
    solve("deltoidal-icositetrahedron", "opposite", ABSOLUTE),
    solve("deltoidal-icositetrahedron", "none", SQUARED),
    solve("d24", "opposite", BOTH),
    solve("pentagonal-icositetrahedron", "none", SQUARED),
    solve("d30", "opposite", BOTH),
]

RULES_ALONE = [
    solve(shape, "opposite,vertex")
    for shape in (
        *("d6", "d8", "d10", "d12", "rhombic-dodecahedron", "d20", "d24", "triakis-octahedron"),
        *("deltoidal-icositetrahedron", "d30", "d48", "triakis-icosahedron"),
        *("pentakis-dodecahedron", "d60", "d120"),
    )
]

HARD = [
    solve("d48", "opposite", BOTH),
    solve("d60", "opposite", SQUARED),
    solve("pentagonal-hexecontahedron", "none", SQUARED),
    solve("pentagonal-icositetrahedron", "none", ABSOLUTE),
]

# CP-SAT counts by listing, so the counts that run to millions are left out. So is the rule
# `moment`, whose coefficients are irrational on most shapes.
COUNTS = [
    *(count(shape, "none") for shape in ("d4", "d6", "d8")),
    count("d8", "vertex"),
    count("d12", "none", ABSOLUTE),
    count("d12", "none", SQUARED),
    count("d20", "opposite,vertex"),
    count("d20", "opposite,vertex,neighbor"),
    count("d30", "opposite,vertex"),
    count("d8", "spindown"),
    count("d20", "spindown"),
]

# Other shapes and goals, among them the kinds on which the search is weakest.
FURTHER = [
    solve("d16", "none", "neighbor:squared"),
    solve("d22", "opposite", "edge:squared"),
    solve("triakis-octahedron", "opposite", "neighbor:absolute"),
    solve("sphere-26", "opposite", SQUARED),
    solve("d14", "none", "vertex+neighbor:worst"),
    solve("d14", "none", "vertex:misses"),
    solve("d20", "none", "edge:worst"),
    solve("d22", "opposite", ABSOLUTE),
    count("d24", "opposite,vertex"),
]

PUZZLES = [
    Problem("count", "d6", "face=26", on="edges"),
    Problem("count", "d6", "vertex:equal", on="edges"),
    Problem("count", "d6", "face:equal", on="vertices"),
    Problem("count", "d6", "face:distinct", on="vertices"),
    Problem("count", "d6", "edge:prime", on="vertices", labels="0..7"),
    Problem("count", "d6", "face:equal", on="vertices", labels="1..9", spare=True),
    count("d8", "apart:cyclic"),
    solve("cuboctahedron", "vertex:equal", "vertex:highest"),
    Problem("count", "d20", "vertex:unlike", labels="1..5x4"),
    Problem("count", "d12", "neighbor:unlike,edge:unlike", labels="1..6x2"),
    count("d20", "edge:gap=7"),
    Problem("solve", "d6", "none", ("edge:clashes",), labels="sword:3,shield:2,skull"),
    Problem("solve", "d12", "none", ("edge:clashes",), labels="sword:6,shield:4,skull:2"),
    Problem("solve", "truncated-icosahedron", "face", on="vertices"),
    Problem("count", "d4", "edge.difference:distinct", on="vertices", labels="0..6", spare=True),
    Problem("count", "d6", "edge.difference:distinct", on="vertices", labels="0..12", spare=True),
    Problem("count", "d4", "vertex:equal", on="vertices,edges"),
    Problem("count", "d4", "edge:equal", on="vertices,edges"),
    Problem("count", "d6", "face:progression", on="vertices"),
]

ALL = OPTIMA + RULES_ALONE + HARD + COUNTS + FURTHER + PUZZLES

SURVEY_SHAPES = (
    *("d10", "d12", "rhombic-dodecahedron", "d14", "d16", "d18", "d20", "d24"),
    *("triakis-octahedron", "deltoidal-icositetrahedron", "d30", "d48", "d60"),
)
SURVEY_FAMILIES = ("vertex", "neighbor", "edge", "vertex+neighbor")
MEASURES = ("squared", "absolute", "worst", "misses")


def survey(seed: int, size: int) -> list[Problem]:
    """Problems drawn at random from every shape, rule, family and measure."""
    dice = [*itertools.product(SURVEY_SHAPES, ("opposite", "none"))]
    dice.append(("pentagonal-icositetrahedron", "none"))
    every = itertools.product(dice, SURVEY_FAMILIES, MEASURES)
    problems = [solve(*die, f"{family}:{measure}") for die, family, measure in every]
    return random.Random(seed).sample(problems, size)


# Each with its numbers of faces, vertices and edges, and the most sides of a face and at a vertex.
PUZZLE_SHAPES = {
    "d8": (8, 6, 12, 3, 4),
    "d12": (12, 20, 30, 5, 3),
    "d20": (20, 12, 30, 3, 5),
    "d24": (24, 14, 36, 3, 6),
    "d30": (30, 32, 60, 4, 5),
    "rhombic-dodecahedron": (12, 14, 24, 4, 4),
    "truncated-tetrahedron": (8, 12, 18, 6, 3),
    "cuboctahedron": (14, 12, 24, 4, 4),
    "truncated-cube": (14, 24, 36, 8, 3),
    "truncated-octahedron": (14, 24, 36, 6, 3),
    "rhombicuboctahedron": (26, 24, 48, 4, 4),
    "snub-cube": (38, 24, 60, 4, 5),
    "icosidodecahedron": (32, 30, 60, 5, 4),
    "truncated-icosahedron": (32, 60, 90, 6, 3),
    "prism-10": (10, 16, 24, 8, 3),
    "antiprism-14": (14, 12, 24, 6, 4),
}


def puzzles_of(shape: str, on: str, places: int, names: str, largest: int) -> list[Problem]:
    """Every question about some families, whose largest group has `largest` places."""

    def ask(test: str | None, *goals: str, labels: str = "") -> Problem:
        rules = "none" if test is None else ",".join(name + test for name in names.split("+"))
        return Problem("solve", shape, rules, goals, on, labels)

    gap = f":gap={places // (largest + 1)}"
    tests = ("", ":equal", ":distinct", ":consecutive", ":prime", gap)
    half, third = places // 2, places // 3
    symbols = f"a:{half},b:{third},c:{places - half - third}"
    return [
        *map(ask, tests),
        *(ask(test, f"{names}:highest") for test in (None, ":equal", ":distinct")),
        ask(None, f"{names}:clashes", labels=symbols),
    ]


def puzzle_survey(seed: int, size: int) -> list[Problem]:
    """Puzzles of 12 to 90 places, drawn at random from every shape, family and question."""
    problems = []
    for shape, (faces, vertices, edges, sides, degree) in PUZZLE_SHAPES.items():
        for on, places, families in (
            ("faces", faces, {"vertex": degree, "edge": 2, "neighbor": sides}),
            ("vertices", vertices, {"face": sides, "edge": 2, "neighbor": degree}),
            ("edges", edges, {"vertex": degree, "face": sides, "vertex+face": max(sides, degree)}),
        ):
            for names, largest in families.items() if places >= 12 else ():
                problems += puzzles_of(shape, on, places, names, largest)
    return random.Random(seed).sample(problems, size)
