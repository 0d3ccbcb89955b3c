"""Read a notebook's cells as Python."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mljudge.errors import UserError
from mljudge.results import MIB
from mljudge.runner.source import MAX_SOURCE_BYTES

# Cell magics whose body is Python that runs in the notebook's own namespace.
_TRANSPARENT = ("time", "capture", "prun")
# A magic or a shell line, which may be assigned; a command without its %; or a request for help.
_IPYTHON = re.compile(
    r"([ \t]*+)(?:(?:[\w, ]++= *)?[%!]|(?:pip|conda|cd|ls) +[\w./]|[\w.]*\?)(?:\\\n|.)*+\n?"
)
_TIMED = re.compile(r"([ \t]*+(?:[\w, ]++= *)?)%time +")
# All that decides where a statement ends: strings, comments, brackets and line ends.
_TOKEN = re.compile(
    r"""(\"{3}|'{3})(?:\\.|(?!\1).)*+\1?|(["'])(?:\\.|(?!\2)[^\n])*+\2?|#[^\n]*|\\\n|[][(){}\n]""",
    re.DOTALL,
)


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
    code = json.dumps({"cells": kept, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()
    if len(code) > MAX_SOURCE_BYTES:
        raise UserError(f"{filename}: its code exceeds the limit of {MAX_SOURCE_BYTES // MIB} MiB")
    return code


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
    """Only the start of a statement can be a magic: a formula's second line may start with %."""
    if indent := re.match(r"(?:[ \t]*\n)*([ \t]+)[^\s#]", text):  # IPython allows this.
        text = "\n".join(line.removeprefix(indent[1]) for line in text.split("\n"))
    parts, start = [], 0
    while start < len(text):
        if timed := _TIMED.match(text, start):
            parts.append(timed[1])
            start = timed.end()
        elif magic := _IPYTHON.match(text, start):
            parts.append(magic[1] + "pass" + "\n" * magic[0].count("\n"))
            start = magic.end()
            continue
        end, depth = len(text), 0
        for token in _TOKEN.finditer(text, start):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if token[0] == "\n" and depth <= 0:
                end = token.end()
                break
        parts.append(text[start:end])
        start = end
    return "".join(parts)
