"""Copy a problem into the database, from where every worker can get it."""

import html
import io
import re
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from django.db import transaction
from django.utils.html import strip_tags
from django.utils.text import slugify

from mljudge.errors import PackageError
from mljudge.languages import LANGUAGES
from mljudge.languages.starters import starter
from mljudge.packages import catalog
from mljudge.packages.icpc import is_icpc
from mljudge.packages.icpc.package import IcpcPackage, read_package
from mljudge.packages.icpc.statement import statement as icpc_statement
from mljudge.packages.icpc.tree import Tree
from mljudge.packages.loading import open_task
from mljudge.packages.native.layout import ROOT
from mljudge.packages.native.package import Package
from mljudge.packages.native.statement import statement_of
from mljudge.problem import SAMPLE
from mljudge.results import MIB
from mljudge_tools.server.confinement import check_hidden
from mljudge_tools.server.models import Bundle, Problem
from mljudge_tools.server.problems.tasks import draw_tests

MAX_BUNDLE_BYTES = 256 * MIB
MAX_SHOWN_SAMPLE_BYTES = 8 * 1024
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
        statement=statement.markdown(),
        editorial=statement.editorial,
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
        samples = [(test.input(), test.answer()) for test in task.tests if test.group == SAMPLE]
        pdf = icpc_statement(package, ("pdf",))
        parts = [_icpc_markdown(package)]
        for number, (data, answer) in enumerate(samples, 1):
            parts += [f"## Sample {number}", "Input", _block(data), "Output", _block(answer)]
        problem = Problem(
            slug=_slug(task.name),
            title=task.title[:200],
            topic="Other",
            statement="\n\n".join(parts),
            cpu_seconds=task.limits.cpu_seconds,
            memory_mib=task.limits.memory_bytes // MIB,
            sample_input=_shown(samples[0][0]) if samples else "",
            has_pdf=pdf is not None,
        )
        files = _zip(path, _tree_files(package.tree, problem.slug))
    return problem, Bundle(entry=problem.slug, files=files, tests=b"", pdf=pdf and pdf.data)


def _icpc_markdown(package: IcpcPackage) -> str:
    found = icpc_statement(package, ("md", "tex", "html", "txt"))
    if found is None:
        return ""
    text = found.data.decode("utf-8-sig", "replace").replace("\0", "")
    if found.format == "md":
        # A setter's comments would otherwise be shown as text.
        return re.sub(r"(?s)<!--.*?-->", "", text)
    if found.format == "html":
        text = html.unescape(strip_tags(re.sub(r"(?is)<(style|script|head)\b.*?</\1>", "", text)))
    elif found.format == "tex":
        from pylatexenc.latex2text import LatexNodes2Text

        text = re.sub(r"(?m)^\s*\\(problemname|illustration).*", "", text)
        text = re.sub(r"\\(?:sub)*section\*?\{([^{}]*)\}", r"\n\n\\#\\# \1\n\n", text)
        text = re.sub(r"\\(begin|end)\{(Input|Output)\}", _tex_environment, text)
        text = LatexNodes2Text(math_mode="verbatim").latex_to_text(text)
        text = re.sub(r"(?<!\\)\\[][]", "$$", re.sub(r"\\[()]", "$", text))
    # Indented lines would be taken for code.
    return re.sub(r"(?m)^[ \t]+", "", text).strip()


def _tex_environment(match: re.Match[str]) -> str:
    return f"\n\n\\#\\# {match[2]}\n\n" if match[1] == "begin" else "\n\n"


def _shown(data: bytes) -> str:
    text = data[:MAX_SHOWN_SAMPLE_BYTES].decode(errors="replace").replace("\0", "").rstrip("\n")
    return text + "\n..." * (len(data) > MAX_SHOWN_SAMPLE_BYTES)


def _block(data: bytes) -> str:
    text = _shown(data)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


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
