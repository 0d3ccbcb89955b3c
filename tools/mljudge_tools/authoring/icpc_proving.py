"""Prove an ICPC package fit to publish."""

from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.packages.icpc.loader import OpenIcpc
from mljudge.packages.icpc.submissions import accepted_sources
from mljudge.packages.loading import OpenPackage
from mljudge.packages.task import Task
from mljudge.results import Verdict
from mljudge.views.text import excerpt
from mljudge_tools.authoring.proving import Unsound


def prove_icpc(opened: OpenPackage, task: Task) -> None:
    """Raise Unsound if its validator fails, or calls one of its own accepted solutions wrong.

    Whether a solution compiles, and is quick enough, depends on the host, and so does not count.
    """
    assert isinstance(opened, OpenIcpc)
    for name, source in accepted_sources(opened.package):
        report = judge(task, source, jobs=1, stop=Stop.AT_FAILURE)
        if report.verdict == Verdict.JE:
            raise Unsound(f"{task.name}: {excerpt(report.message)}")
        # A scoring problem may forgive a sample, or count part of the score as accepted.
        if (failure := report.first_failure) and failure.verdict == Verdict.WA and not report.score:
            raise Unsound(
                f"{task.name}: submissions/{name} gets WA on {failure.test.name}; "
                "see `judge validate`"
            )
