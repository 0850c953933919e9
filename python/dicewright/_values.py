"""Python's values, and NumPy's and pandas's, as text."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ._native import Error
from ._report import Report


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def is_missing(value: Any) -> bool:
    # pandas's NA cannot be compared.
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def is_one_word(value: Any) -> bool:
    """Whether it is a label or a place, and no list or range of them."""
    return not is_collection(value) and not re.search(r"[\s,]|\.\.", text(value))


def text(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Report | bytes):
        raise TypeError(f"a {type(value).__name__} cannot stand here; save it, and give the path")
    if isinstance(value, Mapping):
        times = ":" if any(isinstance(label, str) for label in value) else "x"
        return ",".join(f"{text(label)}{times}{text(count)}" for label, count in value.items())
    if is_collection(value):
        return ",".join(map(text, value))
    if is_missing(value):
        raise Error(f"{value} is a missing value; give a number or a word in its place")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def as_json(fields: Mapping[Any, Any]) -> str:
    def plain(value: Any) -> Any:
        if hasattr(value, "tolist"):
            return value.tolist()
        return list(value) if is_collection(value) else None if is_missing(value) else text(value)

    return json.dumps({text(key): each for key, each in fields.items()}, default=plain)
