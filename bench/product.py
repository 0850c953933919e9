"""Measurements of dicewright alone."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import studio
from measure import duration, print_table, timed, with_peak
from meshes import rosette, rounded_cube
from problems import BOTH, HARD, PUZZLES, SQUARED, Problem, puzzle_survey, solve
from versus import is_settled, summary

SEEDS = range(20)
DEFAULT = (SQUARED, "neighbor:squared")


def search(binary: str) -> None:
    """How the search varies with its seed."""

    def rows() -> Iterator[list[str]]:
        for problem in (
            solve("d120", "opposite,vertex"),
            solve("pentagonal-icositetrahedron", "none", SQUARED),
            solve("d30", "opposite", BOTH),
        ):
            command = [binary, *problem.arguments(), "--json", "--seed"]
            runs = [timed([*command, str(seed)]) for seed in SEEDS]
            times = [run.seconds for run in runs]
            answers = ", ".join(sorted({summary(run.json) for run in runs}))
            yield [str(problem), answers, duration(statistics.median(times)), duration(max(times))]

    def values() -> Iterator[list[str]]:
        for problem in HARD:
            command = [binary, *problem.arguments(), "--json", "--time-limit", "1", "--seed"]
            found = [timed([*command, str(seed)]).json["goals"][0]["value"] for seed in SEEDS[:5]]
            yield [str(problem), f"{min(found):g}", f"{max(found):g}"]

    print_table(["Problem", "Answer", "Median of 20 seeds", "Slowest"], rows())
    print_table(["Problem, stopped at 1 s", "Best of 5 seeds", "Worst"], values())


def proofs(binary: str) -> None:
    """The two long proofs, and the first again on one thread."""

    def rows() -> Iterator[list[str]]:
        for problem, threads in ((HARD[0], "2"), (HARD[0], "1"), (HARD[1], "2")):
            flags = ["--json", "--time-limit", "1200", "--threads", threads]
            run, peak = with_peak([binary, *problem.arguments(), *flags])
            result = [run.json["status"], summary(run.json), f"{run.json['stats']['nodes']:,}"]
            yield [str(problem), threads, *result, duration(run.seconds), f"{peak:.0f}"]

    print_table(["Problem", "Threads", "Status", "Value", "Nodes", "Time", "MB"], rows())


def files(binary: str) -> None:
    """Writing models, and reading large files."""

    def row(name: str, *arguments: str) -> list[str]:
        runs = [with_peak([binary, *arguments, "--json"]) for _ in range(5)]
        seconds = statistics.median(run.seconds for run, _ in runs)
        return [name, duration(seconds), f"{max(peak for _, peak in runs):.0f}"]

    with tempfile.TemporaryDirectory() as folder:
        model, mesh = str(Path(folder, "die.stl")), Path(folder, "rounded.stl")
        triangles = rounded_cube(mesh, 130)
        rolls = Path(folder, "rolls.txt")
        rolls.write_text("\n".join(map(str, random.Random(0).choices(range(1, 21), k=10**7))))
        logos = {points: rosette(Path(folder, f"{points}.svg"), points) for points in (1500, 15000)}
        with_logo = ["model", "balanced-d20", "-o", model, "--logo"]
        rows = [
            row("Engrave a d20", "model", "balanced-d20", "-o", model),
            row("Engrave a d120", "model", "balanced-d120", "-o", model),
            *(
                row(f"A logo of {n:,} points", *with_logo, f"20={logo}")
                for n, logo in logos.items()
            ),
            row("Seven dice on fins", "set", "--fins", "--bumpers", "-o", str(Path(folder, "set"))),
            row(f"Read {triangles:,} triangles", "check", str(mesh), "--numbers", "1..6"),
            row("Test ten million rolls", "rolls", "chessex-d20", str(rolls)),
            row("odds 100d20", "odds", "100d20"),
            row("odds 20d10kh5", "odds", "20d10kh5"),
        ]
        print_table(["Work", "Median of 5", "MB"], rows)


@dataclass(frozen=True)
class Certified:
    search: float
    proving: float
    check: float | None
    size: int

    def cells(self) -> list[str]:
        found = [duration(self.check), f"{self.size / 1000:.0f}"] if self.check else ["none", ""]
        return [duration(self.search), duration(self.proving), *found]


def certified(binary: str, problem: Problem, limit: float) -> Certified | None:
    """The times of a certificate, if the search settles the problem."""
    arguments = [binary, *problem.arguments(), "--time-limit", str(limit), "--json"]
    search = timed(arguments)
    if not is_settled(search.json):
        return None
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof.json")
        proving = max(timed([*arguments, "--certificate", str(proof)]).seconds - search.seconds, 0)
        if not proof.exists():
            return Certified(search.seconds, proving, None, 0)
        check = timed([binary, "verify", str(proof), "--json"])
        if not check.json["verified"]:
            raise SystemExit(f"{problem}: its certificate does not verify")
        return Certified(search.seconds, proving, check.seconds, proof.stat().st_size)


def print_certified(found: Iterable[tuple[Problem, Certified | None]]) -> None:
    rows = ([str(problem), *each.cells()] for problem, each in found if each)
    print_table(["Problem", "Search", "Proving", "Check", "kB"], rows)


def puzzle_certificates(binary: str) -> None:
    """How many of the survey's puzzles that take a second have a certificate that takes ten."""
    drawn = dict.fromkeys(problem for seed in range(4) for problem in puzzle_survey(seed, 120))
    settled = {problem: each for problem in drawn if (each := certified(binary, problem, 1))}
    checks = [each.check for each in settled.values() if each.check and each.check <= 10]
    counts = [str(len(group)) for group in (drawn, settled, checks)]
    header = ["Puzzles", "Settled in 1 s", "Checked in 10 s", "Median check"]
    print_table(header, [[*counts, duration(statistics.median(checks))]])
    print_certified((problem, each) for problem, each in settled.items() if each.proving > 1)


