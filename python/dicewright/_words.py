"""Python's values as a command's words, and as files that it is handed in memory."""

import os
from collections.abc import Mapping
from numbers import Number
from typing import Any

from ._commands import Argument, Command
from ._report import Report
from ._rolls import rolls_file
from ._running import Call
from ._values import as_json, is_collection, is_one_word, text


def call_of(command: Command, values: Mapping[str, Any]) -> Call:
    held: dict[str, bytes] = {}
    flags, positionals, paths = [], [], []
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
            paths += words
        else:
            words = _uses(argument, value)
        if argument.is_positional:
            positionals += words
        else:
            flags += [f"--{argument.name}={word}" for word in words]
    return Call([command.name, *flags, "--", *positionals], held, paths)


def _switch(command: Command, name: str, value: object) -> list[str]:
    """`False` turns off what a style turned on."""
    if value not in (True, False):
        raise TypeError(f"{name.replace('-', '_')} takes True or False, not {value!r}")
    flag = name if value else f"no-{name}"
    return [f"--{flag}" for argument in command.arguments if argument.name == flag]


def _uses(argument: Argument, value: Any) -> list[str]:
    """What follows each use of a flag."""
    if not argument.repeats or not is_collection(value):
        return [text(value)]
    if isinstance(value, Mapping):
        if argument.kind == "list":
            return [text(value)]
        return [f"{text(key)}={text(each)}" for key, each in value.items()]
    items = list(value)
    if not items:
        return ["none"] if "or none" in (argument.help or "") else []
    # Numbers together are one use, as in `shift=(0, 0.5)`, and so are the words of one list.
    if all(isinstance(item, Number) for item in items) or (
        argument.kind == "list" and all(map(is_one_word, items))
    ):
        return [text(items)]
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
    elif argument.name == "file" and is_collection(value):
        content = rolls_file(value, are_counts=bool(values.get("counts"))).encode()
    elif isinstance(value, Mapping):
        content = as_json(value).encode()
    else:
        raise TypeError(
            f"{argument.keyword} takes a name, a path or a report, not {type(value).__name__}"
        )
    # Reports and pictures show this word.
    shape = getattr(value, "shape", None) if isinstance(value, Report) else None
    name = shape["name"] if isinstance(shape, Mapping) else argument.name
    word = f"<{name}>" if f"<{name}>" not in held else f"<{name} {len(held) + 1}>"
    held[word] = content
    return word


def _groups(families: Mapping[str, Any]) -> str:
    """Each family has a list of groups, or is one group."""
    lines = []
    for name, given in families.items():
        groups = list(given)
        for group in [groups] if all(map(is_one_word, groups)) else groups:
            lines.append(f"{name}: {text(group)}\n")
    return "".join(lines)
