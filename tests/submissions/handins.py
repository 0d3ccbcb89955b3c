"""Hand-ins as learners write them, and ways to judge them."""

import ast
import json

from mljudge.judging import judge
from mljudge.packages import catalog
from mljudge.packages.task import package_task
from mljudge.submissions.files import source_of
from mljudge.submissions.syntax import is_main_guard

FORMULA = "(x - x.mean()) / np.sqrt(x.var() + 1e-5)"
LAYERNORM = f"import numpy as np\n\n\ndef solve(x):\n    return {FORMULA}\n"
SOFTMAX = """import numpy as np


def solve(z, labels):
    e = np.exp(z - z.max(axis=1, keepdims=True))
    p = e / e.sum(axis=1, keepdims=True)
    rows = np.arange(len(z))
    loss = np.mean(np.log(e.sum(axis=1)) + z.max(axis=1) - z[rows, labels])
    grad = (p - np.eye(z.shape[1])[labels]) / len(z)
    return p, loss, grad
"""


def judged(code, slug="layernorm", name="mine.py", tests=6, limits=None, **options):
    """The report on the first few tests, or on all of them if `tests` is None."""
    package = catalog.find(slug)
    source = source_of(name, code.encode()) if isinstance(code, str) else code
    task = package_task(package, package.tests()[:tests])
    return judge(task._replace(limits=limits or task.limits), source, **options)


def notebook(*cells):
    """A notebook whose first cell is text, so that the code cells are numbered from 2."""
    made = [{"cell_type": "markdown", "source": "def solve(x): no code"}]
    made += [
        {"cell_type": "code", "source": cell.splitlines(True), "outputs": []} for cell in cells
    ]
    return json.dumps({"cells": made, "metadata": {}, "nbformat": 4})


def as_function(program):
    """One of a package's own programs, without the part that reads and prints."""
    body = ast.parse(program).body
    kept = [n for n in body if not is_main_guard(n) and getattr(n, "name", "") != "main"]
    return "\n".join(map(ast.unparse, kept)) + "\n"


def formula_mistakes(package):
    """The wrong solutions whose fault is in `solve`, and breaks no limit."""
    listed = [m for m in package.known_mistakes if m.kind == "formula" and not m.verdict]
    return [wrong for wrong in map(package.wrong_solution, listed) if not wrong.changes_main]
