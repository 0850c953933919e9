"""Gives small problems to MiniZinc, and compares its answers with dicewright's."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROBLEMS = [
    "d8",
    "d6 --labels 1,2,3,5,8,13 --goal vertex:absolute --goal max:neighbor:worst",
    "d8 --require spindown --goal vertex+edge:misses --pin 0=3",
    "d8 --require apart --goal neighbor:worst",
    "d8 --require apart:cyclic,opposite:distinct --goal max:vertex:squared",
    "d8 --labels 100..800:100 --goal vertex:squared --goal edge:squared --goal neighbor:absolute",
    "d12 --require opposite,vertex --goal none",
    "d6 --on edges --require face=26",
    "d6 --on edges --require vertex:equal",
    "d6 --on vertices --labels 0..7 --require edge:prime --goal face:highest",
    "d6 --on vertices --labels 1..9 --spare --require face:equal --goal max:face:highest",
    "d4 --on edges --require face:consecutive,opposite:gap=2",
    "d4 --on vertices --labels 0..6 --spare --require edge.difference:consecutive",
    "d4 --on vertices,edges --require vertex:equal --goal face.difference+edge:highest",
    "d6 --on vertices --require face:progression,edge.difference=1..5 --goal max:face:highest",
    "d4 --on vertices --labels -3..6 --spare --require face.difference:prime,edge:progression",
    'd6 --labels sword:3,shield:2,sk"u\\(ll',
    "d8 --labels 1..4x2 --groups groups.txt --require solve:unlike --goal größe:squared",
]
GROUPS = "solve: 0 1 2\nsolve: 3 4\ngröße: 0 5 6\ngröße: 1 7\n"


def minizinc(model: Path, goals: int) -> dict[str, float] | None:
    """The value of each goal, or None if there is no numbering."""
    runs, text = goals if "best_1" in model.read_text() else 1, ""
    held: list[str] = []
    for run in range(1, runs + 1):
        command = ["minizinc", "--solver", "gecode", *held, str(model)]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        if "UNSATISFIABLE" in text:
            return None
        if goals and "==========" not in text:
            raise SystemExit(f"MiniZinc did not finish:\n{text}")
        held += [f"-Dbest_{run}={n}" for n in re.findall(rf"goal_{run} = (-?\d+)", text)[-1:]]
    return {goal: float(value) for goal, value in re.findall(r"(?m)^(\S+:\w+) = (\S+)", text)}


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "groups.txt").write_text(GROUPS)
        for problem in PROBLEMS:
            command = [program, "solve", *problem.split(), "--json", "-o", "problem.mzn"]
            ours = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
            theirs = minizinc(folder / "problem.mzn", len(ours["goals"]))
            values = {goal["goal"]: goal["value"] for goal in ours["goals"]}
            agree = (theirs is None) == (ours["status"] == "infeasible") and (
                theirs is None or all(abs(theirs[g] - v) < 1e-6 for g, v in values.items())
            )
            if not agree:
                raise SystemExit(f"{problem}: MiniZinc gives {theirs}, and dicewright {values}")
    print(f"MiniZinc agrees on {len(PROBLEMS)} problems")


if __name__ == "__main__":
    main(sys.argv[1])
