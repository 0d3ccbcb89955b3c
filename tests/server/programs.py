"""Submissions and packages that the server's tests share."""

import io
import json
import zipfile
from pathlib import Path

RIGHT = """x = [float(word) for word in input().split()]
mean = sum(x) / len(x)
variance = sum((value - mean) ** 2 for value in x) / len(x)
print(*(f"{(value - mean) / (variance + 1e-5) ** 0.5:.4f}" for value in x))
"""
# It passes the sample, so its first failure is on a secret test.
NO_EPSILON = RIGHT.replace("(variance + 1e-5)", "(variance or 1)")
FUNCTION = """import numpy as np

def solve(x):
    return (x - x.mean()) / np.sqrt(x.var() + 1e-5)
"""
SUM = "print(sum(map(int, input().split())))\n"
SECRET_INPUT = "918273 645546"


def sum_package(parent, statement=("problem.md", "Add $a$ and $b$.")):
    """A small ICPC package."""
    files = {
        "problem.yaml": "name: Sum\n",
        ".timelimit": "2\n",
        f"problem_statement/{statement[0]}": statement[1],
        "data/sample/1.in": "1 2\n",
        "data/sample/1.ans": "3\n",
        "data/secret/big.in": SECRET_INPUT + "\n",
        "data/secret/big.ans": "1563819\n",
    }
    folder = Path(parent, "sum")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


# It says on stderr when it ran, by a clock that all processes share.
CLOCKED = """import sys, time
began = time.monotonic()
time.sleep({seconds})
print(began, time.monotonic(), file=sys.stderr)
"""
# It passes the sample, and fails the secret test, whose run is therefore stored.
ON_SECRET = f"if input() != '1 2':\n exec({CLOCKED.format(seconds=0.2)!r})\nprint(3)"


def span(stderr):
    return tuple(map(float, stderr.split()))


def overlap(one, other):
    return one[0] < other[1] and other[0] < one[1]


def notebook(*cells, picture_bytes=0):
    outputs = [{"output_type": "display_data", "data": {"image/png": "A" * picture_bytes}}]
    cells = [{"cell_type": "code", "source": cell, "outputs": outputs} for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}).encode()


def zip_of(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


WITH_A_MODULE = {"submission.py": "from helpers import solve\n", "helpers.py": FUNCTION}
