"""Turn a package of either format into the rows from which pages and workers serve it."""

import io
import zipfile
from typing import NamedTuple

from django.utils.text import slugify

from mljudge.errors import PackageError
from mljudge.languages import LANGUAGES
from mljudge.languages.starters import starter
from mljudge.packages.loading import OpenPackage, open_package
from mljudge.packages.statement import Statement
from mljudge.packages.task import Task
from mljudge.problem import SAMPLE
from mljudge.problem import Problem as Declaration
from mljudge.results import MIB
from mljudge.submissions.starters import function_starter
from mljudge_tools.authoring.icpc_proving import prove_icpc
from mljudge_tools.server.models import Bundle, Problem
from mljudge_tools.server.problems.tasks import draw_tests

MAX_BUNDLE_BYTES = 256 * MIB
FUNCTION_STARTERS = {"python:NumPy": "numpy", "python:PyTorch": "torch", "python:plain": "plain"}


class Copy(NamedTuple):
    """A problem that is not stored yet."""

    problem: Problem
    bundle: Bundle


def copy_of(path: str, prove: bool = True) -> Copy:
    """Raises UserError if the package is broken. Unless `prove`, workers draw its tests later."""
    with open_package(path) as package:
        # This fixes a derived time limit for every worker.
        task, statement = package.task().settled(), package.statement()
        problem = Problem(
            slug=slug_of(task.name),
            title=task.title[:200],
            topic="Other",
            statement=statement.with_images(),
            editorial=statement.with_images(statement.editorial),
            hints=[statement.with_images(hint) for hint in statement.hints],
            cpu_seconds=task.limits.cpu_seconds,
            memory_mib=task.limits.memory_bytes // MIB,
            max_score=sum(task.points.values()),
            sample_input=_sample_input(task, statement),
            has_pdf=statement.pdf is not None,
        )
        bundle = Bundle(entry=package.entry, files=_zipped(package, path), pdf=statement.pdf)
        if package.declared:
            _describe(problem, package.declared.problem)
            bundle.tests = draw_tests(package.declared) if prove else None
        else:
            prove_icpc(package, task)
            bundle.tests = b""
    return Copy(problem, bundle)


def _sample_input(task: Task, statement: Statement) -> str:
    """The input to offer for trying a program on. It is empty only if no sample can be run."""
    if all(test.group != SAMPLE for test in task.tests):
        return ""
    if statement.conversations:
        first_pass = statement.conversations[0].partition("\n---")[0].splitlines()
        return "\n".join(line[1:].strip() for line in first_pass if line.startswith("<")) + "\n"
    return (statement.samples[0][0] if statement.samples else "") or "\n"


def slug_of(name: str) -> str:
    if slug := slugify(name)[:80]:
        return slug
    raise PackageError(f"{name}: its name needs Latin letters or digits, for its page's address")


def _describe(problem: Problem, declared: Declaration) -> None:
    problem.topic, problem.order = declared.topic[:80], declared.order
    problem.difficulty, problem.builds_on = declared.difficulty or "", list(declared.builds_on)
    problem.starters = {language: starter(declared, language) for language in LANGUAGES}
    for name, style in FUNCTION_STARTERS.items():
        problem.starters[name] = function_starter(declared, style)


def _zipped(package: OpenPackage, where: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in package.files():
            archive.writestr(name, data)
            if buffer.tell() > MAX_BUNDLE_BYTES:
                limit = MAX_BUNDLE_BYTES // MIB
                raise PackageError(f"{where}: larger than the limit of {limit} MiB, compressed")
    return buffer.getvalue()
