"""Finding the faulty line, in real confined processes."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from commands import judge as command
from commands import judge_json, write
from diagnosis.learners import package, source, task
from mljudge.diagnosis.locate.code import Code, Edit
from mljudge.diagnosis.locate.findings import changed_lines, one_line_fix
from mljudge.diagnosis.locate.lab import Lab
from mljudge.diagnosis.locate.probes import Probe, probes_from
from mljudge.diagnosis.locate.wording import _named_shape
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.judging.locating import located
from mljudge.runner import Program
from mljudge.runner.turns import AT_ONCE, Turns
from mljudge.submissions.files import source_of
from mljudge.submissions.submission import Submission
from mljudge.views.terminal import location_text

ADAM = """import numpy as np

def solve(lr, beta1, beta2, eps, w, g):
    first = np.zeros_like(w)
    second = np.zeros_like(w)
    rows = []
    for t, grad in enumerate(g, 1):
        first = beta1 * first + (1 - beta1) * grad
        second = beta2 * second + (1 - beta2) * grad**2
        top = first / (1 - beta1**t)
        bottom = np.sqrt(second / (1 - beta2**t))
        w = w - lr * top / (bottom + eps)
        rows.append(w)
    return rows
"""
ATTENTION = """import numpy as np

def project(tokens, matrix):
    return tokens @ matrix

def solve(x, context, wq, wk, wv):
    q = project(x, wq)
    k = project(context, wk)
    v = project(context, wv)
    scores = q @ k.T / np.sqrt(k.shape[1])
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True) @ v
"""
LOOPS = """x = [float(word) for word in open(0).read().split()]
total = i = 0
while i < len(x):
    total += x[i]
    i += 1
mean = total / len(x)
squares = 0.0
for v in x:
    squares += (v - mean) ** 2
print(*["%.4f" % ((v - mean) / (squares / len(x) + 1e-5) ** 0.5) for v in x])
"""
MERGES = """def solve(steps: int, text: str):
    tokens, merges = list(text), []
    for _ in range(steps):
        pairs = list(zip(tokens, tokens[1:]))
        best = max(pairs, key=pairs.count, default=None)
        if pairs.count(best) < 2:
            break
        merges.append(best)
        at = 0
        while at < len(tokens):
            if tuple(tokens[at : at + 2]) == best:
                tokens[at : at + 2] = [best[0] + best[1]]
            at += 1
    return merges, tokens
