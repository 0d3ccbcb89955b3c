"""A reference means what it means in Python: when called, and when pasted into one program."""

import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from commands import edit, write
from mljudge.errors import PackageError
from mljudge.packages.native.contents import entry_of, files_of
from mljudge.packages.native.package import Package
from mljudge.problem import Mistake, Parameter
from mljudge_tools.authoring.validation import Effort, validate

HELPER = """
import math
from math import floor as down

SCALE = 2
TABLE = {}
TABLE["one"] = 1
calls = 0

def mark(function):
    TABLE[function.__name__] = function()
    return function

@mark
def seven():
    return 7

def max(a, b):
    return a + b

def scaled(v):
    global calls
    calls += 1
    return max(v * SCALE, 0) * TABLE["one"]

class Box:
    SCALE = 5
    size = SCALE
    def times(self, v):
        return down(v) * SCALE * self.size + TABLE["seven"]

def unused():
    return math.tau

if __name__ == "__main__":
    print("a test of its own")
"""
# Each gives `f`, which solve applies to every entry.
STYLES = {
    "own constant": "from _helper import scaled\nSCALE = 100\nf = lambda v: scaled(v) + SCALE",
    "alias": "from _helper import scaled as twice\ndef f(scaled): return twice(scaled)",
    "module": "import _helper as h\ndef f(v):\n scaled = h.scaled(v)\n return scaled + h.SCALE",
    "set in module": "import _helper\n_helper.SCALE = 3\nf = _helper.scaled",
    "rebound": "from _helper import SCALE, scaled\nSCALE += 1\nf = lambda v: scaled(v) * SCALE",
    "star": "from _helper import *\nf = lambda v: scaled(v) + SCALE",
    "late": "def f(v):\n    from _helper import scaled\n    return scaled(v)",
    "builtin": "from _helper import scaled\nf = lambda v: max(scaled(v), 1)",
    "class": "from _helper import Box\nSCALE = down = 0\nf = Box().times",
    "library": "from math import ceil as down\nfrom _helper import Box\n"
    "f = lambda v: Box().times(v) + down(v)",
    "counter": "from _helper import calls, scaled\nf = lambda v: scaled(v) + calls",
    "our names": "def show(v): return -v\ndef main(v): return show(v)\nread = f = main",
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass P:\n    v: float\n"
    "f = lambda v: P(v).v",
    "class variable": "from dataclasses import dataclass\nfrom typing import ClassVar\n"
    "@dataclass\nclass P:\n    k: ClassVar[int] = 3\n    v: float\nf = lambda v: P(v).v * P.k",
    "guard's else": "if __name__ == '__main__':\n    f = abs\nelse:\n    f = lambda v: -v",
    "decorated": "from contextlib import contextmanager\nf = abs\n"
    "@contextmanager\ndef quiet(): yield\n@quiet()",
}
# A helper, and the code that imports it.
PAIRS = {
    "__all__": ("__all__ = ['g']\nE = 5\ng = lambda v: v * E", "E = 1\nfrom _h import *"),
    "library star": ("from math import *\ng = lambda v: e**v", "from _h import g\nE = e = 1"),
    "star of a star": ("from math import *\ng = exp", "from _h import *\nE = pi"),
    "set by global": (
        "def start():\n    global E\n    E = 5\nstart()\ng = lambda v: v * E",
        "from _h import g\nE = 1",
    ),
    "registered": (
        "T = {}\ndef put(k): T[0] = k\nPUT = put(5)\ng = lambda v: v * T[0]",
        "from _h import g\nE = 1",
    ),
    "class reads": ("E = 5\nclass C:\n    E = E\ng = lambda v: v * C.E", "from _h import g\nE = 1"),
    "getattr": ("def twice(v): return 2 * v", "import _h\ng, E = getattr(_h, 'twice'), 1"),
    "quotes": ("g = lambda v: v * len('''a\\n''')", "from _h import g\nE = len = 1"),
}
SOLVE = "\ndef solve(x):\n    return [[f(v) for v in row] for row in x]\n"


def output(code, folder="."):
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(command, input=b"1 2 1.5 -4", capture_output=True, cwd=folder)
    assert not done.stderr
    return list(map(float, done.stdout.split()))


@pytest.mark.parametrize("style", STYLES)
def test_imports_keep_their_meaning(small, style):
    write(small / "reference/_helper.py", HELPER)
    write(small / "reference/solution.py", STYLES[style] + SOLVE)
    true = output("from solution import solve; print(*solve([[1.5, -4]])[0])", small / "reference")
    solution = Package(str(small)).solution()
    assert solution.truth({"n": 1, "d": 2, "x": [[1.5, -4.0]]}) == true
    assert output(solution.code) == true
    assert ("unused" in solution.code) == ("import _helper" in STYLES[style])