def certificates(binary: str) -> None:
    """How long a certificate takes to find and to check."""
    problems = [
        *(solve("d12", "none", f"vertex:{m}") for m in ("absolute", "squared", "misses")),
        *(solve(shape, "opposite", *DEFAULT) for shape in ("d20", "d30", "d32", "d34", "d50")),
        solve("pentagonal-icositetrahedron", "none", *DEFAULT),
        solve("d48", "opposite", SQUARED),
        solve("d60", "opposite,vertex"),
    ]
    print_certified((problem, certified(binary, problem, 60)) for problem in problems + PUZZLES)


def one_file(binary: str) -> None:
    """The studio's WebAssembly beside the program, on one thread. Run `studio/build` first."""
    bound, script = Path(binary).parents[1] / "wasm/bound", Path(__file__).with_name("worker.js")

    def row(name: str, arguments: list[str], route: str, request: object) -> list[str]:
        native = statistics.median(timed([binary, *arguments, "--json"]).seconds for _ in range(5))
        worker = float(timed(["node", str(script), str(bound), route, json.dumps(request)]).output)
        return [name, duration(native), duration(worker), f"{worker / native:.1f}"]

    def searched(problem: Problem) -> list[str]:
        request = {"shape": {"source": {"name": problem.shape}}, "require": problem.rules}
        arguments, goals = [*problem.arguments(), "--threads", "1"], problem.goals or ["none"]
        return row(str(problem), arguments, "solve", request | {"goals": goals})

    with tempfile.TemporaryDirectory() as folder:
        engrave = ["model", "balanced-d20", "-o", str(Path(folder, "die.stl"))]
        request = {"die": {"source": {"name": "balanced-d20"}}, "format": "stl"}
        rows = [
            searched(solve("d24", "opposite", BOTH)),
            searched(solve("d120", "opposite,vertex")),
            row("Engrave a d20", engrave, "model", request),
        ]
        print_table(["Work", "Program", "WebAssembly", "Ratio"], rows)


def python(_: str) -> None:
    """Calls from Python. It builds the wheel, and installs it where the benchmarks run."""
    here = Path(__file__).parent
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", here.parent], check=True)
    subprocess.run([sys.executable, here / "calls.py"], check=True)


SUITES: dict[str, Callable[[str], None]] = {
    "search": search,
    "proofs": proofs,
    "certificates": certificates,
    "puzzle-certificates": puzzle_certificates,
    "files": files,
    "studio": studio.run,
    "one-file": one_file,
    "python": python,
}
