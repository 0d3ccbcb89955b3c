"""Read a notebook's cells as Python."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mljudge.errors import UserError
from mljudge.submissions.syntax import parse

# Cell magics whose body is Python that runs in the notebook's own namespace.
_TRANSPARENT = ("time", "capture", "prun")
# A magic, a shell line, either of them assigned, or a request for help.
_IPYTHON = re.compile(r"(\s*)(?:(?:[\w, ]+=\s*)?[%!]|\?|.*\?\s*$|(?:pip|conda|cd|ls) )")
_MAX_MAGICS = 100  # In one cell, since each costs a parse.


class Cell(NamedTuple):
    """`number` is None for a part of a plain file. `start` is its first line's number there."""

    number: int | None
    text: str
    start: int = 1


def without_outputs(filename: str, data: bytes) -> bytes:
    """The same notebook with only its code. Raises UserError if it is not a Python notebook."""
    try:
        notebook = json.loads(data)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        if not language.lower().startswith("python"):
            raise UserError(f"{filename}: it is a notebook in {language[:20]}, not in Python")
        kept = [
            {"cell_type": "code", "source": "".join(cell["source"])}
            if cell["cell_type"] == "code"
            else {"cell_type": "raw", "source": ""}
            for cell in notebook["cells"]
        ]
    except (ValueError, RecursionError) as error:
        raise UserError(f"{filename}: not a notebook, since it is not JSON: {error}") from None
    except (LookupError, TypeError, AttributeError):
        raise UserError(
            f"{filename}: not a notebook of format 4; save it again in Jupyter"
        ) from None
    return json.dumps({"cells": kept, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def _texts(filename: str, data: bytes) -> Iterator[tuple[int, str]]:
    for number, cell in enumerate(json.loads(without_outputs(filename, data))["cells"], 1):
        text = cell["source"].encode(errors="replace").decode()
        yield number, re.sub(r"\r\n?", "\n", text)


def cells(filename: str, data: bytes) -> list[Cell]:
    """A notebook's cells that hold Python."""
    return python_of(_texts(filename, data))


def python_of(texts: Iterable[tuple[int, str]]) -> list[Cell]:
    """Numbered cells, line for line, with what only IPython understands taken out."""
    found = []
    for number, text in texts:
        magic = re.match(r"\s*%%(\w+).*", text)
        if magic and magic[1] in _TRANSPARENT:
            text = "\n" * magic[0].count("\n") + text[magic.end() :]
        elif magic or not text.strip():
            continue
        found.append(Cell(number, _without_magics(text)))
    return found


def written_modules(filename: str, data: bytes) -> dict[str, bytes]:
    """The modules that the notebook's %%writefile cells make."""
    modules = {}
    for _, text in _texts(filename, data):
        if magic := re.match(r"\s*%%writefile +(\w+\.py) *\n", text):
            modules[magic[1]] = text[magic.end() :].encode()
    return modules


def _without_magics(text: str) -> str:
    """Only a line at which Python stumbles is a magic: a formula's line may start with % too."""
    lines = text.split("\n")
    if indent := re.match(r"(?:[ \t]*\n)*([ \t]+)[^\s#]", text):  # IPython allows this.
        lines = [line.removeprefix(indent[1]) for line in lines]
    for _ in range(_MAX_MAGICS):
        parsed = parse("\n".join(lines))
        if isinstance(parsed, ast.Module):
            break
        # Python may blame a later line, or an earlier one if a quote in the magic is left open.
        order = [(parsed.lineno or 1) - 1, *range(len(lines))]
        at = next((at for at in order if at < len(lines) and _IPYTHON.match(lines[at])), None)
        if at is None:
            break
        line = lines[at]
        lines[at] = line[: len(line) - len(line.lstrip())] + "pass"
        while line.endswith("\\") and at + 1 < len(lines):
            at += 1
            line, lines[at] = lines[at], ""
    return "\n".join(lines)
