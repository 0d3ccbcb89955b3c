import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest

from commands import JUDGE, RIGHT, ROOT, SAMPLE_VARIANCE, judge, judge_json, write

STYLES = {
    "numpy": (ROOT / "examples/with_numpy.py").read_text(),
    "round": RIGHT.replace(
        'f"{(value - mean) / math.sqrt(variance + 1e-5):.4f}"',
        "round((value - mean) * (variance + 1e-5) ** -0.5, 4)",
    ),
    "welford": """
import sys
x = list(map(float, sys.stdin.read().split()))
mean = m2 = 0.0
for k, v in enumerate(x, 1):
    d = v - mean
    mean += d / k
    m2 += d * (v - mean)
for v in x:
    print("%.4f" % ((v - mean) / (m2 / len(x) + 1e-5) ** 0.5))
""",
    "windows": "\ufeff# -*- coding: utf-8 -*-\r\n" + RIGHT.replace("\n", "\r\n"),
}
UNLISTED = {
    "clipped": (
        "{(value - mean) / math.sqrt(variance + 1e-5):",
        "{max(-9, (value - mean) / math.sqrt(variance + 1e-5)):",
    ),
    "rounded mean": ("sum(x) / len(x)", "round(sum(x) / len(x), 6)"),
    "rounded variance": ("variance + 1e-5", "round(variance, 8) + 1e-5"),
    "epsilon only at zero": ("variance + 1e-5", "variance or 1e-5"),
    "nearly the epsilon": ("1e-5", "1.001e-5"),
    "duplicates dropped": ("sum(x) / len(x)", "sum(set(x)) / len(set(x))"),
    "line cut": ("input()", "input()[:2048]"),
    "tiny variance as zero": ("variance + 1e-5", "variance + 1e-5 + 1e9 * (variance < 1e-12)"),
    "sorted": ("\nmean =", "\nx.sort()\nmean ="),
    "rounded twice": (
        "{(value - mean) / math.sqrt(variance + 1e-5):",
        "{round((value - mean) / math.sqrt(variance + 1e-5), 5):",
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_right_program_is_accepted(style):
    done = judge("run", write("s.py", STYLES[style]))
    assert done.returncode == 0, done.stdout
    assert "score 100/100" in done.stdout


@pytest.mark.parametrize("name", UNLISTED)
def test_unlisted_mistake_is_rejected(name):
    old, new = UNLISTED[name]
    assert old in RIGHT
    assert judge_json("run", write("s.py", RIGHT.replace(old, new)))["verdict"] in ("WA", "RE")


def test_wrong_answer_shows_the_first_failure_and_why():
    done = judge("run", write("s.py", SAMPLE_VARIANCE))
    assert done.returncode == 1
    for part in "y[0]: got -1.0000, expected -1.2247 (2 of 3", "1.0 2.0 3.0", "n−1":
        assert part in done.stdout
    assert "\x1b" not in done.stdout


def test_report_is_the_same_for_any_number_of_jobs():
    path = write("s.py", RIGHT + "if len(x) == 1: exit(4)\nif len(x) == 64: print(1)\n")
    reports = [judge_json("run", "--no-locate", path, "-j", jobs) for jobs in (1, 7)]
    first, second = ([(test["name"], test["verdict"]) for test in r["tests"]] for r in reports)
    assert first == second
    assert [report["verdict"] for report in reports] == ["WA", "WA"]
    assert {"cpu_seconds", "wall_seconds", "memory_bytes", "message"} < reports[0]["tests"][
        0
    ].keys()


def test_endless_loop_is_run_once():
    report = judge_json("run", "--no-locate", write("s.py", "while True: pass"))
    assert (report["verdict"], len(report["tests"])) == ("TLE", 1)


def test_keep_going_scores_the_groups_after_a_broken_limit():
    path = write("s.py", RIGHT + "while x == [0]: print('x' * 99999)")
    assert judge_json("run", "--no-locate", path)["score"] == 30
    assert judge_json("run", "--no-locate", path, "--keep-going")["score"] == 60


def test_crash_shows_the_submissions_traceback():
    done = judge("run", write("s.py", "x = 1\nx / 0\n"))
    assert "line 2" in done.stdout
    assert "ZeroDivisionError" in done.stdout


def test_syntax_error_is_a_compile_error():
    assert judge_json("run", write("s.py", "def ("))["verdict"] == "CE"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["gone.py"], "gone.py"), (["s.py", "-p", "layrnorm"], "Did you mean 'layernorm'?")],
)
def test_wrong_call_exits_with_2(arguments, complaint):
    write("s.py", RIGHT)
    done = judge("run", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


def test_hostile_output_stays_text_in_terminal_and_page():
    code = r"import os; os.write(1, b'\x1b[2J<script>\xff 1 2'); os.write(2, b'<b>\x07')"
    done = judge("run", write("<i>.py", code), "--report", "r.html")
    page = Path("r.html").read_text()
    assert r"\x1b[2J<script>\xff" in done.stdout
    assert "<svg" in page
    for raw in "<script>", "<i>.py", "<b>\\", "\x1b", "\x07":
        assert raw not in page


def test_report_replaces_an_earlier_report_but_nothing_else():
    path = write("s.py", RIGHT)
    assert [judge("run", path, "--report", "r.html").returncode for _ in range(2)] == [0, 0]
    assert judge("run", path, "--report", path).returncode == 2
    assert path.read_text() == RIGHT


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_terminal_is_coloured_unless_no_color_is_set(no_color, coloured):
    ours, theirs = pty.openpty()
    command = [*JUDGE, "check", write("in", "1"), write("out", "0")]
    subprocess.run(command, stdout=theirs, env=os.environ | {"NO_COLOR": no_color}, check=True)
    assert (b"\x1b[" in os.read(ours, 999)) == coloured


def test_watch_judges_each_save():
    path = write("s.py", SAMPLE_VARIANCE)
    with subprocess.Popen(
        [*JUDGE, "run", path, "--watch", "--json"], stdout=subprocess.PIPE
    ) as run:
        try:
            assert b'"verdict": "WA"' in run.stdout.readline()[:60]
            write("new.py", RIGHT).replace(path)
            assert b'"verdict": "AC"' in run.stdout.readline()[:60]
        finally:
            run.send_signal(signal.SIGTERM)


def test_completion_offers_problem_names():
    words = {"_JUDGE_COMPLETE": "bash_complete", "COMP_WORDS": "judge run s.py -p lay"}
    assert "layernorm" in judge(env=os.environ | words | {"COMP_CWORD": "4"}).stdout


def test_accepted_run_imports_nothing_heavy():
    done = subprocess.run(
        [JUDGE[0], "-X", "importtime", *JUDGE[1:], "run", write("s.py", RIGHT)],
        capture_output=True,
        text=True,
        check=True,
    )
    modules = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in modules
    assert not modules & {"numpy", "hypothesis", "yaml", "rich", "django", "mljudge.diagnosis"}


def test_starter_for_another_problem_needs_its_problem_named():
    judge("start", "adam", "--out", "s.py")
    assert "add -p adam" in judge("run", "--no-locate", "s.py").stderr
    assert judge_json("run", "--no-locate", "s.py", "-p", "adam")["verdict"] == "RE"


def test_report_plots_errors_too_small_to_see_apart():
    judge("run", write("s.py", RIGHT.replace("1e-5", "1e-3")), "--report", "r.html")
    assert "as differences" in Path("r.html").read_text()


def test_rows_that_all_alias_the_last_get_a_hint():
    code = judge("show", "adam", "--program", "solution").stdout.replace("w = w -", "w -=")
    report = judge_json("run", "--no-locate", write("s.py", code), "-p", "adam")
    assert any("Copy an array" in line for line in report["observations"])


def test_failing_only_the_sample_is_no_full_marks():
    code = RIGHT + "\nif x == [1, 2, 3]:\n    print(0)\n"
    report = judge_json("run", write("a.py", code), "--no-locate")
    assert (report["verdict"], report["score"]) == ("WA", 70)
