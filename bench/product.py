"""Measurements of dicewright alone."""

import json
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import studio
from measure import duration, print_table, timed, with_peak
from meshes import rounded_cube
from problems import BOTH, HARD, SQUARED, Problem, solve
from versus import summary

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
        rows = [
            row("Engrave a d20", "model", "balanced-d20", "-o", model),
            row("Engrave a d120", "model", "balanced-d120", "-o", model),
            row(f"Read {triangles:,} triangles", "check", str(mesh), "--numbers", "1..6"),
            row("Test ten million rolls", "rolls", "chessex-d20", str(rolls)),
        ]
        print_table(["Work", "Median of 5", "MB"], rows)


def certificates(binary: str) -> None:
    """How long the checker takes. It is stopped after a minute."""
    problems = [
        *(solve("d12", "none", f"vertex:{m}") for m in ("absolute", "squared", "misses")),
        *(solve(shape, "opposite", *DEFAULT) for shape in ("d20", "d30", "d32", "d34", "d50")),
        solve("pentagonal-icositetrahedron", "none", *DEFAULT),
        solve("d48", "opposite", SQUARED),
        solve("d60", "opposite,vertex"),
    ]

    def rows(proof: Path) -> Iterator[list[str]]:
        for problem in problems:
            proof.unlink(missing_ok=True)
            flags = ["--time-limit", "60", "--certificate", str(proof), "--json"]
            search = duration(timed([binary, *problem.arguments(), *flags]).seconds)
            if not proof.exists():
                yield [str(problem), "no proof in a minute", "", ""]
                continue
            try:
                check = timed([binary, "verify", str(proof), "--json"], timeout=60)
                outcome = duration(check.seconds) if check.json["verified"] else "refused"
            except subprocess.TimeoutExpired:
                outcome = "over a minute"
            yield [str(problem), search, outcome, f"{proof.stat().st_size / 1000:.0f}"]

    with tempfile.TemporaryDirectory() as folder:
        print_table(["Problem", "Search", "Check", "kB"], rows(Path(folder, "proof.json")))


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


SUITES: dict[str, Callable[[str], None]] = {
    "search": search,
    "proofs": proofs,
    "certificates": certificates,
    "files": files,
    "studio": studio.run,
    "one-file": one_file,
}
