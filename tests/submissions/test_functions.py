import json
import signal
import subprocess

import numpy as np
import pytest

from commands import JUDGE, RIGHT, judge_json, write
from mljudge.languages.starters import starter
from mljudge.packages import catalog
from mljudge.results import Limits
from mljudge.submissions.files import read_submission
from mljudge.views.terminal import report_text
from submissions.handins import FORMULA, LAYERNORM, SOFTMAX, judged

ON_LISTS = """
    assert type(x) is list
    m = sum(x) / len(x)
    return [(v - m) / (sum((u - m) ** 2 for u in x) / len(x) + 1e-5) ** 0.5 for v in x]
"""
NP = "import numpy as np\n"
DECORATOR = "def timed(f):\n    def wrapper(*given): return f(*given)\n    return wrapper\n"
FUNCTIONS = {
    "named after the problem": LAYERNORM.replace("solve", "layernorm"),
    "with no import": "def solve(x): return (x - x.mean()) / (x.var() + 1e-5) ** 0.5",
    "on lists": "def solve(x: list[float]):" + ON_LISTS,
    "with late annotations": "from __future__ import annotations\nVector = list\n"
    "def solve(x: Vector):" + ON_LISTS,
    "with a size and a default": f"{NP}def solve(x, n, eps=1e-5):\n"
    "    return (x - x.sum() / n) / np.sqrt(x.var() + eps)",
    "by position only": LAYERNORM.replace("(x):", "(x, /):"),
    "with any keywords": f"{NP}def solve(**given):\n    x = given['x']\n    return {FORMULA}",
    "a lambda": f"{NP}solve = lambda x: {FORMULA}",
    "decorated": "import functools\n" + LAYERNORM.replace("def", "@functools.partial\ndef"),
    "assigned with an annotation": f"{NP}solve: object = lambda x: {FORMULA}",
    "behind a bare decorator": DECORATOR + LAYERNORM.replace("def", "@timed\ndef"),
    "behind two decorators": DECORATOR + LAYERNORM.replace("def", "@timed\n@timed\ndef"),
    "returning a dataclass": "import dataclasses\nResult = dataclasses.make_dataclass('R', 'ym')\n"
    + LAYERNORM.replace(FORMULA, f"Result({FORMULA}, x.mean())"),
    "plotting and reading its report": "import matplotlib.pyplot as plt, mljudge\n"
    f"from matplotlib.colors import LogNorm\n{LAYERNORM}_, (a, b, c) = plt.subplots(1, 3)\n"
    "assert mljudge.check(solve).score == 100",
    "printing": LAYERNORM.replace("    return", "    print(x.shape, '7 ' * 9999)\n    return"),
    "writing to descriptor 1": "import os\nos.write(1, b'1 2 3')\n" + LAYERNORM,
    "with its own test": LAYERNORM + "if __name__ == '__main__':\n    raise SystemExit(3)\n",
    "checking itself": "import mljudge\n" + LAYERNORM + "assert mljudge.check(solve, 'layernorm')",
    "changing its argument": f"{NP}def solve(x):\n    x[:] = {FORMULA}\n    return x",
    "with a parameter named input": f"{NP}def f(input):\n    x = input\n    return {FORMULA}\n"
    "def solve(x): return f(x)",
    "yielding": LAYERNORM.replace("return", "yield from"),
    "returning names": LAYERNORM.replace(FORMULA, f"{{'y': {FORMULA}}}"),
    "with a dataclass": "import dataclasses\n@dataclasses.dataclass\nclass A:\n    b: 'int'\n"
    + LAYERNORM,
    "saved on Windows": "\ufeff" + LAYERNORM.replace("\n", "\r\n").replace("    ", "\t"),
    "beside a helper named solve": LAYERNORM.replace("solve", "layernorm") + "def solve(a, b): 0",
}
SHOWN = 'print(*("%.4f" % v for v in solve(np.array(line.split(), float))))\n'
PROGRAMS = {
    "the whole-program starter": starter(catalog.find("layernorm").problem).replace(
        '    raise NotImplementedError("fill in solve")', ON_LISTS
    ),
    "with no function": RIGHT,
    "reading with input": f"{LAYERNORM}line = input()\n{SHOWN}",
    "reading descriptor 0": f"{LAYERNORM}line = open(0).read()\n{SHOWN}",
    "reading indirectly": f"{NP}line = open(1 - 1).read()\nassert line\n{LAYERNORM}{SHOWN}",
}


@pytest.mark.parametrize("style", FUNCTIONS)
def test_function_is_accepted(style):
    report = judged(FUNCTIONS[style])
    assert (report.verdict, report.kind) == ("AC", "function"), report_text(report)
    assert "Judged as a function" in report_text(report)