@pytest.mark.parametrize("pair", PAIRS)
def test_modules_keep_their_own_names_in_one_file(small, pair):
    helper, code = PAIRS[pair]
    write(small / "reference/_h.py", helper)
    write(small / "reference/solution.py", f"{code}\nf = lambda v: g(v) + E{SOLVE}")
    true = output("from solution import solve; print(*solve([[1.5, -4]])[0])", small / "reference")
    solution = Package(str(small)).solution()
    assert solution.truth({"n": 1, "d": 2, "x": [[1.5, -4.0]]}) == true
    assert output(solution.code) == pytest.approx(true)


def test_mistake_in_a_module_that_keeps_its_names_may_use_any_name(small):
    write(small / "reference/_h.py", "E = 5\ndef g(v): return v * E")
    code = "from _h import g\nE = 1\nK = 7\nf = lambda v: g(v) + E"
    write(small / "reference/solution.py", code + SOLVE)
    edits = {"E = 5": "E = VALUE", "v * E": "v * E + K"}
    mistake = Mistake("other", "", edits, parameter=Parameter(2, 1, 9))
    wrong = Package(str(small)).wrong_solution(mistake)
    assert wrong.truth({"n": 1, "d": 2, "x": [[1.5, -4.0]]}) == output(wrong.code) == [11, 0]


def test_name_that_the_reference_does_not_import_is_an_error(small):
    code = "from layers import softmax\ndef solve(x): return softmax(x) + EPSILON"
    write(small / "reference/solution.py", code)
    with pytest.raises(PackageError, match=r"solution.py, line 2: NameError: name 'EPSILON'"):
        Package(str(small)).solution().truth({"n": 1, "d": 1, "x": [[1.0]]})


def test_own_epsilon_does_not_reach_a_shared_layer(small):
    code = "from layers import layer_norm\nEPSILON = 0.1\ndef solve(x): return layer_norm(x)"
    write(small / "reference/solution.py", code)
    solution = Package(str(small)).solution()
    assert solution.truth({"n": 1, "d": 3, "x": [[1, 2, 3]]})[0] == pytest.approx(-1.2247, abs=1e-4)
    assert output(solution.code) == pytest.approx([1, -1], abs=1e-5)


@pytest.mark.parametrize(
    "line", ["import numpy", "from numpy import mean", "import math, numpy as n"]
)
def test_any_import_of_numpy_gives_arrays(small, line):
    write(small / "reference/solution.py", f"{line}\ndef solve(x): return -x")
    assert output(Package(str(small)).solution().code) == [-1.5, 4]


def test_mistake_fits_reformatted_code(small):
    wrapped = "np.mean(\n        x,  # each row\n        axis = 1,\n        keepdims=True,\n    )"
    edit(small / "reference/solution.py", "np.mean(x, axis=1, keepdims=True)", wrapped)
    package = Package(str(small))
    mistake = Mistake("sum", "", {"np.mean(x, axis=1, keepdims=True)": "x.sum()"})
    assert output(package.wrong_solution(mistake).code) == [4, -1.5]
    with pytest.raises(PackageError, match="occurs 0 times"):
        package.wrong_solution(Mistake("none", "", {"axis=1, keepdims=False": ""}))


def test_copy_of_a_package_carries_its_data_and_its_parts(small, tmp_path):
    write(small / "data/deep/n.txt", "3")
    write(
        small / "reference/solution.py",
        "from pathlib import Path\nfrom layers import layer_norm\n"
        "N = int((Path(__file__).parent.parent / 'data/deep/n.txt').read_text())\n"
        "def solve(x): return N * layer_norm(x)",
    )
    package = Package(str(small))
    for place, path in files_of(package).items():
        write(tmp_path / "copy" / place, Path(path).read_bytes())
    copy = Package(str(tmp_path / "copy" / entry_of(package)))
    assert all(path.startswith(str(tmp_path / "copy")) for path in copy.solution().listing.texts)
    assert copy.solution().truth({"n": 1, "d": 2, "x": [[0, 9]]}) == pytest.approx([-3, 3])
    assert "sample-variance" in [mistake.id for mistake in copy.inherited_mistakes]


@pytest.mark.parametrize(
    "name",
    [
        "centre",
        "shifted",
        *(
            pytest.param(f"course/problem/{slug}", marks=pytest.mark.slow)
            for slug in ("transformer-block", "cnn", "seq2seq")
        ),
    ],
)
def test_package_written_by_version_0_1_works_unchanged(name):
    """All but the first import the shared layers, and edit their text in mistakes."""
    with tarfile.open(Path(__file__).with_name("released") / "packages-0.1.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            write(member.name, archive.extractfile(member).read())
    validation = validate(f"./{name}", Effort(jobs=1))
    assert [fault for check in validation.checks for fault in check.faults] == []
    assert validation.catches
