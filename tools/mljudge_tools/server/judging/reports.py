"""Store a report, and cut it down to what a contestant may see."""

import json
import zlib

from mljudge.problem import SAMPLE
from mljudge.results import (
    Execution,
    Report,
    Test,
    TestResult,
    Verdict,
)
from mljudge.views.json_report import KEPT_BYTES, report_from_json, report_json
from mljudge_tools.server.models import Feedback

# The group of an author's own input when there is no answer to compare with.
UNCHECKED = "unchecked"
JUDGE_ERROR = (
    "The judge failed, through no fault of yours. It will try again by itself, "
    "and an organiser can see the cause."
)
_UNMEASURED = Execution(0, None, b"", b"", None, 0, None)


def pack(report: Report, every_output: bool = False) -> bytes:
    """A report as compressed JSON, with some data of the first failure or of every test."""
    failure = report.first_failure
    plain = report_json(report, lambda result: every_output or result is failure)
    plain["message"] = report.message[:KEPT_BYTES]
    for result in plain["tests"]:
        result["message"] = result["message"][:1000]
    return zlib.compress(json.dumps(plain).encode())


def unpack(stored: bytes | memoryview) -> Report:
    """The report that `pack` stored."""
    return report_from_json(json.loads(zlib.decompress(stored)))


def redact(report: Report, feedback: Feedback, public: bool = False) -> Report:
    """What the author sees. `public` says that the report comes from no secret test.

    The result is built from the parts that are allowed, so a field added later stays hidden.
    """
    if report.verdict == Verdict.JE:
        return Report(report.problem, Verdict.JE, (), (), JUDGE_ERROR)
    explains = feedback.includes(Feedback.DIAGNOSIS)
    broke_a_rule = report.diagnosis and report.diagnosis.id == "shortcut"
    shown = Report(
        report.problem,
        report.verdict,
        (),
        (),
        report.message if public or report.verdict == Verdict.CE else "",
        report.diagnosis if explains or broke_a_rule else None,
        report.observations if explains and public else (),
        report.location if feedback.includes(Feedback.LINE) else None,
        report.kind,
    )
    if not (public or feedback.includes(Feedback.TESTS)):
        return shown
    failure = report.first_failure
    tests = tuple(
        one if public or one.test.group == SAMPLE else _veiled(one, number, one is failure)
        for number, one in enumerate(report.tests, 1)
    )
    return shown._replace(
        tests=tests, groups=report.groups, shortcuts=report.shortcuts, notes=report.notes
    )


def _veiled(result: TestResult, number: int, first_failure: bool) -> TestResult:
    """A secret test's verdict alone. A program can spell its input in its time, memory or score."""
    test = Test(str(number), result.test.group, b"", b"")
    note = f"{result.verdict.meaning} on a secret test" if first_failure else ""
    passed = result.verdict == Verdict.AC
    return TestResult(test, result.verdict, note, _UNMEASURED, kept=False, score=int(passed))
