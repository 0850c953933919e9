"""Solves every shape of the atlas, and rewrites the built-in dice and the table in the docs."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "crates/dicewright-commands/data/atlas.json"
PAGE = ROOT / "docs/atlas.md"
TABLE_MARK = "<!-- atlas/generate.py writes the rest of this page. -->\n"

SHAPES = (
    "d4 d6 d8 d10 d12 triakis-tetrahedron rhombic-dodecahedron d14 d16 d18 d20 d22 d24 "
    "triakis-octahedron deltoidal-icositetrahedron pentagonal-icositetrahedron d26 d28 d30 d32 "
    "d34 d48 d50 d60 triakis-icosahedron pentakis-dodecahedron pentagonal-hexecontahedron "
    "sphere-100 d120"
).split()


def command(binary: str | None) -> list[str]:
    return [binary] if binary else ["cargo", "run", "--release", "-q", "--"]


def ask(program: list[str], *arguments: str) -> Json:
    line = [*program, *arguments, "--json"]
    process = subprocess.run(line, stdout=subprocess.PIPE, cwd=ROOT, check=False)
    if process.returncode not in (0, 1, 3):
        raise SystemExit(f"{' '.join(line)} failed")
    document: Json = json.loads(process.stdout)
    return document


def entry(program: list[str], name: str, seconds: float, count_seconds: float) -> Json:
    best = ask(program, "solve", name, "--time-limit", str(seconds))
    rules = best["problem"]["rules"]
    perfect = [name, "--require", ",".join([*rules, "vertex"]), "--goal", "none"]
    perfect += ["--time-limit", str(count_seconds)]
    status = ask(program, "solve", *perfect)["status"]
    count = ask(program, "count", *perfect)
    return {
        "name": name,
        "shape": best["shape"]["name"],
        "rules": rules,
        "labels": best["labels"],
        "goals": best["goals"],
        "seconds_allowed": seconds,
        "perfect_vertex_sums": {
            "possible": {"optimal": True, "infeasible": False}.get(status),
            "up_to_reflection": count["up_to_reflection"],
            "exact": count["exact"],
        },
    }


def best_of(old: Json, new: Json) -> Json:
    """People own these dice, so a numbering gives way only to a better one."""

    def values(item: Json) -> list[float]:
        return [goal["value"] for goal in item["goals"]]

    def extent(perfect: Json) -> tuple[bool, int]:
        return perfect["exact"], int(perfect["up_to_reflection"])

    if old["rules"] != new["rules"]:
        return new
    best = old if values(old) < values(new) else new
    return best | {
        "labels": min(old, new, key=values)["labels"],
        "perfect_vertex_sums": max(
            new["perfect_vertex_sums"], old["perfect_vertex_sums"], key=extent
        ),
    }


def table_row(item: Json) -> str:
    def value(goal: Json) -> str:
        shown = f"{goal['value']:,}"
        return f"**{shown}**" if goal["proven"] else f"{shown} (bound {goal['bound']:,})"

    perfect = item["perfect_vertex_sums"]
    classes = int(perfect["up_to_reflection"])
    how_many = f"{classes:,}" if perfect["exact"] else f"at least {max(classes, 1):,}"
    cells = [
        f"`balanced-{item['name']}`",
        item["shape"],
        str(len(item["labels"])),
        ", ".join(item["rules"]) or "none",
        *map(value, item["goals"]),
        {True: f"yes: {how_many}", False: "no", None: "open"}[perfect["possible"]],
    ]
    return f"| {' | '.join(cells)} |\n"


def save(entries: list[Json]) -> None:
    lines = ",\n".join(json.dumps(item, separators=(",", ":")) for item in entries)
    DATA.write_text(f"[\n{lines}\n]\n")
    header = (
        "| Die | Shape | Faces | Rules | vertex:squared | neighbor:squared | Perfect vertices |"
    )
    table = f"\n{header}\n|---|---|--:|---|--:|--:|---|\n" + "".join(map(table_row, entries))
    PAGE.write_text(PAGE.read_text().partition(TABLE_MARK)[0] + TABLE_MARK + table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=SHAPES, help="only these; the rest are kept")
    parser.add_argument("--seconds", type=float, default=2400, help="for each solve")
    parser.add_argument("--count-seconds", type=float, default=60, help="for each count")
    parser.add_argument("--binary", help="a built dicewright, in place of `cargo run`")
    options = parser.parse_args()
    program = command(options.binary)
    for name in options.shapes:
        if name not in SHAPES:
            parser.error(f"{name} is not in the atlas; add it to SHAPES first")
        made = entry(program, name, options.seconds, options.count_seconds)
        entries = {item["name"]: item for item in json.loads(DATA.read_text())}
        entries[name] = best_of(entries.get(name, made), made)
        print(table_row(entries[name]), end="", flush=True)
        # Saving after each shape means that a stopped run loses only the one in hand.
        save([entries[shape] for shape in SHAPES if shape in entries])


if __name__ == "__main__":
    main()
