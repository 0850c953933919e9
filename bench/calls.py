"""What a call from Python costs beyond its work. It runs where the module is installed."""

import time
from collections.abc import Callable

import dicewright
from measure import duration, print_table

CALLS = 10_000


def row(name: str, call: Callable[[int], dicewright.Report]) -> list[str]:
    started = time.perf_counter()
    searching = sum(getattr(call(seed), "stats", {}).get("seconds", 0) for seed in range(CALLS))
    whole = time.perf_counter() - started
    return [name, duration(whole / CALLS), duration((whole - searching) / CALLS)]


def main() -> None:
    calls: dict[str, Callable[[int], dicewright.Report]] = {
        'solve("d6")': lambda seed: dicewright.solve("d6", seed=seed),
        'solve("d12")': lambda seed: dicewright.solve("d12", goal=[], seed=seed),
        'count("d8", require="vertex")': lambda _: dicewright.count("d8", require="vertex"),
        'odds("3d6")': lambda _: dicewright.odds("3d6"),
    }
    header = [f"Each of {CALLS:,} calls", "In all", "Outside any timed search"]
    print_table(header, (row(name, call) for name, call in calls.items()))


if __name__ == "__main__":
    main()
