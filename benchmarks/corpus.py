"""Read the model-labelled programs in corpus/. Its folders have one file for each problem."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).with_suffix("")
FAULTS = ("work", "frozen", "corners", "second")


class Entry(NamedTuple):
    """One program. `style` names the right program that it is or edits; `labels` is its table."""

    slug: str
    name: str
    style: str
    code: str
    labels: dict[str, Any]


def _files(folder: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for path in sorted((FOLDER / folder).glob("*.toml")):
        yield path.stem, tomllib.loads(path.read_text(encoding="utf-8"))


def right_programs() -> list[Entry]:
    """The right programs, in several styles for each problem."""
    return [
        Entry(slug, style, style, table["code"], table)
        for slug, file in _files("right")
        for style, table in file["programs"].items()
    ]


def wrong_programs(folder: str) -> list[Entry]:
    """The faults in one of the FAULTS folders, each made in its right program."""
    right = {(entry.slug, entry.name): entry.code for entry in right_programs()}
    entries = []
    for slug, file in _files(folder):
        for table in file["faults"]:
            code = right[slug, table["of"]]
            for old, new in table["edits"]:
                if code.count(old) != 1:
                    raise ValueError(f"{slug}/{table['name']}: {old!r} must occur once")
                code = code.replace(old, new)
            entries.append(Entry(slug, table["name"], table["of"], code, table))
    return entries
