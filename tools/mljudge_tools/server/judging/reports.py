"""Store a report, and cut it down to what a contestant may see."""

import json
import math
import zlib
from typing import Any

from mljudge.problem import SAMPLE
from mljudge.results import (
    MIB,
    Diagnosis,
    Exceeded,
    Execution,
    GroupScore,
    Report,
    Test,
    TestResult,
    Verdict,
)
from mljudge.views.summary import time_used
from mljudge_tools.server.models import Feedback

KEPT_BYTES = 16 * 1024
# The group of an author's own input when there is no answer to compare with.
UNCHECKED = "unchecked"
JUDGE_ERROR = "The judge failed, through no fault of yours. An organiser can see why, and rejudge."


def pack(report: Report, every_output: bool = False) -> bytes:
    """A report as compressed JSON, with some data of the first failure or of every test."""
    failure = report.first_failure
    plain = {
        **report._asdict(),
        "message": report.message[:KEPT_BYTES],
        "groups": [group._asdict() for group in report.groups],
        "diagnosis": report.diagnosis and report.diagnosis._asdict(),
        "tests": [_plain(one, every_output or one is failure) for one in report.tests],
    }
    return zlib.compress(json.dumps(plain).encode())


def _plain(result: TestResult, with_data: bool) -> dict[str, Any]:
    test, run = result.test, result.execution
    plain = {
        "name": test.name,
        "group": test.group,
        "verdict": result.verdict,
        "message": result.message[:1000],
        "exit_status": run.exit_status,
        "exceeded": run.exceeded,
        "cpu_seconds": run.cpu_seconds and round(run.cpu_seconds, 4),
        "wall_seconds": round(run.wall_seconds, 4),
        "memory_bytes": run.memory_bytes,
    }
    if with_data and result.kept:
        parts = test.input(), test.answer(), run.stdout, run.stderr[-KEPT_BYTES:]
        plain["data"] = [part[:KEPT_BYTES].decode("latin-1") for part in parts]
    return plain


def unpack(stored: bytes | memoryview) -> Report:
    """The report that `pack` stored."""
    plain = json.loads(zlib.decompress(stored))
    return Report(
        plain["problem"],
        Verdict(plain["verdict"]),
        tuple(map(_result, plain["tests"])),
        tuple(GroupScore(**group) for group in plain["groups"]),
        plain["message"],
        plain["diagnosis"] and Diagnosis(**plain["diagnosis"]),
        tuple(plain["observations"]),
    )


def _result(plain: dict[str, Any]) -> TestResult:
    data, answer, stdout, stderr = (part.encode("latin-1") for part in plain.get("data", [""] * 4))
    run = Execution(
        plain["exit_status"],
        plain["exceeded"] and Exceeded(plain["exceeded"]),
        stdout,
        stderr,
        plain["cpu_seconds"],
        plain["wall_seconds"],
        plain["memory_bytes"],
    )
    test = Test(plain["name"], plain["group"], data, answer)
    return TestResult(test, Verdict(plain["verdict"]), plain["message"], run, "data" in plain)


def redact(report: Report, feedback: Feedback, public: bool = False) -> Report:
    """What the author sees. `public` says that the report comes from no secret test.

    The result is built from the parts that are allowed, so a field added later stays hidden.
    """
    if report.verdict == Verdict.JE:
        return Report(report.problem, Verdict.JE, (), (), JUDGE_ERROR)
    diagnosis = report.diagnosis if feedback == Feedback.DIAGNOSIS else None
    if public:
        observations = report.observations if feedback == Feedback.DIAGNOSIS else ()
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
