"""A submission that is ready to run, and where each of its lines came from."""

import re
from typing import NamedTuple

from mljudge.runner import Source


class Place(NamedTuple):
    """A line as its author sees it. Lines and cells count from 1; only a notebook has cells."""

    file: str
    line: int
    cell: int | None = None

    def __str__(self) -> str:
        return f"cell {self.cell}, line {self.line}" if self.cell else f"line {self.line}"


class Submission(NamedTuple):
    """`source` is what runs: of a notebook what is needed, and of a folder the main file.

    `function` is the name to call, or empty for a whole program. `tensors` says that parameters
    without annotations get tensors, and `libraries` which of NumPy and PyTorch the call needs.
    `places` has one entry for each line of `source.code`, unless those are the file's own lines.
    """

    source: Source
    function: str = ""
    tensors: bool = False
    libraries: tuple[str, ...] = ()
    places: tuple[Place, ...] = ()

    def place(self, line: int) -> Place:
        """Where a line of `source.code` was written."""
        if 0 < line <= len(self.places):
            return self.places[line - 1]
        return Place(self.source.name, line)

    def relabelled(self, traceback: bytes) -> bytes:
        """Python's complaints about `source.code`, in terms of what was handed in."""
        if not self.places:
            return traceback

        def label(match: re.Match[bytes]) -> bytes:
            place = self.place(int(match[1] or match[2]))
            if place.cell:
                return str(place).capitalize().encode()
            return (
                f'File "{place.file}", {place}' if match[1] else f"{place.file}:{place.line}"
            ).encode()

        name = re.escape(self.source.name.encode(errors="replace"))
        return re.sub(rb'File "%b", line (\d{1,9})|%b:(\d{1,9})' % (name, name), label, traceback)
