"""Function starters: a signature and its shapes, as a module or as a notebook."""

import json
import textwrap
from collections.abc import Sequence
from typing import Any

from mljudge.languages.starters import describe
from mljudge.problem import Problem
from mljudge.values.fields import Field

# For each style: its import, and its type of array.
STYLES = {
    "numpy": ("import numpy as np\n\n\n", "np.ndarray"),
    "torch": ("import torch\n\n\n", "torch.Tensor"),
    "plain": ("", ""),
}


def function_starter(problem: Problem, style: str = "numpy") -> str:
    """A module whose `solve` is left to fill in."""
    return STYLES[style][0] + definition(problem, style)


def definition(problem: Problem, style: str, name: str = "solve") -> str:
    """The function alone."""
    inputs = [field for field in problem.inputs if field.written]
    outputs = [field for field in problem.outputs if not field.implied]
    parameters = [f"{field.name}: {_annotation(field, style)}" for field in inputs]
    result = ", ".join(_annotation(field, style) for field in outputs)
    result = result if len(outputs) == 1 else f"tuple[{result}]"
    head = f"def {name}({', '.join(parameters)}) -> {result}:"
    if len(head) > 88:
        head = f"def {name}(\n" + "".join(f"    {one},\n" for one in parameters) + f") -> {result}:"
    order = ", in this order" * (len(outputs) > 1)
    rows = [f"{problem.title}.", "", *map(describe, inputs), "", f"Returns{order}:"]
    text = "\n".join([*rows, *map(describe, outputs)]).replace('"""', "'''")
    raw = "r" * ("\\" in text)
    body = f'{raw}"""{text}\n"""\nraise NotImplementedError("fill in {name}")\n'
    return f"{head}\n{textwrap.indent(body, '    ')}"


def _annotation(field: Field, style: str) -> str:
    if field.axes and STYLES[style][1] and not field.text:
        return STYLES[style][1]
    return "list[" * len(field.axes) + field.kind.__name__ + "]" * len(field.axes)


def notebook(cells: Sequence[tuple[str, str]]) -> str:
    """A notebook of these cells, each "markdown" or "code" with its text."""
    made: list[dict[str, Any]] = []
    for number, (kind, text) in enumerate(cells, 1):
        source = text.strip().splitlines(keepends=True)
        made.append({"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source})
        if kind == "code":
            made[-1] |= {"execution_count": None, "outputs": []}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"cells": made, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"
