import subprocess
import sys

import pytest

from mljudge_tools.authoring.validation import Effort, validate

NEW = "problem_format_version: 2025-09\nname: Double\n"
SHORT = {".timelimit": "0.25"}
DOUBLE = "print(2 * int(input()))"


def on(**actions):
    """A right program, but for what it does first on tests a and b."""
    numbers = {"a": 2, "b": 3}
    lines = [f"if number == {numbers[test]}: {action}" for test, action in actions.items()]
    return "\n".join(["import time", "number = int(input())", *lines, "print(2 * number)"])


def checks(package):
    return validate(str(package), Effort()).checks


def faults(package):
    return [fault for check in checks(package) for fault in check.faults]


def test_submissions_filed_rightly_are_sound(folder):
    files = {
        "problem.yaml": "limits: {memory: 64, output: 1}",
        "submissions/accepted/parts/main.py": "import double",
        "submissions/accepted/parts/double.py": DOUBLE,
        "submissions/wrong_answer/off.py": on(b="number += 1"),
        "submissions/wrong_answer/flood.py": on(b="print('x' * 3_000_000)"),
        "submissions/time_limit_exceeded/wrong_first.py": on(a="number = 0", b="time.sleep(9)"),
        "submissions/run_time_error/crash.py": on(b="1 / 0"),
        "submissions/run_time_error/memory.py": on(b="bytearray(1 << 30)"),
    }
    validation = validate(str(folder(files | SHORT)), Effort())
    assert [check for check in validation.checks if check.faults or check.skipped] == []
    assert len(validation.catches) == 5


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"submissions/accepted/x.py": on(b="number = 0")}, "accepted/x.py gets WA on secret/b"),
        ({"submissions/accepted/x.py": "def"}, "accepted/x.py does not compile"),
        ({"submissions/wrong_answer/x.py": DOUBLE}, "x.py should get WA or OLE, but gets AC"),
        ({"submissions/wrong_answer/x.py": on(a="1 / 0")}, "x.py gets RE on secret/a"),
        ({"submissions/time_limit_exceeded/x.py": DOUBLE}, "x.py should get TLE, but gets AC"),
        ({"submissions/accepted/double.py": None}, "submissions/accepted: there is no solution"),
        ({"data/secret/a.in": "+2\n"}, "digits.py rejects data/secret/a.in: exit status 43"),
        ({"input_validators/digits.py": None}, "input_validators: there is no validator"),
        ({"problem_statement/problem.en.tex": None}, "problem_statement: there is no"),
        ({"data/invalid_input/x.in": "5\n"}, "invalid_input/x.in: no validator that ran rejects"),
        ({"data/sample/1.out": "3\n"}, "data/sample/1.out is rejected"),
        ({"output_validator/yes.py": "exit(42)"}, "junk is accepted"),
        (
            {f"data/invalid_output/x.{suffix}": "0\n" for suffix in ("in", "ans", "out")},
            "data/invalid_output/x.out is accepted",
        ),
        (
            {"submissions/submissions.yaml": "accepted: {permitted: [OK]}"},
            "submissions.yaml: accepted: permitted: expected a list of",
        ),
        (
            {"submissions/submissions.yaml": f"'{'{a,b}' * 12}': {{}}"},
            "the pattern is too large",
        ),
    ],
)
def test_one_broken_thing_draws_one_complaint(folder, files, complaint):
    (fault,) = faults(folder(files))
    assert complaint in fault


def test_crashing_validator_makes_the_package_unsound(folder):
    assert "output_validator failed on" in faults(folder({"output_validator/x.py": "1 / 0"}))[0]


@pytest.mark.parametrize(("problem", "count"), [("", 0), (NEW, 1)])
def test_only_the_new_format_minds_a_crash_after_a_wrong_answer(folder, problem, count):
    files = {
        "problem.yaml": problem,
        "submissions/wrong_answer/x.py": on(a="number = 0", b="1 / 0"),
    }
    assert len(faults(folder(files))) == count


