import pytest

from mljudge.errors import UserError
from mljudge.submissions.files import source_of
from submissions.handins import FORMULA, LAYERNORM, judged, notebook

NP = "import numpy as np"
WITH_EPS = "def solve(x):\n    return (x - x.mean()) / np.sqrt(x.var() + EPS)"
NOTEBOOKS = {
    "magics and shell lines": [
        "%matplotlib inline\n!pip install -q 'numpy\nfiles = !ls\nnp.sqrt?\n" + LAYERNORM,
        "%%bash\nfor a in b; do echo; done",
        "%timeit solve(np.ones(3))",
    ],
    "a timed line": [
        NP,
        "%time EPS = 1e-5  # why?\nls = '''\n!x\n'''\nEPS *= len(ls) / 4",
        WITH_EPS,
    ],
    "a plot in the function": [
        "import matplotlib.pyplot as plt",
        LAYERNORM.replace(
            "    return", "    _, a = plt.subplots(); display(a[0].plot(x))\n    return"
        ),
    ],
    "a timed cell": ["%%time\n" + LAYERNORM],
    "a magic in a block": ["if True:\n    !echo a \\\n b\n" + LAYERNORM],
    "a line that starts with a remainder": [NP, "%pwd\nEPS = (1e-5\n  % 7)", WITH_EPS],
    "plots and checks": [
        "import numpy as np, no_such_plots as plt, mljudge\nfrom no_such_module import *",
        f"def solve(x):\n    return {FORMULA}",
        "plt.plot(solve(np.arange(5)))\nmljudge.check(solve)\nnp.testing.assert_equal(1, 2)",
    ],
    "the last definition": ["def solve(x): return x", LAYERNORM],
    "the last constant": [NP, "EPS = 1 / 0", WITH_EPS, "EPS = 1e-5; 1 / 0"],
    "a constant that is built up": [
        NP,
        "a = []\nfor i in (1, 4):\n    a.append(i)",
        "EPS = 2e-6\nEPS *= sum(a)",
        WITH_EPS,
    ],
    "a constant from an earlier helper": [
        NP,
        "K = 5\ndef f(): return 10.0 ** -K",
        "EPS = f()",
        "K = 0",
        WITH_EPS,
    ],
    "data under a parameter's name": ["x = open('data.csv').read()\ninput()", LAYERNORM],
    "cells that were run out of order": ["EPS = np.float64(TINY)", WITH_EPS, "TINY = 1e-5", NP],
    "an unfinished cell": ["def other(:\n", LAYERNORM, "solve(x"],
    "a star import": ["from numpy import *", LAYERNORM.replace(NP, "").replace("np.", "")],
    "a written module": ["%%writefile mine2.py\n" + LAYERNORM, "from mine2 import solve"],
    "PyTorch for something else": ["import torch\nt = torch.ones(1)", LAYERNORM],
    "a class": [NP, f"class L:\n    def __call__(self, x): return {FORMULA}", "solve = L()"],
    "Windows line ends": [LAYERNORM.replace("\n", "\r\n")],
}


@pytest.mark.parametrize("style", NOTEBOOKS)
def test_only_what_the_function_needs_is_run(style):
    report = judged(notebook(*NOTEBOOKS[style]), name="mine.ipynb")
    failure = report.first_failure
    assert report.verdict == "AC", report.message or failure.execution.stderr or failure.message


def test_crash_is_reported_by_cell_and_line():
    cells = "%pwd\n\ndef f(x):\n    return x[99]", "1\ndef solve(x):\n    # A\n    return f(x)"
    said = judged(notebook(*cells), name="a.ipynb").first_failure.execution.stderr.decode()
    assert "Cell 3, line 4, in solve\n    return f(x)" in said
    assert "Cell 2, line 4, in f\n    return x[99]" in said


def test_syntax_error_is_reported_by_cell_and_line():
    report = judged(notebook(LAYERNORM, "# Again\ndef solve(x)\n    return x"), name="a.ipynb")
    assert report.verdict == "CE"
    assert "Cell 3, line 2" in report.message


def test_tangle_of_definitions_is_refused_quickly():
    chain = "".join(
        f"def f{i + 1}(): return f{i}()\na{i + 1} = f{i + 1}(a{i})\n" for i in range(2000)
    )
    report = judged(notebook(chain + "def solve(x): return a2000"), name="a.ipynb")
    assert "Too much of the code" in report.message


def test_notebook_without_the_function_says_what_to_name_it():
    report = judged(notebook("def norm(x): return x"), name="a.ipynb")
    assert (report.verdict, report.score) == ("CE", 0)
    assert "solve or layernorm" in report.message


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"print(1)",
        b"[]",
        b"[" * 100_000,
        b'{"worksheets": []}',
        b'{"cells": [{"cell_type": "code", "source": 3}]}',
        b'{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}',
    ],
    ids=range(7),
)
def test_file_that_is_no_python_notebook_is_refused(data):
    with pytest.raises(UserError, match=r"a\.ipynb: .*notebook"):
        source_of("a.ipynb", data)


NORM = f"(x): return {FORMULA}"


@pytest.mark.parametrize(
    "cells",
    [
        [
            "def add_to(kind): return lambda f: setattr(kind, f.__name__, f)\nclass A: pass",
            f"@add_to(A)\ndef norm{NORM}",
            "def solve(x): return A.norm(x)",
        ],
        [f"class A: pass\ndef norm{NORM}", "setattr(A, 'f', norm)", "def solve(x): return A.f(x)"],
        [
            "KNOWN = {}\ndef known(f): KNOWN[f.__name__] = f",
            f"@known\ndef norm{NORM}",
            "def solve(x): return KNOWN['norm'](x)",
        ],
        [
            "import functools\n@functools.singledispatch\ndef solve(x): pass",
            f"@solve.register(np.ndarray)\ndef _{NORM}",
        ],
        ["def set_up():\n    global ONE\n    ONE = 1", "set_up()", f"def solve{NORM} * ONE"],
        [
            f"def same(f): return f\n@same\ndef solve{NORM}",
            "import absent\n@same\n@np.errstate(all='ignore')\ndef other(): absent.go()",
        ],
    ],
    ids=["add to class", "setattr", "registry", "dispatch", "global", "only the same decorator"],
)
def test_what_a_decorator_or_a_call_adds_is_kept(cells):
    assert judged(notebook("import numpy as np", *cells), name="a.ipynb", tests=2).verdict == "AC"


def test_broken_cell_is_blamed_for_an_import_that_only_it_has():
    broken, function = "import numpy as np\nprint(1", f"def solve{NORM}"
    report = judged(notebook(broken, function), name="a.ipynb")
    assert (report.verdict, "Cell 2, line 2" in report.message) == ("CE", True)
    assert judged(notebook("import numpy as np", broken, function), name="a.ipynb").verdict == "AC"
