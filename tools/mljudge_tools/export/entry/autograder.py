"""Grade the submission in a Gradescope container. Usage, as root: autograder.py /autograder"""

import json
import pwd
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from mljudge.errors import JudgeError, UserError
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.judging.locating import located
from mljudge.languages import LANGUAGES, is_installed, language_of
from mljudge.packages.native.package import Package
from mljudge.packages.task import Task, package_task
from mljudge.problem import SAMPLE
from mljudge.results import PartReport, Report, Test, Verdict
from mljudge.runner import Source, warm
from mljudge.runner.availability import sandbox_fault
from mljudge.submissions.files import read_submission
from mljudge.views import gradescope


def main(root: Path) -> None:
    """Write results.json. If the judge fails none is written, so that nobody is given a zero."""
    settings = json.loads((root / "source" / "assignment.json").read_text())
    try:
        source = submitted(root / "submission")
    except UserError as error:
        results = gradescope.refusal(str(error).replace(f"{root}/", ""))
    else:
        results = graded(root / "source", settings, source)
    (root / "results" / "results.json").write_text(json.dumps(results, indent=2))


def submitted(folder: Path) -> Source:
    """The student's files, but for those in a language that is not installed."""
    source = read_submission(str(folder))
    missing = {one.name for one in LANGUAGES.values() if not is_installed(one)}
    files = [
        (name, data)
        for name, data in source.extra
        if not ((language := language_of(name)) and language.name in missing)
    ]
    if not files:
        kinds = dict.fromkeys(one.extensions[0] for one in LANGUAGES.values() if is_installed(one))
        raise UserError(f"Submit a notebook or a source file ({', '.join(kinds)}).")
    return source._replace(extra=tuple(files))


def graded(folder: Path, settings: dict[str, Any], source: Source) -> dict[str, Any]:
    """The results. Every run that is shown is over before the first one on a secret test starts.

    So no program can pass a secret input to a run that is shown, even by way of a file.
    """
    parts, homework = settings["problems"], settings["homework"]
    tasks = [package_task(Package(str(folder / part["package"]))) for part in parts]
    if fault := sandbox_fault():
        print(f"Could not run in the sandbox: {fault}")
    user = pwd.getpwnam("nobody").pw_uid if fault else None
    options = {"jobs": 1, "sandbox": not fault, "user": user, "shortcuts": settings["shortcuts"]}
    lines = settings["feedback"] == "line"

    def judged(task: Task, stop: Stop) -> Report:
        report = judge(task, source, among=homework, stop=stop, **options)
        if report.verdict == Verdict.JE:
            raise JudgeError(report.message)
        return report

    def told(task: Task) -> Report:
        report, public = judged(task, Stop.AT_LIMIT), task._replace(public=lambda: task.tests)
        return located(public, source, report, among=homework, **options) if lines else report

    with warm() if user is None else nullcontext():
        public = [_public(task, folder / part["public"]) for task, part in zip(tasks, parts)]
        shown = [told(task) for task in public]
        secret = [judged(task._replace(public=tuple), Stop.GROUP_AT_LIMIT) for task in tasks]
    if not homework:
        return gradescope.problem_results(shown[0], secret[0], lines)
    weighed = [PartReport(part["weight"], report) for part, report in zip(parts, secret)]
    return gradescope.homework_results(shown, weighed, lines)


def _public(task: Task, path: Path) -> Task:
    """The task on its samples, and on other tests of which anything may be told."""
    samples = [test for test in task.tests if test.group == SAMPLE]
    others = [
        Test(name, group, data.encode(), answer.encode())
        for name, group, data, answer in json.loads(path.read_text())
    ]
    assert task.package
    return package_task(task.package, samples + others)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