@pytest.mark.parametrize("style", PROGRAMS)
def test_program_is_still_a_program(style):
    report = judged(PROGRAMS[style])
    assert (report.verdict, report.kind) == ("AC", "program"), report_text(report)
    assert "Judged as a whole program" in report_text(report)


@pytest.mark.parametrize(
    ("returned", "sentence"),
    [
        ("p, loss, grad.T", "`grad` has the shape (3, 2); it should be (n, c) = (2, 3)"),
        ("p.ravel(), loss, grad", "`p` has the shape (6,); it should be (n, c) = (2, 3)"),
        ("p, [loss], grad", "`loss` has the shape (1,); it should be one number"),
        ("p, loss", "returns 2 values; it should return 3: `p`, `loss`, `grad`"),
        ("p, loss, grad, 0", "returns 4 values; it should return 3"),
        ("p", "returns 1 value; it should return 3"),
        ("None", "returns None"),
        ("p, None, grad", "`loss` is None"),
        ("p, 'x', grad", "`loss` holds a str"),
        ("p, loss, grad * 1j", "returns a value of type complex"),
        ("dict(p=p, loss=loss, dz=grad)", "has no `grad`; it should hold `p`, `loss`, `grad`"),
        ("p, loss, object()", "where numbers belong"),
        ("p, 10**400, grad", "cannot be read"),
        ("exit()", "ended the program instead of returning"),
    ],
)
def test_wrong_form_gets_a_sentence(returned, sentence):
    report = judged(SOFTMAX.replace("p, loss, grad", returned), "softmax-cross-entropy")
    assert (report.verdict, report.score) == ("WA", 0)
    assert sentence in report.first_failure.message
    assert "p (n, c), loss, grad (n, c)" in report.diagnosis.message


def test_own_test_that_prints_the_sample_does_not_make_a_program():
    wrong = "import sys\n" + LAYERNORM.replace("return", "return (len(x) == 3) *")
    report = judged(wrong + "print(*solve(np.arange(1, 4)).round(4))")
    assert (report.verdict, report.kind) == ("WA", "function")


def test_file_may_be_named_like_a_library():
    assert judged(LAYERNORM, name="numpy.py").verdict == "AC"


def test_unknown_parameter_is_named():
    report = judged(LAYERNORM.replace("(x):", "(vector):"))
    assert "`solve` takes `vector`, which is not an input" in report.first_failure.message


def test_failing_sample_shows_its_inputs_by_name_and_what_was_printed():
    code = SOFTMAX.replace("    return p,", "    print('shape', p.shape)\n    return -p,")
    text = report_text(judged(code, "softmax-cross-entropy"))
    assert "z (n, c) = (2, 3): [[0.0, 0.0, 0.0], [1.0, 2.0, 3.0]]" in text
    assert "shape (2, 3)" in text


def test_large_input_is_not_shown_as_cut_rows():
    code = LAYERNORM.replace("return", "return (len(x) < 64) *")
    text = report_text(judged(code, tests=25))
    assert "x (n,) = (64,): 64 values, from" in text
    assert " ..." not in text.partition("Test ")[2]


def test_traceback_holds_only_the_learners_frames():
    code = f"{NP}def f(x):\n    return np.reshape(x, (7, 7))\ndef solve(x):\n    return f(x)"
    report = judged(code)
    lines = report.first_failure.execution.stderr.decode().splitlines()
    frames = [line.strip() for line in lines if line.startswith("  File")]
    assert report.verdict == "RE"
    assert frames == ['File "mine.py", line 5, in solve', 'File "mine.py", line 3, in f']


def test_library_that_fails_to_load_shows_no_frame_of_the_judge():
    files = {"submission.py": LAYERNORM, "numpy.py": "raise ImportError('broken')"}
    for name, code in files.items():
        write(f"mine/{name}", code)
    said = judged(read_submission("mine")).first_failure.execution.stderr.decode()
    assert "broken" in said
    assert "__judge__" not in said


def test_starter_that_is_not_filled_in_has_no_faulty_line():
    write("mine.py", "def solve(x):\n    raise NotImplementedError('fill in solve')\n")
    report = judge_json("run", "mine.py")
    assert (report["verdict"], report["location"]) == ("RE", None)


def test_crash_on_arrays_that_were_not_asked_for_says_how_to_get_lists():
    assert "annotate as list" in judged("def solve(x):\n    x.append(0)").notes[-1]
    assert "annotate" not in judged(f"{NP}def solve(x):\n    np.append(0)").notes[-1]


@pytest.mark.slow
def test_stress_tells_of_its_counterexample_once():
    write("mine.py", "def solve(x):\n    return x + 7\n")
    said = subprocess.run([*JUDGE, "stress", "mine.py"], capture_output=True, text=True).stdout
    assert said.lower().count("smallest failing") == 1


