"""Shortcuts, and whatever else needs PyTorch, which is slow to load."""

import pytest

import mljudge
from commands import write
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.judging.homework import judge_homework
from mljudge.packages import catalog
from mljudge.packages.homework import load_homework
from mljudge.packages.task import package_task
from mljudge.submissions.files import source_of
from mljudge_tools.authoring.data_checks import check_shortcuts
from submissions.handins import LAYERNORM

torch = pytest.importorskip("torch")

LAYER_NORM = "torch.nn.functional.layer_norm"
HEAD = "import torch\nimport torch.nn.functional as F\n"
PROGRAM = (
    "x = torch.tensor([float(w) for w in input().split()], dtype=torch.float64)\n"
    "print(*('%.4f' % v for v in solve(x).tolist()))"
)


def judged(code, listed, **options):
    package = catalog.find("layernorm")
    package.problem = package.problem._replace(shortcuts=listed)
    task = package_task(package, package.tests()[:4])
    return judge(task, source_of("s.py", code.encode()), **options)


@pytest.mark.parametrize("rest", ["", PROGRAM], ids=["function", "program"])
@pytest.mark.parametrize(
    "call",
    [
        "F.layer_norm(x, x.shape)",
        "torch.layer_norm(x, x.shape)",
        "getattr(F, 'layer' + '_norm')(x, x.shape)",
        "torch.nn.LayerNorm(len(x), dtype=x.dtype)(x)",
    ],
)
def test_shortcut_is_noted_or_refused_under_any_spelling(call, rest):
    code = f"{HEAD}def solve(x):\n    return {call}\n{rest}"
    accepted = judged(code, [LAYER_NORM])
    assert (accepted.verdict, accepted.shortcuts) == ("AC", (LAYER_NORM,))
    assert LAYER_NORM in accepted.notes[-1]
    refused = judged(code, [LAYER_NORM], shortcuts=False)
    assert (refused.verdict, refused.score, refused.diagnosis.id) == ("WA", 0, "shortcut")


@pytest.mark.parametrize(
    ("listed", "use"),
    [
        ("torch.softmax", "x.softmax(0)"),
        ("torch.nn.functional.softmax", "torch.nn.Softmax(0)(x)"),
        ("torch.nn.Linear", "type('Mine', (torch.nn.Linear,), {})(1, 1)"),
        ("numpy.convolve", "from numpy import convolve as c; c([1], [1])"),
        ("numpy.logaddexp", "import numpy; numpy.logaddexp.reduce([1.0]); numpy.logaddexp(1, 1)"),
        ("statistics.NormalDist", "from statistics import NormalDist as N; N()"),
        ("colorsys.rgb_to_hls", "from colorsys import rgb_to_hls as f; f(0, 0, 0)"),
    ],
)
def test_kinds_of_call_are_noticed(listed, use):
    code = f"{HEAD}def solve(x):\n    {use}\n    return F.layer_norm(x, x.shape)"
    report = judged(code, ["numpy.cumsum", listed])
    assert (report.verdict, report.shortcuts) == ("AC", (listed,))


def test_mention_or_own_test_is_no_use():
    code = f"{LAYERNORM}other = np.convolve\nother([1], [1])"
    assert judged(code, ["numpy.convolve"], shortcuts=False).verdict == "AC"


def test_program_that_prints_through_c_is_watched():
    code = (
        f"{LAYERNORM}import ctypes\nnp.convolve([1], [1])\n"
        "for y in solve(np.array(input().split(), float)): ctypes.CDLL(None).puts(b'%.4f' % y)"
    )
    report = judged(code, ["numpy.convolve"])
    assert (report.verdict, report.shortcuts) == ("AC", ("numpy.convolve",))


def test_watched_program_crashes_like_any_other():
    report = judged("import numpy\nassert __name__ == '__main__'\n1 / 0", ["numpy.convolve"])
    said = report.first_failure.execution.stderr.decode()
    assert said.startswith('Traceback (most recent call last):\n  File "s.py", line 3')


@pytest.mark.parametrize(("rule", "score"), [("", 0), ("shortcuts = true\n", 5)])
def test_homework_refuses_shortcuts_by_default(rule, score):
    homework = load_homework(str(write("homework.toml", f"{rule}[problems]\nlayernorm = 5")))
    code = f"{HEAD}def layernorm(x):\n    return F.layer_norm(x - x[0], x.shape)"
    assert (
        judge_homework(homework, source_of("hw.py", code.encode()), stop=Stop.AT_FAILURE).score
        == score
    )


def test_check_sees_an_earlier_alias_and_puts_everything_back():
    scope = {}
    exec(f"{HEAD}norm = F.layer_norm\ndef solve(x):\n    return norm(x - x[0], x.shape)", scope)
    before = torch.nn.functional.layer_norm, torch.get_default_dtype()
    assert mljudge.check(scope["solve"]).shortcuts
    assert not mljudge.check(scope["solve"], shortcuts=False)
    assert (scope["norm"], torch.get_default_dtype()) == before
    assert torch.nn.functional.layer_norm is before[0]


def test_tensors_are_float64_and_so_is_the_default_type():
    code = (
        "import torch\nONE = torch.ones(1)\ndef solve(x):\n"
        "    assert x.dtype == ONE.dtype == torch.float64\n"
        "    return ((x - x.mean()) / (x.var(unbiased=False) + 1e-5).sqrt()).requires_grad_()"
    )
    report = judged(code, [])
    assert report.notes == ("Judged as a function: solve, on PyTorch tensors.",)
    assert report.verdict == "AC"


def test_layer_may_be_the_function():
    code = (
        f"{HEAD}class Norm(torch.nn.Module):\n"
        "    def forward(self, x): return F.layer_norm(x - x[0], x.shape)\nsolve = Norm()"
    )
    exec(code, scope := {})
    assert judged(code, []).verdict == "AC"
    assert mljudge.check(scope["solve"])


def test_bundled_shortcuts_exist_in_the_installed_libraries():
    checks = list(filter(None, map(check_shortcuts, catalog.packages())))
    assert checks
    assert [fault for check in checks for fault in check.faults] == []


def test_scripted_function_may_call_a_shortcut():
    code = HEAD + "@torch.jit.script\ndef solve(x):\n    return F.layer_norm(x, [x.shape[0]])\n"
    report = judged(code, [LAYER_NORM])
    assert (report.verdict, report.shortcuts) == ("AC", (LAYER_NORM,))
