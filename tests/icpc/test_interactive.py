import pytest

from mljudge.judging import judge
from mljudge.languages import LANGUAGES
from mljudge.packages.loading import open_task
from mljudge.results import Verdict
from mljudge.runner import Source
from mljudge.views.html_report import report_html
from mljudge.views.json_report import report_from_json, report_json
from mljudge.views.terminal import report_text
from mljudge_tools.authoring.validation import Effort, validate

# It asks for the double of the test's number, and then of that.
ASKER = """import sys
number = int(open(sys.argv[1]).read())
for _ in range(2):
    print(number, flush=True)
    number *= 2
    if sys.stdin.readline().strip() != str(number):
        open(sys.argv[3] + 'teammessage.txt', 'w').write('not the double')
        sys.exit(43)
sys.exit(42)
"""
RIGHT = "for _ in range(2): print(2 * int(input()), flush=True)\n"
FLOOD = "while True: print('9' * 50_000, end='')"
SPIN = "while True: pass"


def interactive(validator=ASKER, seconds=5, limits=""):
    return {
        "problem.yaml": f"validation: custom interactive\nlimits: {{output: 1, {limits}}}",
        ".timelimit": str(seconds),
        "output_validators/ask.py": validator,
        "data/secret/a.ans": None,
        "data/secret/b.in": None,
        "data/secret/b.ans": None,
        "submissions/accepted/double.py": RIGHT,
    }


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (RIGHT, "AC"),
        (RIGHT + "import sys; sys.stdin.read(); print('more')", "AC"),
        ("pass", "WA"),
        ("1 / 0", "RE"),
        (RIGHT + "1 / 0", "RE"),
        ("print(0, flush=True); input(); input()", "WA"),
        ("print(0, flush=True); 1 / 0", "WA"),
        ("print(0, flush=True)\n" + SPIN, "WA"),
        ("while True: print(0)", "WA"),
        (FLOOD, "OLE"),
        (RIGHT + FLOOD, "OLE"),
    ],
)
def test_verdict_whichever_side_stops_first(folder, run, sandbox, code, verdict):
    report = run(folder(interactive()), code, sandbox=sandbox)
    assert {result.verdict for result in report.tests} == {verdict}


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import sys\nfor line in sys.stdin: print(2 * int(line))", "flush"),
        (RIGHT + SPIN, "CPU time"),
        ("import time; time.sleep(20)", "still waiting"),
    ],
)
def test_program_that_stalls_is_too_slow(folder, run, sandbox, code, message):
    failure = run(folder(interactive(seconds=0.25)), code, sandbox=sandbox).first_failure
    assert failure.verdict == Verdict.TLE
    assert message in failure.message


@pytest.mark.parametrize("pause", ["time.sleep(0.5)", "while time.process_time() < 0.5: pass"])
def test_slow_validator_costs_the_program_nothing(folder, run, pause):
    files = interactive(f"import time\n{pause}\n{ASKER}", seconds=0.1)
    assert run(folder(files), RIGHT).verdict == Verdict.AC


@pytest.mark.parametrize(
    ("validator", "limits", "complaint"),
    [
        ("1 / 0", "", "ZeroDivisionError"),
        ("while True: print(1)", "validation_output: 1", "broke its output limit"),
        ("import time; time.sleep(20)", "validation_time: 0.2", "broke its wall limit"),
        (SPIN, "validation_time: 0.2", "broke its cpu limit"),
    ],
)
def test_validator_that_fails_is_a_judge_error(folder, run, validator, limits, complaint):
    report = run(folder(interactive(validator, limits=limits)), RIGHT)
    assert report.verdict == Verdict.JE
    assert complaint in report.message


@pytest.mark.parametrize("sandbox", [True, False])
def test_side_that_closes_its_output_ends_the_others_input(folder, run, sandbox):
    validator = "import os; print(1, flush=True); os.close(1); exit(42 if input() == '1' else 43)"
    code = "import sys; print(sys.stdin.read())"
    assert run(folder(interactive(validator)), code, sandbox=sandbox).verdict == Verdict.AC
    validator = "import sys; print(sys.stdin.read(), flush=True); exit(42)"
    code = "import os; print(1, flush=True); os.close(1); assert input() == '1'"
    assert run(folder(interactive(validator)), code, sandbox=sandbox).verdict == Verdict.AC


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize(
    ("ending", "verdict"),
    [
        (RIGHT + "import sys; sys.stdin.read(); print('more')", "AC"),
        ("pass", "WA"),
        ("1 / 0", "RE"),
        ("print(0, flush=True); input(); input()", "WA"),
        ("input(); input()", "TLE"),
        (RIGHT + FLOOD, "OLE"),
    ],
)
def test_verdict_after_many_turns(folder, run, monkeypatch, sandbox, ending, verdict):
    monkeypatch.setattr("mljudge.runner.conversation.MAX_CARRIED_TURNS", 4)
    validator = "for n in range(9): print(n, flush=True); input()\n" + ASKER
    code = "for _ in range(9): print(input(), flush=True)\n" + ending
    package = folder(interactive(validator, seconds=0.25 if verdict == "TLE" else 5))
    result = run(package, code, sandbox=sandbox).tests[0]
    assert result.verdict == verdict
    assert result.execution.conversation.endswith(b"too long to record\n")