def test_return_outside_the_function_does_not_compile():
    report = judged("def solve(x):\n    y = x\nreturn y\n")
    assert (report.verdict, report.max_score) == ("CE", 30)
    assert "line 3" in report.message


def test_state_of_the_module_is_new_for_each_test():
    counting = LAYERNORM.replace("(x):", "(x, calls=[]):\n    calls.append(0)")
    assert judged(counting.replace("return", "return len(calls) *")).verdict == "AC"
    later = counting.replace("return", "return (len(calls) > 1 or len(x) == 3) *")
    assert judged(later).verdict == "WA"


def test_failure_in_a_shared_process_is_confirmed_in_a_fresh_one():
    spoils = "    np.calls = getattr(np, 'calls', 0) + 1\n    return np.calls *"
    assert judged(LAYERNORM.replace("    return", spoils)).verdict == "AC"


def test_sample_shares_no_process_with_a_secret_test():
    code = "import os\n" + LAYERNORM.replace("    return", "    print(os.getpid())\n    return")
    sample, *_ = judged(code).tests
    assert len(sample.execution.stderr.split()) == 1


@pytest.mark.parametrize(
    ("work", "verdict"),
    [("while n > 3: pass", "TLE"), ("a = bytes(n > 3) * (300 << 20) + b'a'", "MLE")],
)
def test_function_is_limited(work, verdict):
    code = LAYERNORM.replace("(x):", f"(n, x):\n    {work}")
    assert (
        judged(code, tests=3, limits=Limits(cpu_seconds=0.2 if verdict == "TLE" else 5)).verdict
        == verdict
    )


def test_function_is_confined():
    answer = catalog.find("layernorm").tests()[0].answer_data
    report = judged(f"def solve(x):\n    return list(map(float, open({answer!r}).read().split()))")
    assert report.diagnosis.id == "denied"


def test_function_runs_without_the_sandbox_too():
    assert judged(LAYERNORM, sandbox=False).verdict == "AC"


def test_rounding_too_early_is_explained_in_a_functions_terms():
    report = judged(
        SOFTMAX.replace("p, loss, grad", "p.round(4), round(loss, 4), grad.round(4)"),
        "softmax-cross-entropy",
        tests=None,
    )
    assert "the judge rounds" in report.diagnosis.message
    assert "print(" not in report.diagnosis.message


def test_own_test_may_import_pytorch():
    report = judged(LAYERNORM + "if __name__ == '__main__':\n    import torch\n")
    assert report.notes == ("Judged as a function: solve, on NumPy arrays.",)


@pytest.mark.slow
def test_program_in_single_precision_is_given_the_line():
    pytest.importorskip("torch")
    code = (
        "import torch\nx = torch.tensor([float(w) for w in input().split()])\n"
        "y = (x - x.mean()) / (x.var(unbiased=False) + 1e-5).sqrt()\n"
        "print(*('%.4f' % v for v in y.tolist()))"
    )
    line = judged(code, tests=None).diagnosis.message.splitlines()[-1].strip()
    assert judged(code.replace("\n", f"\n{line}\n", 1), tests=None).verdict == "AC"


def test_line_that_asks_for_single_precision_is_rewritten():
    code = LAYERNORM.replace("    return", "    x = x.astype(np.float32)\n    return")
    message = judged(code, tests=None).diagnosis.message
    assert message.endswith("On line 5, write:\n    x = x.astype(np.float64)")


@pytest.mark.parametrize(
    "code", ["print(open('input.txt').read())", "def solve():\n    open('input.txt')\nsolve()"]
)
def test_program_that_opens_a_file_is_told_to_read_standard_input(code):
    message = judged(code).diagnosis.message
    assert "input.txt" in message
    assert "standard input" in message


def test_missing_pytorch_names_the_extra():
    code = "raise ModuleNotFoundError(\"No module named 'torch'\")\nimport torch"
    assert "mljudge[torch]" in judged(code).diagnosis.message


@pytest.mark.slow
def test_stress_gives_a_call_that_can_be_pasted():
    code = LAYERNORM.replace("return", "return (1 + (len(x) > 29)) *")
    found = judge_json("stress", write("s.py", code), "--seed", "1")
    given = eval(found["call"], {"np": np, "solve": lambda x: x.tolist()})
    assert given == list(map(float, found["input"].split()))
    assert len(given) >= 30


def test_watch_follows_the_modules_of_a_folder():
    write("mine/submission.py", "from helpers import solve")
    write("mine/helpers.py", LAYERNORM)
    command = [*JUDGE, "run", "mine", "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert json.loads(process.stdout.readline())["verdict"] == "AC"
            write("mine/new", LAYERNORM.replace("var()", "var(ddof=1)")).replace("mine/helpers.py")
            assert json.loads(process.stdout.readline())["diagnosis"]["id"] == "sample-variance"
        finally:
            process.send_signal(signal.SIGINT)
