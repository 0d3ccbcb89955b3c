"""A report as plain data, for `--json`, the site's API and its database; and back again."""

from collections.abc import Callable, Mapping
from typing import Any

from mljudge.results import (
    Diagnosis,
    Exceeded,
    Execution,
    GroupScore,
    Location,
    Report,
    Test,
    TestResult,
    Verdict,
)

KEPT_BYTES = 16 * 1024
Plain = dict[str, Any]


def report_json(report: Report, with_data: Callable[[TestResult], bool] = lambda _: False) -> Plain:
    """Plain data for `json.dumps`. Messages may quote test data.

    The results that `with_data` picks also hold the start of their input, answer and output.
    """
    return {
        **report._asdict(),
        "score": report.score,
        "max_score": report.max_score,
        "skipped": report.skipped,
        "diagnosis": report.diagnosis and report.diagnosis._asdict(),
        "location": report.location and report.location._asdict(),
        "groups": [group._asdict() for group in report.groups],
        "tests": [_result_json(result, with_data(result)) for result in report.tests],
    }


def _result_json(result: TestResult, with_data: bool) -> Plain:
    test, run = result.test, result.execution
    plain = {
        "name": test.name,
        "group": test.group,
        "verdict": result.verdict,
        "score": result.score,
        "points": result.points,
        "message": result.message,
        "exit_status": run.exit_status,
        "exceeded": run.exceeded,
        "cpu_seconds": run.cpu_seconds and round(run.cpu_seconds, 6),
        "wall_seconds": round(run.wall_seconds, 6),
        "memory_bytes": run.memory_bytes,
    }
    if with_data and result.kept:
        if run.conversation is not None:  # The test itself is for the validator's eyes only.
            test = test._replace(input_data=b"", answer_data=b"")
            plain["conversation"] = run.conversation[-KEPT_BYTES:].decode("latin-1")
        parts = test.input(), test.answer(), run.stdout, run.stderr[-KEPT_BYTES:]
        plain["data"] = [part[:KEPT_BYTES].decode("latin-1") for part in parts]
        plain["named"] = result.named
    return plain


def report_from_json(plain: Mapping[str, Any]) -> Report:
    """The report that `report_json` wrote. A field that the data lacks gets its default."""
    report = Report(**{name: plain[name] for name in Report._fields if name in plain})
    location = plain.get("location")
    return report._replace(
        verdict=Verdict(plain["verdict"]),
        tests=tuple(map(_result, plain["tests"])),
        groups=tuple(GroupScore(**group) for group in plain["groups"]),
        diagnosis=plain["diagnosis"] and Diagnosis(**plain["diagnosis"]),
        observations=tuple(plain["observations"]),
        shortcuts=tuple(report.shortcuts),
        notes=tuple(report.notes),
        location=location and Location(**{key: _frozen(item) for key, item in location.items()}),
    )


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _result(plain: Plain) -> TestResult:
    data, answer, stdout, stderr = (part.encode("latin-1") for part in plain.get("data", [""] * 4))
    run = Execution(
        plain["exit_status"],
        plain["exceeded"] and Exceeded(plain["exceeded"]),
        stdout,
        stderr,
        plain["cpu_seconds"],
        plain["wall_seconds"],
        plain["memory_bytes"],
        conversation=plain["conversation"].encode("latin-1") if "conversation" in plain else None,
    )
    test, verdict = Test(plain["name"], plain["group"], data, answer), Verdict(plain["verdict"])
    score = plain.get("score", int(verdict == Verdict.AC))
    named = tuple(map(_frozen, plain.get("named", ())))
    result = TestResult(test, verdict, plain["message"], run, "data" in plain, score)
    return result._replace(points=plain.get("points"), named=named)
