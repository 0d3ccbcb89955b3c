"""Export problems from start to finish."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from mljudge.packages import catalog
from mljudge.packages.homework import Homework
from mljudge.packages.native.package import Package
from mljudge.problem import SAMPLE
from mljudge_tools.export import destination
from mljudge_tools.export.contents import Contents, contents_of
from mljudge_tools.export.formats import Format, Grading


class Export(NamedTuple):
    """One package. Of its `secret` tests, `public` have an input that is also a stored test's.

    `notes` say what the format cannot express, and what in the statement may not show.
    """

    path: Path
    files: dict[str, bytes]
    secret: int
    public: int
    mistakes: int
    notes: list[str]


def name_of(subject: Package | Homework) -> str:
    """What a problem or a homework is called."""
    return subject.name if isinstance(subject, Homework) else subject.slug


def export(
    subjects: Mapping[Path, Package | Homework],
    form: Format,
    seed: str | None,
    *,
    grading: Grading = Grading(),  # noqa: B008
    force: bool = False,
    sandbox: bool = True,
    progress: Callable[[Package], None] = lambda _: None,
) -> list[Export]:
    """Write each subject to its path. Nothing is written until all are built and may be written."""
    for path, subject in subjects.items():
        destination.check(path, name_of(subject), force)
    build = import_module(f"{__package__}.{form.module}").files
    exports = []
    for path, subject in subjects.items():
        homework = subject if isinstance(subject, Homework) else None
        parts = []
        for package in packages_of(subject):
            progress(package)
            parts.append(contents_of(package, seed, sandbox))
            if not (form.grades or catalog.is_bundled(package)):
                parts[-1].prove_programs()
        files = build(parts, homework, grading) if form.grades else build(*parts)
        secret, public, mistakes = map(sum, zip(*(_counts(part, files) for part in parts)))
        exports.append(Export(path, files, secret, public, mistakes, list(_notes(parts[0], form))))
    for built in exports:
        destination.write(built.path, form, name_of(subjects[built.path]), built.files, force)
    return exports


def packages_of(subject: Package | Homework) -> list[Package]:
    """The problem, or those of the homework."""
    if isinstance(subject, Homework):
        return [catalog.find(part.problem) for part in subject.parts]
    return [subject]


def _notes(contents: Contents, form: Format) -> Iterator[str]:
    problem = contents.package.problem
    scaled = any(field.metric and field.metric.scale for field in problem.outputs)
    if (scaled or problem.check) and not form.grades:
        yield "this format passes or fails each test, so a partial score counts as a wrong answer"
    if not catalog.is_bundled(contents.package):
        from mljudge.views.html_statement import statement_faults

        yield from (f"statement.md: {fault}" for fault in statement_faults(contents.statement))
    if form.module == "dmoj" and contents.statement.images:
        yield "DMOJ imports no images: upload those in images/, and mend the statement's links"


def _counts(contents: Contents, files: dict[str, bytes]) -> tuple[int, int, int]:
    written = {Path(name).stem for name in files if name.endswith(".in")}
    secret = [test for test in contents.tests if test.group != SAMPLE and test.name in written]
    stored = {test.input() for test in contents.package.tests()}
    public = sum(test.input() in stored for test in secret)
    return len(secret), public, len(contents.package.mistakes)
