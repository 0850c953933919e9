"""dicewright against CP-SAT, on the same problems and cores."""

import json
import statistics
import sys
from dataclasses import asdict, replace
from pathlib import Path

from measure import Json, duration, print_table, timed, with_peak
from problems import Problem

SEEDS = 9
WORKER_COUNTS = (2, 8)
HEADER = ["Problem", "Answer", "Time", "MB", "CP-SAT's answer", "Time", "MB", "Ratio"]


def is_settled(result: Json) -> bool:
    return bool(result.get("exact", result.get("status") in ("optimal", "infeasible")))


def summary(result: Json) -> str:
    """What was found, with the bound where it is not proven."""
    if "total" in result:
        return f"{'' if result['exact'] else 'at least '}{result['total']}"
    if result["status"] in ("infeasible", "unknown"):
        return {"infeasible": "none exists", "unknown": "nothing"}[result["status"]]
    values = [
        f"{goal['value']:g}" + ("" if is_settled(result) else f", bound {goal['bound']:g}")
        for goal in result["goals"]
    ]
    return " then ".join(values) or "found"


def agree(first: Json, second: Json) -> bool:
    """Two finished runs give the same answer, and neither program beats the other's bound."""
    if is_settled(first) and is_settled(second):
        return summary(first) == summary(second)
    if {first.get("status"), second.get("status")} == {"infeasible", "feasible"}:
        return False
    goals = [result["goals"][0] for result in (first, second) if result.get("goals")]
    values = [goal["value"] for goal in goals if goal["value"] is not None]
    return all(goal["bound"] <= value for goal in goals for value in values)


def is_transitive(binary: str, problem: Problem, places: int) -> bool:
    """Whether every place is like every other, so that there is one way to mark one."""
    marked = Problem("count", problem.shape, "none", (), problem.on, f"a,b:{places - 1}")
    return bool(timed([binary, *marked.arguments(), "--json"]).json["up_to_reflection"] == "1")


def run_cpsat(
    binary: str, problem: Problem, limit: float, worker_counts: tuple[int, ...] = WORKER_COUNTS
) -> tuple[Json, float]:
    """The better result of the worker counts, and its peak memory."""
    free = replace(problem, command="solve", rules="none", goals=())
    design = timed([binary, *free.arguments(), "--json"]).json
    task = asdict(problem) | {"shape": design["shape"], "rules": problem.rules.split(",")}
    task |= {"labels": design["problem"]["labels"], "places": len(design["labels"])}
    task["is_transitive"] = is_transitive(binary, problem, len(design["labels"]))
    command = [sys.executable, str(Path(__file__).with_name("cpsat.py"))]
    runs = []
    for workers in worker_counts:
        measured, peak = with_peak(command, json.dumps(task | {"limit": limit, "workers": workers}))
        runs.append((measured.json, peak))

    def merit(run: tuple[Json, float]) -> tuple[bool, float, float]:
        values = [goal["value"] for goal in run[0]["goals"] if goal["value"] is not None]
        return not is_settled(run[0]), values[0] if values else float("inf"), run[0]["seconds"]

    return min(runs, key=merit)


def row(binary: str, problem: Problem, limit: float) -> list[str]:
    command = [binary, *problem.arguments(), "--time-limit", str(limit), "--json"]
    first, peak = with_peak(command)
    ours, seconds = first.json, first.seconds
    if is_settled(ours) and seconds < limit / 5:
        runs = [timed([*command, "--seed", str(seed)]) for seed in range(SEEDS)]
        seconds = statistics.median(run.seconds for run in runs)
    theirs, their_peak = run_cpsat(binary, problem, limit)
    if not agree(ours, theirs):
        raise SystemExit(f"{problem}: the programs disagree: {summary(ours)}; {summary(theirs)}")
    ratio = f"{'' if is_settled(theirs) else 'over '}{theirs['seconds'] / seconds:,.1f}"
    return [
        str(problem),
        *(summary(ours), duration(seconds) if is_settled(ours) else "limit", f"{peak:.0f}"),
        summary(theirs),
        duration(theirs["seconds"]) if is_settled(theirs) else "limit",
        f"{their_peak:.0f}",
        ratio if is_settled(ours) else "",
    ]


def run(binary: str, problems: list[Problem], limit: float) -> None:
    print_table(HEADER, (row(binary, problem, limit) for problem in problems))
