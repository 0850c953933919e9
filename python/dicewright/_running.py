"""Following a command to its end: its document, its progress, its warnings and Ctrl-C."""

import json
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ._native import Answer, Job, reword


class DiceWarning(UserWarning):
    """Something that may be wrong with an answer or a file."""


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(os.path.dirname(__file__) + os.sep):
        frame, level = frame.f_back, level + 1
    warnings.warn(reword(message.removeprefix("warning: ")), DiceWarning, stacklevel=level)


def written(job: Job, on_progress: Callable[[bytes], object] | None = None) -> Iterator[bytes]:
    """The parts of a job's document, as they come."""
    while event := job.hear():
        kind, content = event
        if kind == "written":
            yield content
        elif kind == "told":
            warn(content.decode())
        elif on_progress:
            on_progress(content)


@dataclass(frozen=True)
class Call:
    words: list[str]
    held: dict[str, bytes]
    # The words that may name files.
    paths: Sequence[str] = ()

    def start(self, hears_progress: bool = False) -> Job:
        return Job(self.words, self.held, hears_progress)

    def with_files_held(self) -> "Call":
        """The same call, whatever later becomes of its files. A bare word may be a die's name."""
        files = [
            path for path in self.paths if ("." in path or os.sep in path) and Path(path).is_file()
        ]
        return Call(self.words, {**{path: Path(path).read_bytes() for path in files}, **self.held})

    def without(self, flag: str) -> "Call":
        return Call([word for word in self.words if word != flag], self.held)

    def run(self, on_progress: Callable[[bytes], object] | None = None) -> tuple[bytes, Answer]:
        """Ctrl-C ends a search with its best so far. Where it cuts nothing short, it is raised."""
        job = self.start(on_progress is not None)
        parts: list[bytes] = []
        try:
            parts.extend(written(job, on_progress))
        except KeyboardInterrupt:
            job.stop()
            if self.words[0] not in ("solve", "count", "tilt"):
                raise
            parts.extend(written(job))
            text, answer = b"".join(parts), job.finish()
            document = json.loads(text)
            is_open = document.get("status") == "feasible" or document.get("proven") is False
            if not (is_open or answer.is_unfinished()):
                raise
            warn("the search was interrupted, and this is its best so far")
            return text, answer
        finally:
            job.stop()
        return b"".join(parts), job.finish()
