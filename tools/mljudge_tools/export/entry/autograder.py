"""Grade the submission in a Gradescope container. Usage, as root: autograder.py /autograder"""

import json
import os
import pwd
from pathlib import Path
from typing import Any

from mljudge.errors import JudgeError, UserError
from mljudge.judging import explained
from mljudge.judging.grading import Stop, grade
from mljudge.languages import LANGUAGES, is_installed
from mljudge.packages.native.package import Package
from mljudge.packages.task import Task, package_task
from mljudge.problem import SAMPLE
from mljudge.results import GroupScore, Report, Verdict
from mljudge.runner import Program, Source, read_source
from mljudge.submissions import Submission
from mljudge.views.summary import evidence
from mljudge.views.text import counted, excerpt, printable


def main(root: Path, slug: str, entry: str) -> None:
    """Write results.json. If the judge fails none is written, so that nobody is given a zero."""
    package = Package(str(root / "source" / entry))
    task = package_task(package)
    try:
        source = submitted(root / "submission", slug)
    except UserError as error:
        results = _results(0, printable(str(error)), [])
    else:
        report = graded(task, source)
        results = feedback(explained(task, Submission(source), report))
    (root / "results" / "results.json").write_text(json.dumps(results, indent=2))


def graded(task: Task, source: Source) -> Report:
    """The report from the sandbox or, where the kernel lacks that, from runs as another user."""
    for user in None, pwd.getpwnam("nobody").pw_uid:
        # One at a time, so that no run can pass a secret input to a sample's, which is shown.
        try:
            with Program(source, task.limits, jobs=1, sandbox=user is None, user=user) as program:
                report = grade(task, program, Stop.GROUP_AT_LIMIT)
            if report.verdict != Verdict.JE:
                return report
            cause = report.message
        except UserError as error:
            cause = str(error)
        print(f"Could not run {'as nobody' if user else 'in the sandbox'}: {cause}")
    raise JudgeError(cause)


def submitted(folder: Path, slug: str) -> Source:
    """The only source file, or the one whose name says that it is the program."""
    usable = [language for language in LANGUAGES.values() if is_installed(language)]
    extensions = {extension for language in usable for extension in language.extensions}
    found = [
        path
        for parent, _, names in os.walk(folder)
        for path in (Path(parent, name) for name in sorted(names))
        # This process is root, so a link would let the student have it read an answer.
        if path.suffix.lower() in extensions and path.is_file() and not path.is_symlink()
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if len(found) > 1:
        found = [path for path in found if path.stem.lower() in ("submission", slug)] or found
    if len(found) == 1:
        return read_source(str(found[0]))
    kinds = ", ".join(language.extensions[0] for language in usable)
    raise UserError(
        f"Submit one source file ({kinds}); found {len(found)}. "
        "Among several, name your program 'submission', as in submission.py."
    )


def feedback(report: Report) -> dict[str, Any]:
    """What the student sees: of secret tests, only verdicts and the diagnosis's fixed message."""
    parts = [f"{report.verdict.meaning}.", excerpt(report.message, lines=30, width=200)]
    if report.diagnosis:
        parts.append(printable(report.diagnosis.message))
    groups = [_group(report, group) for group in report.groups]
    return _results(report.score, "\n\n".join(filter(None, parts)), groups)


def _results(score: float, output: str, tests: list[dict[str, Any]]) -> dict[str, Any]:
    # Gradescope's default format for the overall output is HTML.
    return {"score": score, "output": output, "output_format": "text", "tests": tests}


def _group(report: Report, group: GroupScore) -> dict[str, Any]:
    ran = [result for result in report.tests if result.test.group == group.name]
    lines = [f"{group.passed} of {counted(group.total, 'test')} passed."]
    if skipped := group.total - len(ran):
        lines.append(f"{skipped} did not run.")
    if failure := next((result for result in ran if result.verdict != Verdict.AC), None):
        lines.append(f"First failure: {failure.verdict.meaning.lower()}.")
        if group.name == SAMPLE:
            lines.append(excerpt(failure.message, width=200))
            lines += [f"\n{label}:\n{text}" for label, text in evidence(failure, 12, 200)]
    return {
        "name": group.name,
        "score": group.score,
        "max_score": group.points,
        "status": "passed" if group.passed == group.total else "failed",
        "output": "\n".join(lines),
    }
