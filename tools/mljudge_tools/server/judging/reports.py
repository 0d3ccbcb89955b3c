"""Store a report, and cut it down to what a contestant may see."""

import json
import math
import zlib

from mljudge.problem import SAMPLE
from mljudge.results import (
    MIB,
    Execution,
    Report,
    Test,
    TestResult,
    Verdict,
)
from mljudge.views.json_report import KEPT_BYTES, report_from_json, report_json
from mljudge.views.summary import time_used
from mljudge_tools.server.models import Feedback

# The group of an author's own input when there is no answer to compare with.
UNCHECKED = "unchecked"
# The group of an author's own input when there is no answer to compare with.
UNCHECKED = "unchecked"
JUDGE_ERROR = "The judge failed, through no fault of yours. An organiser can see why, and rejudge."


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
    diagnosis = report.diagnosis if feedback.includes(Feedback.DIAGNOSIS) else None
    if public:
        observations = report.observations if feedback.includes(Feedback.DIAGNOSIS) else ()
        return report._replace(diagnosis=diagnosis, observations=observations)
    message = report.message if report.verdict == Verdict.CE else ""
    if feedback == Feedback.VERDICT:
        return Report(report.problem, report.verdict, (), (), message)

    # A program can spell its input in its time and memory, so all secret tests show the same.
    runs = [result.execution for result in report.tests if result.test.group != SAMPLE]
    slowest = math.ceil(max(map(time_used, runs), default=0) * 100) / 100
    peak = math.ceil(max((run.memory_bytes or 0 for run in runs), default=0) / MIB) * MIB
    blank = Execution(0, None, b"", b"", slowest, slowest, peak or None)
    tests, failure = [], report.first_failure
    for number, result in enumerate(report.tests, 1):
        if result.test.group == SAMPLE:
            tests.append(result)
        else:
            test = Test(str(number), result.test.group, b"", b"")
            note = f"{result.verdict.meaning} on a secret test" if result is failure else ""
            tests.append(TestResult(test, result.verdict, note, blank, kept=False))
    return Report(report.problem, report.verdict, tuple(tests), report.groups, message, diagnosis)
