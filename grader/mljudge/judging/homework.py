"""Judge one hand-in on every problem of a homework."""

from contextlib import nullcontext
from typing import Any

from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.packages.homework import Homework
from mljudge.packages.loading import open_task
from mljudge.results import HomeworkReport, PartReport
from mljudge.runner import Source, warm


def judge_homework(homework: Homework, source: Source, **options: Any) -> HomeworkReport:
    """Each problem's report. It takes the options of `judge`, but the homework rules on shortcuts.

    A problem whose answer is missing or broken gets CE, and costs only its own points.
    """
    options = {"shortcuts": homework.shortcuts, "stop": Stop.GROUP_AT_LIMIT, **options}
    sandbox = options.get("sandbox", True)
    parts = []
    with warm() if sandbox else nullcontext():
        for problem, weight in homework.parts:
            with open_task(problem, sandbox=sandbox) as task:
                parts.append(PartReport(weight, judge(task, source, among=True, **options)))
    return HomeworkReport(homework.title, tuple(parts))


def located_homework(
    homework: Homework, source: Source, report: HomeworkReport, **options: Any
) -> HomeworkReport:
    """The report with the faulty line of each problem that fails. It takes `located`'s options."""
    from mljudge.judging.locating import located

    options = {"shortcuts": homework.shortcuts, "among": True} | options
    parts = []
    for (problem, _), part in zip(homework.parts, report.parts):
        with open_task(problem, sandbox=options.get("sandbox", True)) as task:
            parts.append(part._replace(report=located(task, source, part.report, **options)))
    return report._replace(parts=tuple(parts))
