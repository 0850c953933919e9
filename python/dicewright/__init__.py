"""Finds, and proves, the best way to number a die.

Each command is a function. Its arguments are the command's, its keywords are the flags with `_`
for `-`, and it returns a `Report` whose attributes are the fields of the `--json` document.
"""

from ._commands import COMMANDS
from ._functions import function
from ._native import VERSION, Error
from ._report import Fields, Numberings, Report
from ._running import DiceWarning

__version__ = VERSION
__all__ = ["DiceWarning", "Error", "Fields", "Numberings", "Report"]

# `from dicewright import *` must not hide the built-in `set`.
__all__ += [command.name for command in COMMANDS if command.name != "set"]
globals().update({command.name: function(command) for command in COMMANDS})
