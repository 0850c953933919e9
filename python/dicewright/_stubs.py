"""Prints `__init__.pyi`, from the program's declarations: `python -m dicewright._stubs`."""

from inspect import Parameter

from ._commands import COMMANDS, SEARCHES, Argument, Command
from ._functions import parameter

HEAD = """\
# Written by `python -m dicewright._stubs`.

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, TypeAlias

from ._native import Error as Error
from ._report import Fields as Fields
from ._report import Numberings as Numberings
from ._report import Report as Report
from ._running import DiceWarning as DiceWarning

__version__: str

_File: TypeAlias = str | PathLike[str] | Report | Iterable[Any]
_Text: TypeAlias = str | float | Iterable[Any]
"""

TYPES = {"switch": "bool", "number": "float", "path": "_File", "list": "_Text", "text": "_Text"}


def annotated(argument: Argument) -> str:
    declared, kind = parameter(argument), TYPES[argument.kind]
    if declared.kind is Parameter.VAR_POSITIONAL:
        return f"*{declared.name}: {kind}"
    return f"{declared.name}: {kind}" + (" | None = None" if declared.default is None else "")


def stub(command: Command) -> str:
    positional = [annotated(each) for each in command.shown if each.is_positional]
    keywords = [annotated(each) for each in command.shown if not each.is_positional]
    if command.name in SEARCHES:
        keywords.append("progress: Callable[[Fields], object] | None = None")
    star = ["*"] if keywords and not any(each.startswith("*") for each in positional) else []
    parameters = "".join(f"\n    {each}," for each in [*positional, *star, *keywords])
    docstring = (
        command.docstring.replace("\\", "\\\\").replace("\n", "\n    ").replace("    \n", "\n")
    )
    result = "None" if command.name == "serve" else "Report"
    return f'def {command.name}({parameters}\n) -> {result}:\n    """{docstring}"""\n'


def stubs() -> str:
    from . import __all__ as names

    return "\n".join([HEAD, f"__all__ = {names!r}\n", *map(stub, COMMANDS)])


if __name__ == "__main__":
    print(stubs(), end="")