def test_validator_that_would_trip_over_a_crash_is_not_blamed(folder, run):
    assert run(folder(interactive("input(); exit(42)")), "1 / 0").verdict == Verdict.RE


def test_validator_may_hand_out_a_large_test_that_nobody_reads(folder, run):
    validator = "import sys; print(open(sys.argv[1]).read()); exit(43)"
    files = interactive(validator, limits="validation_output: 1")
    assert run(folder(files | {"data/sample/1.in": "1 " * 2_000_000}), "pass").verdict == Verdict.WA


def test_neither_side_can_read_the_package(folder, run, tmp_path):
    secret = str(tmp_path / "double/data/secret/a.in")
    report = run(folder(interactive()), f"open({secret!r})")
    assert b"PermissionError" in report.first_failure.execution.stderr
    assert "PermissionError" in run(folder(interactive(f"open({secret!r})")), RIGHT).message


def test_failure_shows_the_conversation_and_not_the_test(folder, run):
    files = interactive() | {"data/sample/1.ans": "hidden\n"}
    report = run(folder(files), "print(2 * int(input()), flush=True); print('<b>', input())")
    assert report.first_failure.execution.conversation == b"< 1\n> 2\n< 2\n> <b> 2\n"
    assert report.first_failure.message == "not the double"
    plain = report_json(report, lambda _: True)
    shown = report_text(report), report_html(report_from_json(plain))
    assert "> <b> 2" in shown[0]
    assert "&gt; &lt;b&gt; 2" in shown[1]
    assert "hidden" not in f"{plain}{shown}"


def test_own_input_stands_in_for_the_validator(folder):
    source = Source("solution.py", RIGHT.encode(), LANGUAGES["python"])
    with open_task(str(folder(interactive()))) as task:
        test = task.tests[0]._replace(name="yours", input_data=b"4\n5\n")
        assert judge(task.unchecked(test), source).tests[0].execution.stdout == b"8\n10\n"


def test_validate_derives_a_limit_from_conversations(folder):
    files = interactive() | {".timelimit": None, "submissions/wrong_answer/quiet.py": ""}
    assert validate(str(folder(files)), Effort()).works


# The first pass encodes the number and the second decodes it. The answer waits in the feedback.
TWO_PASSES = """import os, sys
given, _, feedback = sys.argv[1:]
if INTERACTIVE: print(open(given).read().strip(), flush=True)
said = input()
if os.path.exists(feedback + 'kept'):
    sys.exit(42 if said == open(feedback + 'kept').read().strip() else 43)
open(feedback + 'kept', 'w').write(open(given).read())
open(feedback + 'nextpass.in', 'w').write(said + ' ' * PADDING + '\\n')
sys.exit(42)
"""
NEGATE = "print(-int(input()))"


def multi_pass(kind="multi-pass", validator=TWO_PASSES, padding=0):
    settings = f"INTERACTIVE, PADDING = {'interactive' in kind}, {padding}\n"
    return {
        "problem.yaml": f"problem_format_version: 2025-09\ntype: [{kind}]",
        "output_validator/passes.py": settings + validator,
    }


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize("kind", ["multi-pass", "multi-pass, interactive"])
def test_each_pass_gets_what_the_validator_made_of_the_last(folder, run, kind, sandbox):
    package = folder(multi_pass(kind))
    assert run(package, NEGATE, sandbox=sandbox).verdict == Verdict.AC
    failure = run(package, "print(int(input()) + 1)", sandbox=sandbox).first_failure
    assert failure.verdict == Verdict.WA
    assert failure.execution.conversation == b"< 1\n> 2\n---\n< 2\n> 3\n"
    crash = "number = int(input()); assert number > 0; print(-number)"
    assert run(package, crash, sandbox=sandbox).verdict == Verdict.RE


def test_next_pass_may_be_large(folder, run):
    assert run(folder(multi_pass(padding=2_000_000)), NEGATE).verdict == Verdict.AC


def test_too_many_passes_are_a_judge_error(folder, run):
    endless = "import sys; open(sys.argv[3] + 'nextpass.in', 'w').write('1'); exit(42)"
    report = run(folder(multi_pass(validator=endless)), NEGATE)
    assert report.verdict == Verdict.JE
    assert "no verdict in 2 passes" in report.message
