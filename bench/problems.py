"""The problems that both programs are given. Labels are 1..N."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    command: str
    shape: str
    rules: str
    goals: tuple[str, ...] = ()

    def arguments(self) -> list[str]:
        goals = [word for goal in self.goals or ("none",) for word in ("--goal", goal)]
        return [self.command, self.shape, "--require", self.rules, *goals]

    def __str__(self) -> str:
        return f"{self.command} {self.shape}, {', '.join((self.rules, *self.goals))}"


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

ALL = OPTIMA + RULES_ALONE + HARD + COUNTS + FURTHER
