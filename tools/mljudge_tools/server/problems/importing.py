"""Copy a problem into the database, from where every worker can get it."""

import io
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from django.db import transaction
from django.utils.text import slugify

from mljudge.errors import PackageError
from mljudge.languages import LANGUAGES
from mljudge.languages.starters import starter
from mljudge.packages import catalog
from mljudge.packages.icpc import is_icpc
from mljudge.packages.icpc.package import read_package
from mljudge.packages.icpc.statement import statement_of as icpc_statement
from mljudge.packages.icpc.tree import Tree
from mljudge.packages.loading import open_task
from mljudge.packages.native.layout import ROOT
from mljudge.packages.native.package import Package
from mljudge.packages.native.statement import statement_of
from mljudge.results import MIB
from mljudge_tools.server.confinement import check_hidden
from mljudge_tools.server.models import Bundle, Problem
from mljudge_tools.server.problems.tasks import draw_tests

MAX_BUNDLE_BYTES = 256 * MIB
Loaded = tuple[Problem, Bundle]


def add_bundled(in_practice: bool) -> None:
    """Add the bundled problems that the site lacks. Workers draw their tests when needed."""
    present = set(Problem.objects.values_list("slug", flat=True))
    loaded = [_declared(catalog.find(slug)) for slug in catalog.slugs() if slug not in present]
    with transaction.atomic():
        for problem, bundle in loaded:
            problem.in_practice, problem.origin = in_practice, problem.slug
            save(problem, bundle)


def load(name: str) -> Loaded:
    """The unsaved problem for a slug, a folder or an ICPC package. A broken one is a UserError."""
    path = catalog.locate(name)
    bundled = name in catalog.slugs()
    if not bundled:
        check_hidden(path)
    if is_icpc(path):
        problem, bundle = _icpc(path)
    else:
        package = catalog.find(path)
        problem, bundle = _declared(package)
        bundle.tests = draw_tests(package)
    problem.origin = name if bundled else str(Path(path).resolve())
    return problem, bundle


def save(problem: Problem, bundle: Bundle) -> None:
    """Store a problem. One of the same slug is replaced, but keeps its place and submissions."""
    with transaction.atomic():
        if old := Problem.objects.filter(slug=problem.slug).first():
            problem.pk, problem.order, problem.in_practice = old.pk, old.order, old.in_practice
        problem.save()
        bundle.problem, bundle.revision = problem, uuid.uuid4()
        bundle.save()


def _slug(name: str) -> str:
    if slug := slugify(name)[:80]:
        return slug
    raise PackageError(f"{name}: its name needs Latin letters or digits, for its page's address")


def _declared(package: Package) -> Loaded:
    declared, statement = package.problem, statement_of(package)
    problem = Problem(
        slug=_slug(package.slug),
        title=declared.title[:200],
        topic=declared.topic[:80],
        order=declared.order,
        statement=statement.with_images(),
        editorial=statement.with_images(statement.editorial),
        cpu_seconds=declared.limits.cpu_seconds,
        memory_mib=declared.limits.memory_bytes // MIB,
        starters={language: starter(declared, language) for language in LANGUAGES},
        sample_input=statement.samples[0][0],
    )
    reference = Path(package.reference_folder)
    # Later folders win, as they do when the package looks for shared code.
    folders = [
        (f"problem/{problem.slug}", Path(package.folder)),
        ("reference/_shared", Path(ROOT, "reference", "_shared")),
        ("reference/_shared", reference.parent / "_shared"),
        (f"reference/{problem.slug}", reference),
    ]
    found = ((place, path) for place, folder in folders for path in folder.glob("[!.]*"))
    files = {f"{place}/{path.name}": path for place, path in found if path.is_file()}
    packed = _zip(package.folder, ((name, path.read_bytes()) for name, path in files.items()))
    return problem, Bundle(entry=f"problem/{problem.slug}", files=packed)


def _icpc(path: str) -> Loaded:
    # Opening the task proves that it opens, and fixes a derived time limit for every worker.
    with open_task(path) as opened, read_package(path) as package:
        task = opened.settled()
        statement = icpc_statement(package)
        problem = Problem(
            slug=_slug(task.name),
            title=task.title[:200],
            topic="Other",
            statement=statement.with_images(),
            cpu_seconds=task.limits.cpu_seconds,
            memory_mib=task.limits.memory_bytes // MIB,
            sample_input=statement.samples[0][0] if statement.samples else "",
            has_pdf=statement.pdf is not None,
        )
        files = _zip(path, _tree_files(package.tree, problem.slug))
    return problem, Bundle(entry=problem.slug, files=files, tests=b"", pdf=statement.pdf)


def _tree_files(tree: Tree, top: str) -> Iterator[tuple[str, bytes]]:
    for path in tree.files("."):
        if not path.startswith("./submissions/"):
            yield top + path.removeprefix("."), tree.read(path, MAX_BUNDLE_BYTES)


def _zip(where: str, files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files:
            archive.writestr(name, data)
            if buffer.tell() > MAX_BUNDLE_BYTES:
                limit = MAX_BUNDLE_BYTES // MIB
                raise PackageError(f"{where}: larger than the limit of {limit} MiB, compressed")
    return buffer.getvalue()