@pytest.mark.parametrize(
    ("grammar", "count", "complaint"),
    [
        ("INT(1, 9) NEWLINE", 0, ""),
        ("INT(1, 2) NEWLINE", 1, "rejects data/secret/b.in"),
        ("INT(", 3, "rejects"),
    ],
)
def test_checktestdata_validates_inputs(folder, grammar, count, complaint):
    found = faults(folder({"input_validators/format.ctd": grammar}))
    assert [complaint in fault for fault in found] == [True] * count


def test_what_cannot_run_is_skipped_by_name(folder):
    files = {
        "input_validators/format.viva": "<x>",
        "submissions/accepted/a.hs": "",
        "submissions/accepted/b.py": "#!/usr/bin/env python2\n",
        "submissions/accepted/c.py": "print 2 * input()\n",
        "submissions/accepted/c2.py": "print(2 * int(raw_input()))\n",
        "submissions/accepted/c3.py": "raw_input = input\nprint(2 * int(raw_input()))\n",
        "submissions/accepted/d.rb": "",
        "submissions/drafts/d.py": "",
    }
    found = checks(folder(files))
    assert not any(check.faults for check in found)
    assert "\n".join(check.note for check in found if check.skipped).splitlines() == [
        "input_validators/format.viva: VIVA is not supported",
        "accepted/a.hs: Haskell is not supported",
        "accepted/b.py: Python 2 is not supported",
        "accepted/c.py: Python 2 is not supported",
        "accepted/c2.py: Python 2 is not supported",
        "accepted/d.rb: .rb is not supported",
        "drafts/d.py: no verdict is expected of its folder",
    ]


@pytest.mark.parametrize("arguments", ["[2]", "{bound: [2]}"])
def test_input_validators_get_their_arguments(folder, arguments):
    files = {
        "problem.yaml": NEW,
        "data/secret/test_group.yaml": f"input_validator_args: {arguments}",
        "input_validators/bound.py": "import sys; exit(42 + (input() > (sys.argv + ['9'])[1]))",
    }
    assert faults(folder(files)) == [
        "input_validators/bound.py rejects data/secret/b.in: exit status 43"
    ]


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        ("secret/b: {required: [WA], message: got 0}", None),
        ("secret/b: {permitted: [AC]}", "gets WA on secret/b"),
        ("'{sample,secret/a}': {required: [WA]}", "but gets MLE"),
        ("secret/c*: {permitted: [AC]}", "matches no test"),
        ("message: got 9", "never draws the message 'got 9'"),
    ],
)
def test_rules_hold_on_tests_after_a_broken_limit(folder, rule, complaint):
    files = {
        "problem.yaml": NEW + "limits: {memory: 64}",
        "submissions/mixed/x.txt": on(a="bytearray(1 << 30)", b="number = 0"),
        "submissions/submissions.yaml": f"mixed/*.{{txt,text}}:\n  language: python3\n  {rule}",
    }
    found = faults(folder(files))
    assert [complaint in fault for fault in found] == ([True] if complaint else [])


def test_new_format_needs_its_time_margins(folder):
    files = {
        "problem.yaml": NEW + "limits: {time_multipliers: {time_limit_to_tle: 50}}",
        "submissions/time_limit_exceeded/x.py": on(b="time.sleep(1.5)"),
    }
    assert faults(folder(files | SHORT)) == [
        "time_limit_exceeded/x.py is too slow, but not by a factor of 50"
    ]


def test_commands_take_a_zip(zipped, tmp_path):
    def judge(*words):
        command = [sys.executable, "-m", "mljudge_tools", *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True)

    (tmp_path / "double.py").write_text(DOUBLE)
    assert judge("run", tmp_path / "double.py", "-p", zipped()).returncode == 0
    assert "double is sound" in judge("validate", zipped()).stdout
    refused = judge("validate", zipped({"problem.yaml": "type: submit-answer"}))
    assert refused.returncode == 2
    assert "problem.yaml: type: submit-answer problems are not supported" in refused.stderr