"""


def few(slug):
    """The task on a few of its tests, since each proof runs them all."""
    whole = task(slug)
    return whole._replace(tests=whole.tests[:8])


def longest(problem):
    return max(problem.tests, key=lambda test: len(test.input().split()))


def location(slug, code, *edits, name="main.py", on=None, **options):
    for old, new in zip(edits[::2], edits[1::2]):
        assert code.count(old) == 1
        code = code.replace(old, new)
    problem, handed_in = on or few(slug), source_of(name, code.encode())
    report = judge(problem, handed_in, stop=Stop.AT_FAILURE)
    assert report.verdict != "AC"
    return located(problem, handed_in, report, **options).location


@pytest.mark.parametrize(
    ("slug", "code", "old", "new"),
    [
        ("adam", ADAM, "lr * top", "lr * first"),
        ("adam", ADAM, "(bottom + eps)", "bottom + eps"),
        ("adam", ADAM, "enumerate(g, 1)", "enumerate(g, 0)"),
        ("cross-attention", ATTENTION, "sum(axis=1", "sum(axis=0"),
        ("layernorm", LOOPS, "squares +=", "squares ="),
        ("layernorm", LOOPS, "i += 1", "i -= 1"),
        ("bpe-train", MERGES, "best[0] + best[1]", "best[1] + best[0]"),
    ],
    ids=["variable", "bracket", "start", "axis", "assignment", "crash", "text"],
)
def test_slip_is_proven_and_its_fix_is_the_right_line(slug, code, old, new):
    found = location(slug, code, old, new)
    number = code[: code.index(old)].count("\n") + 1
    right = code.split("\n")[number - 1]
    assert (found.lines, found.fix, found.code) == ((number,), right, (right.replace(old, new),))
    assert found.message.endswith("Proven: one small change on this line passes every test.")


def test_evidence_names_the_statements_values_and_the_fix_is_shown_only_on_request():
    problem, wrong = few("adam"), source(ADAM.replace("lr * top", "lr * first"))
    report = located(problem, wrong, judge(problem, wrong))
    assert "Your m, v, m_hat and v_hat are right so far." in report.location.message
    assert "matches is the first w." in report.location.message
    assert "lr * top" not in location_text(report)
    assert "lr * top" in location_text(report, fix=True)


def test_command_gives_the_verdict_first_and_the_fix_in_json(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("wrong.py", LOOPS.replace("squares +=", "squares ="))
    text = command("run", "wrong.py", "-p", "layernorm").stdout
    assert text.index("WA Wrong answer") < text.index("Line 9:")
    assert "squares +=" not in text
    assert "Line 9" not in command("run", "wrong.py", "-p", "layernorm", "--no-locate").stdout
    found = judge_json("stress", "wrong.py", "-p", "layernorm")["location"]
    assert (found["lines"], found["fix"]) == ([9], "    squares += (v - mean) ** 2")


def test_shape_error_is_told_in_the_problems_sizes():
    message = location("cross-attention", ATTENTION, "q @ k.T", "q @ k[:, 1:].T").message
    assert "raises ValueError" in message
    assert "`q` has the shape (n" in message


def test_width_of_a_head_is_not_taken_for_the_number_of_heads():
    (test,) = task("multi-head-attention", ["3 4 2" + " 1" * 76]).tests
    probe = Probe(package("multi-head-attention"), test)
    assert _named_shape(probe, (3, 2)) == "(n, heads or d / heads) = (3, 2)"


def test_misplaced_statement_is_given_with_no_one_line_fix():
    old, new = "squares = 0.0\nfor v in x:\n", "for v in x:\n    squares = 0.0\n"
    found = location("layernorm", LOOPS, old, new)
    assert {7, 8} <= set(found.lines)
    assert found.fix is None


@pytest.mark.slow
def test_loop_that_never_ends_is_located():
    problem = few("layernorm")
    problem = problem._replace(limits=problem.limits._replace(cpu_seconds=0.2))
    found = location("layernorm", LOOPS, "    i += 1", "i += 1", on=problem)
    assert found.lines == (5,)
    assert "does not finish" in found.message


@pytest.mark.slow
def test_two_faults_are_both_proven():
    found = location("adam", ADAM, "(1 - beta2) * grad", "(1 - beta1) * grad", "w - lr", "w + lr")
    assert found.lines == (9, 12)
    assert "two small changes" in found.message


@pytest.mark.slow
def test_fault_beyond_small_edits_is_likely_and_a_right_helper_is_not_blamed():
    found = location(
        "cross-attention", ATTENTION, "context, wv)", "context, np.sin(wv * 3 + 7) / 9 + 1)"
    )
    assert 9 in found.lines
    assert 4 not in found.lines


@pytest.mark.slow
def test_edit_that_passes_only_the_small_inputs_is_not_called_proven():
    whole = task("layernorm")
    problem = whole._replace(tests=[*whole.tests[:3], longest(whole)])
    spoiled = LOOPS + "print(*range(len(x) // 50 + len(x) // 60))\n" * 2
    found = location("layernorm", spoiled, "squares +=", "squares =", on=problem)
    assert 9 in found.lines
    assert "one small change" not in found.message


def test_notebook_is_located_by_cell():
    cells = ["import numpy as np", "x = 1", ADAM.partition("\n\n")[2].replace("w - lr", "w + lr")]
    notebook = {"cells": [{"cell_type": "code", "source": text} for text in cells], "nbformat": 4}
    found = location("adam", json.dumps(notebook), name="work.ipynb")
    assert (found.cells, found.lines) == ((3,), (10,))


def test_windows_line_ends_tabs_and_wide_characters_change_nothing():
    code = "\ufeff" + LOOPS.replace("mean", "μ").replace("    ", "\t").replace("\n", "\r\n")
    found = location("layernorm", code, "(v - μ) ** 2", "(v - μ) * 2")
    assert (found.lines, found.fix) == ((9,), "\tsquares += (v - μ) ** 2")


def test_secret_tests_are_never_run_and_every_run_has_a_shown_turn(monkeypatch):
    whole, turns, held, fed = few("layernorm"), [], [], []
    secret = whole._replace(tests=whole.tests[4:], public=lambda: whole.tests[:4])
    wrong = source(LOOPS.replace("squares +=", "squares ="))
    report = judge(secret, wrong)

    class Watched(Turns):
        @contextmanager
        def taking(self, secret):
            turns.append(secret)
            try:
                yield
            finally:
                turns.pop()

    def run_all(program, inputs, run_all=Program.run_all):
        held.append(list(turns))
        fed.extend(
            inputs := [one if isinstance(one, bytes) else Path(one).read_bytes() for one in inputs]
        )
        return run_all(program, inputs)

    monkeypatch.setattr(Program, "run_all", run_all)
    found = located(secret, wrong, report, turns=Watched()).location
    assert found.message.endswith("passes every test that is not secret.")
    assert held == [[False]] * len(held)
    assert any(whole.tests[3].input() in data for data in fed)
    assert not any(test.input() in data for test in secret.tests for data in fed)


def test_program_that_fails_only_secret_tests_gets_no_location():
    whole = task("layernorm")
    secret = whole._replace(tests=[longest(whole)], public=lambda: whole.tests[:1])
    assert location("layernorm", LOOPS + "assert len(x) < 50\n", on=secret) is None


def test_program_that_forges_its_trace_gets_no_location():
    forged = "import os\nfor fd in range(3, 9):\n    try: os.write(fd, b'{\"steps\": 5}\\n[\\n')\n"
    assert location("layernorm", forged + "    except OSError: pass\n") is None


def test_unconfined_program_that_may_touch_files_is_not_edited():
    wrong = "squares +=", "squares ="
    assert location("layernorm", "import os\n" + LOOPS, *wrong, sandbox=False) is None


def test_edits_that_loop_exit_or_take_memory_cost_only_themselves():
    problem, code = task("layernorm"), Code("pass\nprint(7)\n")
    probe = probes_from(problem.package, problem.tests[:1])[0][0]
    texts = ["while 1: pass", "for _ in range(10**9): pass", "bytearray(2 << 30)"]
    texts += ["import os; os._exit(0)", "print(6)"]
    with Lab(problem.package, Submission(source(code.text)), AT_ONCE) as lab:
        outputs = lab.outputs(code, [(Edit(0, 4, text), probe) for text in texts])
    assert outputs == [None, None, None, None, b"6\n7\n"]


def test_fix_loses_only_the_brackets_that_it_does_not_need():
    code = Code("y = a * b + (c)\nz = 1\n")
    assert one_line_fix(code, "y = ((a + 1) * (b)) + (c)\nz = 1\n") == "y = (a + 1) * b + (c)"
    assert one_line_fix(code, "y = a\nz = 2\n") is None
    assert changed_lines(code, Edit(20, 21, "2")) == [2]
