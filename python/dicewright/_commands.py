"""The commands and their arguments, as the program declares them."""

import json
import re
from dataclasses import dataclass

from . import _native

# These take a `progress` callback.
SEARCHES = ("solve", "count")


@dataclass(frozen=True)
class Argument:
    name: str
    kind: str
    help: str | None
    is_positional: bool
    is_required: bool
    is_hidden: bool
    repeats: bool

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")


@dataclass(frozen=True)
class Command:
    name: str
    about: str
    arguments: list[Argument]

    @property
    def shown(self) -> list[Argument]:
        """Those that a function has, with the positional ones first."""
        shown = [argument for argument in self.arguments if not argument.is_hidden]
        return sorted(shown, key=lambda argument: not argument.is_positional)

    @property
    def docstring(self) -> str:
        lines = [f"{argument.keyword}: {argument.help}" for argument in self.shown]
        if self.name in SEARCHES:
            lines.append("progress: Called now and then with the search's best so far")
        text = "\n".join([f"{self.about}.\n", *lines]).replace("; repeatable", "")
        return re.sub(r"--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), text).strip()


COMMANDS = [
    Command(each["name"], each["about"], [Argument(**one) for one in each["arguments"]])
    for each in json.loads(_native.declarations())
]
