"""The formats. Each has a module whose `files(contents)` gives the package's files by path."""

from typing import NamedTuple


class Format(NamedTuple):
    """`zipped` means that the platform takes only a zip. `named_folder` means that the package is a
    folder, also inside a zip, whose name has only lower-case letters and digits. A format that
    `grades` carries our own grader, and its module has `files(parts, homework, grading)`.
    """

    module: str
    zipped: bool = False
    named_folder: bool = False
    grades: bool = False


class Grading(NamedTuple):
    """The organiser's choices where our own grader runs.

    `feedback` is "diagnosis" or "line". Unless `shortcuts` says, only a homework can allow them.
    `libraries` are for students to import, as pip names them.
    """

    feedback: str = "diagnosis"
    shortcuts: bool | None = None
    libraries: tuple[str, ...] = ()


FORMATS = {
    "kattis": Format("kattis", named_folder=True),
    "icpc-2025": Format("icpc_2025", named_folder=True),
    "domjudge": Format("domjudge", zipped=True),
    "dmoj": Format("dmoj"),
    "gradescope": Format("gradescope", zipped=True, grades=True),
}
