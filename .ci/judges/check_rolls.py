"""Has SciPy judge the statistics of `dicewright rolls`.

Usage: check_rolls.py PATH_TO_DICEWRIGHT
"""

import itertools
import json
import math
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import linalg, stats  # type: ignore[import-untyped]

Json = dict[str, Any]

DICE = [
    "balanced-d4",
    "balanced-d6",
    "chessex-d10",
    "chessex-d20",
    "balanced-d120",
    "d6 --numbers 2,3,3,4,4,5",
    "d12 --numbers 1..6x2",
    "d20 --numbers 0..9,0..9",
]
ROLLS = [700, 20_000, 5_000_000]


def ask(program: str, arguments: str, text: str = "") -> Json:
    command = [program, *arguments.split(), "--json"]
    process = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    document: Json = json.loads(process.stdout)
    return document


def patterns(shape: Json) -> Json:
    """For each flaw, columns that span its errors, with a row for each face."""
    corners = [np.array(shape["vertices"])[face] for face in shape["faces"]]
    normals = np.array([np.cross(b - a, c - a) for a, b, c, *_ in corners])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    pairs = itertools.combinations_with_replacement(normals.T, 2)
    terms = {"offset": normals, "squash": np.array([a * b for a, b in pairs]).T}
    return {flaw: columns - columns.mean(axis=0) for flaw, columns in terms.items()}


def figures(program: str, die: str, rolls: int) -> Iterator[tuple[str, float, float]]:
    """Each figure's name, dicewright's value and SciPy's."""
    design = ask(program, f"check {die}")
    labels = np.array(design["labels"])
    numbers, faces = np.unique(labels, return_counts=True)
    random = np.random.default_rng(rolls)
    weights = faces * (1 + random.uniform(-2, 2, len(numbers)) / math.sqrt(rolls))
    counts = random.multinomial(rolls, weights / weights.sum())
    rows = "".join(f"{number},{count}\n" for number, count in zip(numbers, counts, strict=True))
    report = ask(program, f"rolls {die} -", "number,count\n" + rows)

    expected = rolls * faces / len(labels)
    pearson = stats.chisquare(counts, expected)
    yield "mean", report["mean"], np.average(numbers, weights=counts)
    yield "chi-square", report["chi_square"]["statistic"], pearson.statistic
    yield "p", report["chi_square"]["p"], pearson.pvalue

    pooling = (numbers[:, None] == labels) / np.sqrt(faces)[:, None]
    for flaw, columns in patterns(design["shape"]).items():
        directions, lengths, _ = linalg.svd(pooling @ columns, full_matrices=False)
        parts = directions[:, lengths > 1e-6].T @ ((counts - expected) / np.sqrt(expected))
        found, df = report["flaws"][flaw], len(parts)
        yield f"{flaw} df", found["df"], df
        yield f"{flaw} statistic", found["statistic"], parts @ parts
        yield f"{flaw} p", found["p"], stats.chi2.sf(parts @ parts, df) if df else 1

    for entry, count in zip(report["numbers"][:6], counts, strict=False):
        interval = stats.binomtest(count, rolls).proportion_ci(method="wilson")
        yield "low end", entry["interval"][0], interval.low
        yield "high end", entry["interval"][1], interval.high

    df = len(numbers) - 1
    critical = stats.chi2.isf(report["level"], df)
    yield "power", 0.9, stats.ncx2.sf(critical, df, rolls * report["could_hide"] ** 2)


def several(program: str, dice: int, rolls: int) -> Iterator[tuple[str, float, float]]:
    """The same for a log of several d6s, whose rows are mixed."""
    random = np.random.default_rng(dice)
    names, faces = random.integers(dice, size=rolls), random.integers(1, 7, size=rolls)
    rows = "".join(f"die {name},{face}\n" for name, face in zip(names, faces, strict=True))
    report = ask(program, "rolls d6 - --by 1", rows)
    yield "dice", len(report["dice"]), dice
    for die in report["dice"]:
        counts = np.bincount(faces[names == int(die["name"].split()[1])], minlength=7)[1:]
        yield f"p of {die['name']}", die["chi_square"]["p"], stats.chisquare(counts).pvalue


def totals(program: str, rolls: int) -> Iterator[tuple[str, float, float]]:
    """The same for the totals of 3d6, in the classes that the report names."""
    ways = np.bincount([sum(throw) for throw in itertools.product(range(1, 7), repeat=3)])
    log = np.random.default_rng(rolls).integers(1, 7, size=(rolls, 3)).sum(axis=1)
    report = ask(program, "rolls 3d6 -", "\n".join(map(str, log)))
    spans = [(entry["from"], entry["to"]) for entry in report["classes"]]
    counts = [np.count_nonzero((low <= log) & (log <= high)) for low, high in spans]
    expected = [ways[low : high + 1].sum() * rolls / 216 for low, high in spans]
    yield "p", report["chi_square"]["p"], stats.chisquare(counts, expected).pvalue


def order(program: str, sides: int, rolls: int) -> Iterator[tuple[str, float, float]]:
    """The tests of a log's order, beside SciPy's permutation test, which is exact for 8 rolls."""
    log = np.random.default_rng(rolls).integers(1, sides + 1, size=rolls)
    report = ask(program, f"rolls d{sides} - --pool", "\n".join(map(str, log)))["order"]

    def repeats(rows: Any, axis: int) -> Any:
        return np.count_nonzero(np.diff(rows, axis=axis) == 0, axis=axis)

    def serial(rows: Any, axis: int) -> Any:
        return stats.pearsonr(rows[..., :-1], rows[..., 1:], axis=axis).statistic

    for name, figure, statistic in (
        ("repeats", "count", repeats),
        ("serial", "correlation", serial),
    ):
        shuffles = 40_320 if rolls < 1000 else 10_000
        theirs = stats.permutation_test(
            [log], statistic, permutation_type="pairings", n_resamples=shuffles, batch=500, rng=0
        )
        yield f"{name} {figure}", report[name][figure], theirs.statistic
        yield f"{name} p", report[name]["p"], theirs.pvalue


def main() -> None:
    faults = [
        f"{die}, {rolls} rolls: {name} is {ours}, and SciPy has {theirs}"
        for die, rolls in itertools.product(DICE, ROLLS)
        for name, ours, theirs in figures(sys.argv[1], die, rolls)
        if not math.isclose(ours, theirs, rel_tol=1e-6, abs_tol=1e-12)
    ]
    faults += [
        f"several dice: {name} is {ours}, and SciPy has {theirs}"
        for name, ours, theirs in several(sys.argv[1], 12, 20_000)
        if not math.isclose(ours, theirs, rel_tol=1e-6)
    ]
    faults += [
        f"3d6, {rolls} rolls: {name} is {ours}, and SciPy has {theirs}"
        for rolls in (40, 300, 5000)
        for name, ours, theirs in totals(sys.argv[1], rolls)
        if not math.isclose(ours, theirs, rel_tol=1e-6)
    ]
    faults += [
        f"d{sides}, {rolls} rolls: {name} is {ours}, and SciPy has {theirs}"
        for sides, rolls in ((3, 8), (2, 50), (6, 120), (20, 600), (6, 2000))
        for name, ours, theirs in order(sys.argv[1], sides, rolls)
        if abs(ours - theirs) > (0.035 if name.endswith(" p") and rolls > 8 else 1e-9)
    ]
    if faults:
        raise SystemExit("\n".join(faults))
    print(
        f"SciPy agrees on {len(DICE) * len(ROLLS)} sets of rolls, several dice, totals and orders"
    )


if __name__ == "__main__":
    main()
