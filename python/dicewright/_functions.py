"""The function for a command."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from inspect import Parameter, Signature
from typing import Any

from ._commands import SEARCHES, Argument, Command
from ._report import Fields, Listing, Report, with_counts
from ._running import warn
from ._words import call_of


def parameter(argument: Argument) -> Parameter:
    if not argument.is_positional:
        return Parameter(argument.keyword, Parameter.KEYWORD_ONLY, default=None)
    if argument.repeats:
        return Parameter(argument.keyword, Parameter.VAR_POSITIONAL)
    default = Parameter.empty if argument.is_required else None
    return Parameter(argument.keyword, Parameter.POSITIONAL_OR_KEYWORD, default=default)


def signature(command: Command) -> Signature:
    progress = [Parameter("progress", Parameter.KEYWORD_ONLY, default=None)]
    return Signature([*map(parameter, command.shown), *progress * (command.name in SEARCHES)])


def function(command: Command) -> Callable[..., Report | None]:
    declared = signature(command)
    several = [each.keyword for each in command.shown if each.is_positional and each.repeats]

    def call(*arguments: Any, **keywords: Any) -> Report | None:
        try:
            values = declared.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise TypeError(f"{command.name}() {error}") from None
        for name in several:
            # `merge(parts)` serves for `merge(*parts)`. A tuple of `odds` is several of one die.
            kinds = (list, Iterator) if name == "pools" else (list, tuple, Iterator)
            if len(values.get(name, ())) == 1 and isinstance(values[name][0], kinds):
                values[name] = list(values[name][0])
        return _run(command, values)

    call.__name__ = call.__qualname__ = command.name
    call.__module__, call.__doc__ = "dicewright", command.docstring
    call.__signature__ = declared  # type: ignore[attr-defined]
    return call


def _run(command: Command, values: dict[str, Any]) -> Report | None:
    call = call_of(command, values)
    if command.name == "serve":
        # The server runs until its process ends.
        subprocess.run([sys.executable, "-m", "dicewright", *call.words], check=False)
        return None
    needs_whole_list = ("limit", "output", "certificate", "shard", "progress")
    if values.get("list") and all(values.get(name) is None for name in needs_whole_list):
        return Listing(call)

    def hear(line: bytes) -> None:
        values["progress"](with_counts(json.loads(line, object_hook=Fields).progress))

    report = Report(*call.run(hear if values.get("progress") else None))
    parts = [report, *getattr(report, "dice", []), *getattr(report, "others", [])]
    for line in dict.fromkeys(line for part in parts for line in getattr(part, "warnings", [])):
        warn(line)
    return report
