"""dicewright against CP-SAT, on problems drawn at random."""

import statistics
from dataclasses import dataclass

from measure import Json, duration, print_table, timed
from problems import Problem
from versus import agree, is_settled, run_cpsat, summary

WORKERS = 8
START_UP = 0.02
# A lead is measured only where CP-SAT needs longer than this.
SLOW = 0.5


@dataclass(frozen=True)
class Contest:
    problem: Problem
    ours: Json
    seconds: float
    theirs: Json

    def loss(self) -> str:
        """How CP-SAT did better, if it did."""
        if is_settled(self.theirs) and not is_settled(self.ours):
            return "a proof"
        for ours, theirs in zip(self.ours["goals"], self.theirs["goals"], strict=False):
            if theirs["value"] is not None and (
                ours["value"] is None or theirs["value"] < ours["value"]
            ):
                return "a better numbering"
            if theirs["bound"] > ours["bound"] and not is_settled(self.ours):
                return "a stronger bound"
        is_faster = is_settled(self.theirs) and self.theirs["seconds"] + START_UP < self.seconds
        return "a faster proof" if is_faster else ""

    def lead(self) -> float | None:
        """How many times sooner we had the proof; at least this, if CP-SAT had none."""
        is_measured = is_settled(self.ours) and self.theirs["seconds"] > SLOW
        return self.theirs["seconds"] / self.seconds if is_measured else None


def contest(binary: str, problem: Problem, limit: float) -> Contest:
    ours = timed([binary, *problem.arguments(), "--time-limit", str(limit), "--json"])
    theirs, _ = run_cpsat(binary, problem, limit, (WORKERS,))
    if not agree(ours.json, theirs):
        raise SystemExit(f"{problem}: the programs disagree")
    return Contest(problem, ours.json, ours.seconds, theirs)


def totals(name: str, contests: list[Contest]) -> list[str]:
    leads = [lead for lead in map(Contest.lead, contests) if lead is not None]
    counts = [
        len(contests),
        sum(is_settled(contest.ours) for contest in contests),
        sum(is_settled(contest.theirs) for contest in contests),
        sum(bool(contest.loss()) for contest in contests),
    ]
    spread = [f"{pick(leads):,.0f}" if leads else "" for pick in (statistics.median, min)]
    return [name, *map(str, counts), *spread]


def detail(contest: Contest) -> list[str]:
    return [
        str(contest.problem),
        *(summary(contest.ours), duration(contest.seconds)),
        *(summary(contest.theirs), duration(contest.theirs["seconds"])),
        contest.loss(),
    ]


def run(binary: str, problems: list[Problem], limit: float) -> None:
    contests = [contest(binary, problem, limit) for problem in problems]
    kinds = sorted({problem.kind() for problem in problems})
    rows = [totals(f"`{k}`", [c for c in contests if c.problem.kind() == k]) for k in kinds]
    header = ["Kind", "Problems", "We settle", "CP-SAT settles", "CP-SAT does better"]
    print_table([*header, "Median lead", "Least lead"], [*rows, totals("All", contests)])
    weak = [c for c in contests if c.loss() or not is_settled(c.ours) or (c.lead() or 10) < 10]
    header = ["Problem", "Answer", "Time", "CP-SAT's answer", "Time", "CP-SAT has"]
    print_table(header, map(detail, weak))
