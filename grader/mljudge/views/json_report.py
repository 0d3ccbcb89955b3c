"""A report as the object that `--json` prints."""

from typing import Any

from mljudge.results import Report


def report_json(report: Report) -> dict[str, Any]:
    """Plain data for `json.dumps`. Messages may quote test data."""
    return {
        "problem": report.problem,
        "verdict": report.verdict,
        "score": report.score,
        "max_score": report.max_score,
        "message": report.message,
        "diagnosis": report.diagnosis and report.diagnosis._asdict(),
        "observations": list(report.observations),
        "groups": [group._asdict() for group in report.groups],
        "skipped": report.skipped,
        "tests": [
            {
                "name": result.test.name,
                "group": result.test.group,
                "verdict": result.verdict,
                "cpu_seconds": result.execution.cpu_seconds,
                "wall_seconds": result.execution.wall_seconds,
                "memory_bytes": result.execution.memory_bytes,
                "message": result.message,
            }
            for result in report.tests
        ],
    }
