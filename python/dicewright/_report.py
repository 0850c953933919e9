"""What a command returns."""

import json
import os
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

from ._native import Answer, Error
from ._running import Call, warn, written

# The documents hold these as text, as they outgrow a double.
COUNTS = ("total", "up_to_rotation", "up_to_reflection", "best_routes", "classes")


class Fields(dict[str, Any]):
    """An object of a document, whose fields are attributes too."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(
                f"there is no field {name!r}; use one of {', '.join(self)}"
            ) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


def with_counts(fields: Fields) -> Fields:
    for name in COUNTS:
        if isinstance(fields.get(name), str):
            fields[name] = int(fields[name])
    return fields


class Report:
    """A command's answer. Its attributes are the fields of the `--json` document."""

    def __init__(self, document: bytes, answer: Answer | None, text: str = "") -> None:
        self._document, self._answer, self._text = document, answer, text

    @cached_property
    def _fields(self) -> Fields:
        fields = with_counts(json.loads(self._document, object_hook=Fields))
        return Fields({"notes": [], "warnings": [], **fields})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._fields, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def to_json(self) -> str:
        """The `--json` document, as text."""
        return self._document.decode()

    def to_dict(self) -> dict[str, Any]:
        """The `--json` document, in which counts are text."""
        document: dict[str, Any] = json.loads(self.to_json())
        return document

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves it as the command's `-o` would. The extension chooses the format."""
        if self._answer is None:
            if not {"shape", "labels", "problem"} <= self._fields.keys():
                raise Error("only a design can be saved once it is pickled; save this one before")
            Call(["check", f"--output={os.fspath(path)}", "<die>"], {"<die>": self._document}).run()
            return
        job = self._answer.save(path)
        said = b"".join(written(job))
        job.finish()
        for line in json.loads(said).get("warnings", []) if said else []:
            if line not in self.warnings:
                warn(line)

    def __str__(self) -> str:
        return (self._answer.text() if self._answer else self._text).rstrip()

    def __repr__(self) -> str:
        return f"<Report: {str(self).partition(chr(10))[0]}>"

    def __reduce__(self) -> tuple[Callable[..., "Report"], tuple[bytes, None, str]]:
        return Report, (self.to_json().encode(), None, str(self))

    def __copy__(self) -> "Report":
        """Nothing changes a report."""
        return self

    def __deepcopy__(self, _copies: object) -> "Report":
        return self

    def _repr_html_(self) -> str:
        from ._notebook import page

        return page(str(self), self._fields, self._answer and self._answer.picture())


class Numberings(Iterator[list[int]]):
    """A list that is found as it is read, and takes no memory."""

    def __init__(self, call: Call) -> None:
        self._call, self._is_broken = call, False
        found = self._search()
        # Taking the first finds any fault in the call.
        self._found = chain(list(islice(found, 1)), found)

    def _search(self) -> Iterator[list[int]]:
        job, rest = self._call.start(), b""
        try:
            for part in written(job):
                *lines, rest = (rest + part).split(b"\n")
                yield from (json.loads(line.rstrip(b",")) for line in lines if line[:1] == b"[")
                # A line's comma comes only with the next numbering, which may be long in coming.
                if rest[:1] == b"[" and rest.endswith(b"]"):
                    labels, rest = json.loads(rest), b""
                    yield labels
            if job.finish().is_unfinished():
                warn("the list is unfinished; give a longer `time_limit`")
        finally:
            job.stop()

    def __next__(self) -> list[int]:
        if self._is_broken:
            raise Error("this list was interrupted; take `numberings` again to start it afresh")
        self._is_broken = True
        labels, self._is_broken = next(self._found, None), False
        if labels is None:
            raise StopIteration
        return labels


class Listing(Report):
    """The report of a list with no limit. It counts only when a count is asked for."""

    def __init__(self, call: Call) -> None:
        self._unread: Numberings | None = Numberings(call)
        self._call = call.with_files_held()

    @property
    def numberings(self) -> Numberings:
        """Each use starts from the first."""
        found, self._unread = self._unread or Numberings(self._call), None
        return found

    @cached_property
    def _counted(self) -> Report:
        return Report(*self._call.without("--list").run())

    @cached_property
    def _whole(self) -> Report:
        return Report(*self._call.run())

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(
            self._whole if name in ("shape", "problem", "format", "built_in") else self._counted,
            name,
        )

    def __dir__(self) -> list[str]:
        return ["numberings", *dir(self._counted)]

    def to_json(self) -> str:
        return self._whole.to_json()

    def save(self, path: str | os.PathLike[str]) -> None:
        name, *rest = self._call.words
        Call([name, f"--output={os.fspath(path)}", *rest], self._call.held).run()

    def __str__(self) -> str:
        return str(self._counted)

    def _repr_html_(self) -> str:
        return self._counted._repr_html_()
