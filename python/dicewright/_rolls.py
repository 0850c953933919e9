"""Rolls in memory, as the text of a file of rolls."""

from collections.abc import Mapping
from typing import Any

from ._native import Error
from ._running import warn
from ._values import as_json, is_collection, is_missing, text

# An empty cell would not do: a row with no die's name is taken for the die above.
MISSING = "?"


def rolls_file(rolls: Any, are_counts: bool) -> str:
    if isinstance(rolls, Mapping):
        return as_json(rolls)
    if hasattr(rolls, "columns") and hasattr(rolls, "to_csv"):
        content, missing = _table(rolls, are_counts), int(rolls.isna().sum().sum())
    elif hasattr(rolls, "to_dict") and _is_tally(rolls, are_counts or rolls.name == "count"):
        return as_json(rolls.to_dict())
    else:
        content, missing = _lines(rolls, are_counts)
    if missing and are_counts:
        raise Error("a count is missing; give 0 for a number that never came up")
    if missing:
        warn(f"{missing} of the values are missing, and are left out")
    return content


def _is_tally(rolls: Any, are_counts: bool) -> bool:
    """Whether its index says what is counted, as after `value_counts()`."""
    # A d10's 0 to 9 differ from the numbers of the rows only by the index's type.
    is_default = type(rolls.index).__name__ == "RangeIndex"
    return are_counts and not (is_default and list(rolls.index) == list(range(len(rolls))))


def _table(table: Any, are_counts: bool) -> str:
    """It keeps its titles, and an index that does more than number the rows."""
    has_keys = (
        any(table.index.names)
        or table.index.dtype.kind not in "iu"
        or _is_tally(table, are_counts or "count" in table.columns)
    )
    # Numbers would be taken for rolls. Those of a tally or a cross-table are its outcomes.
    if not are_counts and table.columns.name is None:
        table = table.rename(columns=lambda name: name if isinstance(name, str) else f"roll {name}")
    return str(table.to_csv(index=has_keys, na_rep=MISSING))


def _lines(rolls: Any, are_counts: bool) -> tuple[str, int]:
    """The text, and how many are missing. A title keeps a list from being taken for counts."""
    given = rolls.tolist() if hasattr(rolls, "tolist") else list(rolls)
    if any(map(is_collection, given[:1])):
        rows = [[MISSING if is_missing(roll) else text(roll) for roll in row] for row in given]
        return "".join(",".join(row) + "\n" for row in rows), sum(r.count(MISSING) for r in rows)
    lines = [
        str(roll) if type(roll) is int else text(roll)
        for roll in given
        if type(roll) is int or not is_missing(roll)
    ]
    return "\n".join(["roll"] * (not are_counts) + lines) + "\n", len(given) - len(lines)
