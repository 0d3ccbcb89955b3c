import subprocess
import sys

import nbclient
import nbformat
import numpy as np
import pytest

import mljudge
from commands import judge, judge_json, write
from submissions.handins import FORMULA, LAYERNORM


def right(x):
    return (x - x.mean()) / np.sqrt(x.var() + 1e-5)


def wrong(x):
    print("mean", x.mean())
    return (x - x.mean()) / np.sqrt(x.var(ddof=1) + 1e-5)


def test_report_is_true_only_if_accepted(capsys):
    assert mljudge.check(right, "layernorm").score == 100
    report = mljudge.check(wrong, "layernorm", quiet=True)
    assert not report
    assert (report.verdict, report.diagnosis.id) == ("WA", "sample-variance")
    assert "mean 2.0" in str(report)
    assert "<svg" in report._repr_html_()
    said = capsys.readouterr().out
    assert "AC Accepted" in said
    assert "mean" not in said


def test_crash_shows_only_the_callers_frames():
    report = mljudge.check(lambda x: np.reshape(x, (11, 13)), "layernorm")
    said = report.first_failure.execution.stderr.decode()
    assert report.verdict == "RE"
    assert said.count("  File ") == said.count(__file__) > 0


def test_function_may_name_its_problem():
    def cosine_schedule():
        pass

    assert mljudge.check(cosine_schedule, quiet=True).problem == "cosine-schedule"


def test_calling_the_function_by_mistake_is_explained():
    with pytest.raises(TypeError, match="the function itself"):
        mljudge.check("layernorm", right)


def test_statement_is_text_outside_a_notebook(capsys):
    mljudge.show("adam")
    assert "β₁" in capsys.readouterr().out


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True).stdout


def test_importing_loads_nothing_else():
    code = "import sys; a = set(sys.modules); import mljudge; print(set(sys.modules) - a)"
    assert python("-c", code) == "{'mljudge'}\n"


def test_check_needs_nothing_of_unix():
    blocked = "import sys\nsys.modules.update(dict.fromkeys(['fcntl', 'resource', 'pwd']))\n"
    code = f"{LAYERNORM}{blocked}import mljudge\nmljudge.check(lambda x: x)"
    assert "WA Wrong answer" in python("-c", code)


def test_failed_assertion_shows_the_report():
    code = LAYERNORM.replace("var()", "var(ddof=1)")
    write("test_it.py", f"import mljudge\n{code}def test():\n    assert mljudge.check(solve)")
    said = python("-m", "pytest", "-q", "-p", "no:cacheprovider", "test_it.py")
    assert "1 failed" in said
    assert "Why: Your output matches dividing by n" in said


def test_starter_notebook_runs_in_jupyter_and_is_judged(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    assert judge("start", "layernorm", "-o", "mine.ipynb").returncode == 0
    book = nbformat.read("mine.ipynb", 4)
    nbformat.validate(book)
    _, statement, function, check = book.cells
    assert r"\sigma^2" in statement.source
    blank = 'raise NotImplementedError("fill in solve")'
    filled = function.source.replace(blank, f"return {FORMULA}")
    function.source = filled.replace("var()", "var(ddof=1)")
    more = filled, "report = mljudge.check(solve, quiet=True)", "report", "mljudge.show('adam')"
    crashing = "mljudge.check(lambda x: 1 / 0)"
    book.cells += map(nbformat.v4.new_code_cell, (crashing, *more))
    nbclient.NotebookClient(book, timeout=120).execute()

    (rejected,), (accepted,), (shown,) = (cell.outputs for cell in (check, *book.cells[-2:]))
    assert "dividing by n−1" in rejected.data["text/html"]
    assert "ddof=1" in rejected.data["text/html"]  # The faulty line.
    assert "<svg" in rejected.data["text/html"]
    assert "Cell 4, line 1, in <lambda>" in book.cells[4].outputs[0].data["text/plain"]
    assert "Accepted" in accepted.data["text/html"]
    assert "<math" in shown.data["text/html"]
    nbformat.write(book, "mine.ipynb")
    assert judge_json("run", "mine.ipynb")["verdict"] == "AC"
