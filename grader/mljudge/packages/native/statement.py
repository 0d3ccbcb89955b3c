"""A problem's whole statement: the setter's prose, and the sections that the declaration gives."""

import os
from pathlib import Path

from mljudge.errors import PackageError
from mljudge.files import read_bytes, read_text
from mljudge.packages import markdown
from mljudge.packages.native.package import Package
from mljudge.packages.native.sections import declared_sections
from mljudge.packages.statement import Statement
from mljudge.problem import SAMPLE


def statement_of(package: Package, with_samples: bool = True) -> Statement:
    """statement.md holds the task, then any of "## Explanation", "## Hints" and "## Editorial".

    The samples come from the stored tests, which a site's or an export's copy does not have.
    """
    path = os.path.join(package.folder, "statement.md")
    text = read_text(path, PackageError).replace("\r", "\n")
    parts = markdown.sections(text, ("explanation", "hints", "editorial"))
    if not parts[""]:
        raise PackageError(f"{path}: it must open with the task")
    samples = [
        (_text(test.input_data), _text(test.answer_data))
        for test in (package.tests() if with_samples else ())
        if test.group == SAMPLE
    ]
    return Statement(
        package.problem.title,
        f"{parts['']}\n\n{declared_sections(package.problem)}",
        samples,
        parts.get("explanation", ""),
        parts.get("editorial", ""),
        markdown.items(parts.get("hints", "")),
        _images(Path(package.folder).resolve(), text),
    )


def _text(data: bytes | str) -> str:
    return data.decode() if isinstance(data, bytes) else read_text(data, PackageError)


def _images(folder: Path, text: str) -> dict[str, bytes]:
    names = filter(str.isprintable, markdown.image_names(text))
    paths = {name: os.path.realpath(folder / name) for name in names}
    files = {
        name: read_bytes(path, PackageError)
        for name, path in paths.items()
        if Path(path).is_relative_to(folder) and os.path.isfile(path)
    }
    return {name: data for name, data in files.items() if markdown.image_type(data)}
