"""Python's values as a command's words, and as files that it is handed in memory."""

import json
import os
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

from ._commands import Argument, Command
from ._native import Error
from ._report import Report
from ._running import Call, warn


def call_of(command: Command, values: Mapping[str, Any]) -> Call:
    held: dict[str, bytes] = {}
    flags, positionals = [], []
    for argument in command.arguments:
        value = values.get(argument.keyword)
        if value is None:
            continue
        if argument.kind == "switch":
            flags += _switch(command, argument.name, value)
            continue
        if argument.kind == "path":
            is_several = argument.repeats and isinstance(value, list | tuple)
            words = [
                _file(argument, one, values, held) for one in (value if is_several else [value])
            ]
        else:
            words = _uses(argument, value)
        if argument.is_positional:
            positionals += words
        else:
            flags += [f"--{argument.name}={word}" for word in words]
    return Call([command.name, *flags, "--", *positionals], held)


def _switch(command: Command, name: str, value: object) -> list[str]:
    """`False` turns off what a style turned on."""
    if value not in (True, False):
        raise TypeError(f"{name.replace('-', '_')} takes True or False, not {value!r}")
    flag = name if value else f"no-{name}"
    return [f"--{flag}" for argument in command.arguments if argument.name == flag]


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _text(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{label}:{count}" for label, count in value.items())
    if _is_collection(value):
        return ",".join(map(_text, value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _uses(argument: Argument, value: Any) -> list[str]:
    """What follows each use of a flag."""
    if not argument.repeats or not _is_collection(value):
        return [_text(value)]
    if isinstance(value, Mapping):
        return [f"{_text(key)}={_text(each)}" for key, each in value.items()]
    items = list(value)
    if not items:
        return ["none"] if "or none" in (argument.help or "") else []
    # Numbers together are one use, as in `shift=(0, 0.5)`.
    if all(isinstance(item, Number) for item in items):
        return [_text(items)]
    return [word for item in items for word in _uses(argument, item)]


def _file(argument: Argument, value: Any, values: Mapping[str, Any], held: dict[str, bytes]) -> str:
    """The word for a name, a path, or something that stands for a file's content."""
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        # A bare word could be taken for a die's name.
        path = os.fsdecode(value)
        return path if "." in path or os.sep in path else os.path.join(os.curdir, path)
    if argument.name in ("output", "certificate"):
        raise TypeError(f"{argument.keyword} takes a path, not {type(value).__name__}")
    if argument.name == "pools" and isinstance(value, tuple) and len(value) == 2:
        return f"{value[0]}x{_file(argument, value[1], values, held)}"
    if isinstance(value, bytes):
        content = value
    elif isinstance(value, Report):
        content = value.to_json().encode()
    elif isinstance(value, Mapping) and argument.name == "groups":
        content = _groups(value).encode()
    elif isinstance(value, Mapping):
        content = json.dumps(
            {_text(key): each for key, each in value.items()}, default=int
        ).encode()
    elif argument.name == "file" and _is_collection(value):
        content = _rolls(value, are_counts=bool(values.get("counts"))).encode()
    else:
        raise TypeError(
            f"{argument.keyword} takes a name, a path or a report, not {type(value).__name__}"
        )
    word = (
        f"<{argument.name}>"
        if f"<{argument.name}>" not in held
        else f"<{argument.name} {len(held) + 1}>"
    )
    held[word] = content
    return word


def _groups(families: Mapping[str, Any]) -> str:
    """Each family has a list of groups, or is one group."""
    lines = []
    for name, given in families.items():
        groups = list(given)
        for group in groups if all(map(_is_collection, groups)) else [groups]:
            lines.append(f"{name}: {' '.join(map(_text, group))}\n")
    return "".join(lines)


def _rolls(rolls: Any, are_counts: bool) -> str:
    """A table keeps its titles. A plain list is given one, so that it is never taken for counts."""
    if hasattr(rolls, "columns") and hasattr(rolls, "to_csv"):
        return str(rolls.to_csv(index=False))
    missing = 0
    if hasattr(rolls, "dropna"):
        missing, rolls = int(rolls.isna().sum()), rolls.dropna()
    given = rolls.tolist() if hasattr(rolls, "tolist") else list(rolls)
    lines = [
        str(roll) if type(roll) is int else _text(roll)
        for roll in given
        if roll is not None and roll == roll
    ]
    missing += len(given) - len(lines)
    if missing and are_counts:
        raise Error("a count is missing; give 0 for a number that never came up")
    if missing:
        warn(f"{missing} of the rolls are missing, and are left out")
    is_titled = not are_counts and not any(map(_is_collection, given[:1]))
    return "\n".join(["roll"] * is_titled + lines) + "\n"
