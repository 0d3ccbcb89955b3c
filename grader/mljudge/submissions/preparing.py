"""Decide what in a hand-in is to run, and whether as a function or as a whole program."""

import ast
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mljudge.languages import LANGUAGES
from mljudge.languages.python import Python
from mljudge.packages.task import Task
from mljudge.problem import Problem
from mljudge.runner import Source
from mljudge.submissions import syntax
from mljudge.submissions.choosing import (
    SOLVE,
    NotHandedIn,
    function_name,
    main_file,
    mentions,
    modules_of,
    stem,
)
from mljudge.submissions.files import is_folder, is_notebook
from mljudge.submissions.submission import Place, Submission

if TYPE_CHECKING:
    from mljudge.submissions.notebooks import Cell

# With these a program could reach standard input in ways that its text does not show.
_ROUNDABOUT = rb"\b(open|sys|os|io|pathlib|ctypes|builtins|exec|eval|\w*import\w+)\b"
# A file that checks or plots as it loads is treated as a notebook is.
_FOR_SHOW = {"mljudge", "matplotlib", "seaborn"}
_PRINTS = rb"print|write|savetxt|stdout|exec"


def prepare(source: Source, task: Task, among: bool = False) -> Submission:
    """The part of a hand-in that answers a task. Raises CompileError if there is none.

    Only a declared problem takes functions. If the task is one `among` several, `solve` counts only
    in a file that is named after it.
    """
    slug, problem = task.name, task.package.problem if task.package else None
    own = function_name(slug)
    if is_folder(source):
        source = main_file(source, own, among)
    shared = among and stem(source.name) != own
    names = [own] if shared else [own, SOLVE]
    if is_notebook(source.name) or (shared and isinstance(source.language, Python)):
        if problem is None:
            raise NotHandedIn(f"{source.name}: {slug} takes only a whole program, in its own file")
        return _sliced(source, names, problem)
    if shared:
        raise NotHandedIn(f"{source.name} is not named after {slug}")
    if problem and isinstance(source.language, Python) and mentions(source.code, names):
        return _function(source, names, problem) or Submission(source)
    return Submission(source)


def may_be_program(submission: Submission) -> bool:
    """Whether a function's file might also work as a whole program."""
    code = b"\n".join([submission.source.code, *(data for _, data in submission.source.extra)])
    is_whole_file = submission.function and not submission.places
    return bool(is_whole_file and re.search(_ROUNDABOUT, code) and re.search(_PRINTS, code))


def _trees(source: Source) -> Iterator[ast.stmt]:
    """The statements of a source's other modules, but for their own tests."""
    for _, data in source.extra:
        if isinstance(tree := syntax.parse(data), ast.Module):
            yield from (node for node in tree.body if not syntax.is_main_guard(node))


def _definitions(body: list[ast.stmt]) -> dict[str, ast.stmt]:
    """The last statement that binds each name which could be a function's."""
    found: dict[str, ast.stmt] = {}
    for node in body:
        if isinstance(node, ast.FunctionDef):
            found[node.name] = node
        elif isinstance(node, ast.ImportFrom):
            found |= {alias.asname or alias.name: node for alias in node.names}
        elif isinstance(node, ast.Assign):
            found |= {target.id: node for target in node.targets if isinstance(target, ast.Name)}
        elif isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            found[node.target.id] = node
        elif isinstance(node, ast.If | ast.Try | ast.With) and not syntax.is_main_guard(node):
            found |= _definitions(node.body)
    return found


def _parameters(node: ast.stmt) -> list[ast.arg]:
    if not isinstance(node, ast.FunctionDef):
        return []
    return [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]


def _fits(node: ast.stmt, problem: Problem) -> bool:
    """Whether a definition plainly takes inputs, and requires nothing else."""
    if not isinstance(node, ast.FunctionDef):
        return False
    required = [parameter.arg for parameter in _parameters(node)]
    del required[len(node.args.posonlyargs + node.args.args) - len(node.args.defaults) :]
    return bool(_parameters(node)) and set(required) <= {field.name for field in problem.inputs}


def _chosen(defined: dict[str, ast.stmt], names: list[str], problem: Problem) -> str | None:
    """`solve` wins, unless only the function that is named after the problem fits."""
    present = [name for name in reversed(names) if name in defined]
    fitting = [name for name in present if _fits(defined[name], problem)]
    return next(iter(fitting + present), None)


def _function(source: Source, names: list[str], problem: Problem) -> Submission | None:
    tree = syntax.parse(source.code)
    if isinstance(tree, SyntaxError):
        return None
    defined, others = _definitions(tree.body), list(_trees(source))
    name = _chosen(defined, names, problem)
    if name is None or syntax.reads_input([tree, *others]):
        return None
    if not _fits(defined[name], problem) and syntax.opens_files([tree]):
        return None
    body = [node for node in tree.body if not syntax.is_main_guard(node)]
    if syntax.imported(body) & _FOR_SHOW:
        return _sliced(source, [name], problem)
    source = source._replace(language=LANGUAGES["python"])  # The harness is not for PyPy.
    return _called(Submission(source, name), defined[name], body + others, problem)


def _called(
    found: Submission, definition: ast.stmt, body: list[ast.stmt], problem: Problem
) -> Submission:
    """A function with what its call needs."""
    libraries = syntax.imported(body) & {"numpy", "torch"}
    tensors = "torch" in libraries or (found.tensors and not libraries)
    arrays = {field.name for field in problem.inputs if field.axes and not field.text}
    bare = [one for one in _parameters(definition) if one.arg in arrays and not one.annotation]
    if bare or not _fits(definition, problem):
        libraries.add("torch" if tensors else "numpy")
    return found._replace(tensors=tensors, libraries=tuple(sorted(libraries)))


def _sliced(source: Source, names: list[str], problem: Problem) -> Submission:
    from mljudge.submissions import notebooks, slicing

    if is_notebook(source.name):
        cells = notebooks.cells(source.name, source.code)
        files = dict(source.extra) | notebooks.written_modules(source.name, source.code)
        return from_cells(source._replace(extra=tuple(files.items())), cells, names, problem)
    cells = slicing.parts_of(source.code.decode("utf-8-sig", "replace"))
    return from_cells(source, cells, names, problem)


def from_cells(
    source: Source, cells: "list[Cell]", names: list[str], problem: Problem
) -> Submission:
    """The function of one of these names, with what it needs of a source's cells."""
    from mljudge.submissions import slicing

    every = slicing.statements(cells)
    defined: dict[str, ast.stmt] = {}
    for statement in every:
        defined |= dict.fromkeys(
            statement.replaces | statement.changes, statement.node or ast.Pass()
        )
    function = _chosen(defined, names, problem)
    if function is None:
        raise NotHandedIn(
            f"{source.name} defines no function named {' or '.join(reversed(names))}."
        )
    kept = slicing.needed(every, function)
    places = [
        Place(source.name, one.cell.start - 1 + one.line + offset, one.cell.number)
        for one in kept
        for offset in range(one.text.count("\n") + 1)
    ]
    code = "".join(one.text + "\n" for one in kept).encode()
    name = source.name.removesuffix(".py") + ".py"
    source = Source(name, code, LANGUAGES["python"], modules_of(code, dict(source.extra)))
    anywhere = syntax.imported(one.node for one in every if one.node)
    found = Submission(source, function, "torch" in anywhere, places=tuple(places))
    body = [one.node for one in kept if one.node]
    return _called(found, defined[function], [*body, *_trees(source)], problem)
