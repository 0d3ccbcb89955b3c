"""A solution as text: the pieces that mistakes edit, and the whole program that they make."""

import ast
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from mljudge.errors import PackageError
from mljudge.files import read_text
from mljudge.languages.python_io import main_code
from mljudge.packages.native.code import edits
from mljudge.packages.native.code.edits import Piece
from mljudge.packages.native.code.modules import Resolve
from mljudge.packages.native.code.needs import Needs
from mljudge.problem import Mistake, Problem

MAIN = "<main>"  # The module that reads the input, calls `solve` and prints.
_SOLUTION = "__solution__"  # What that module calls the solution's.
_GIVEN = "<given>"


class Listing:
    """`libraries` are the top-level names of all that the solution imports.

    `takes` gives the inputs among the names of `solve`'s parameters, or finds those by running it.
    """

    def __init__(
        self,
        problem: Problem,
        path: str,
        resolve: Resolve,
        takes: Callable[[Sequence[str] | None], list[str]],
    ) -> None:
        self._problem, self._path, self._takes = problem, path, takes
        self._resolve: Resolve = lambda module, importer: (
            path if module == _SOLUTION else resolve(module, importer)
        )
        try:
            self._needs = needs = Needs([path], _read, resolve, script=False)
        except (SyntaxError, ValueError) as error:
            raise PackageError(f"{getattr(error, 'filename', None) or path}: {error}") from error
        self.libraries = needs.libraries()
        self.uses_numpy = "numpy" in needs.libraries(lazy=False)
        self.pieces = _pieces(needs)
        self.texts = texts_of(self.pieces)
        self._versions: dict[tuple[str, str], list[Piece]] = {}
        if not self.pieces:
            raise PackageError(f"{path}: it must define a function named solve")

    @cached_property
    def main(self) -> list[Piece]:
        """The pieces that follow the solution's own in a whole program."""
        names = None  # Reading the definition spares the imports that running it would cost.
        for statement in self._needs.modules[self._path]:
            if isinstance(node := statement.node, ast.FunctionDef) and node.name == "solve":
                names = [one.arg for one in node.args.args + node.args.kwonlyargs]
        imports = f"from {_SOLUTION} import solve\n" + "import numpy as np\n" * self.uses_numpy
        code = main_code(self._problem, self._takes(names), self.uses_numpy)
        return [Piece(MAIN, imports, False), Piece(MAIN, code, True)]

    def has_other_main(self, texts: Mapping[str, str]) -> bool:
        """Whether edited texts read or print in another way."""
        return texts.get(MAIN) not in (None, texts_of(self.main)[MAIN])

    def edited(self, name: str, mistakes: Sequence[Mistake]) -> dict[str, str]:
        """The program's texts with mistakes made in them. Raises PackageError if one misfits."""
        whole = self.pieces + self.main
        keys = [(mistake.part, repr(mistake.edits)) for mistake in mistakes]
        try:
            for key, mistake in zip(keys, mistakes):
                if key not in self._versions:
                    self._versions[key] = edits.edited(whole, mistake.edits, mistake.part)
            return texts_of(edits.merged(whole, [self._versions[key] for key in keys]))
        except edits.Misfit as error:
            raise PackageError(f"{self._path}: mistake '{name}' {error}") from None

    def program(self, name: str, texts: Mapping[str, str], given: Mapping[str, float]) -> str:
        """One file that holds these modules, and sets the `given` names first."""
        from mljudge.packages.native.code.bundling import bundle

        setting = "".join(f"{key} = {value!r}\n" for key, value in given.items())
        known = {**self.texts, **texts_of(self.main), **texts, _GIVEN: setting}
        whole = [_GIVEN, self._path, MAIN]
        try:
            return bundle(
                Needs(whole, lambda p: known[p] if p in known else _read(p), self._resolve)
            )
        except (SyntaxError, ValueError) as error:
            raise PackageError(f"{self._path}: '{name}' is not a program: {error}") from error


def texts_of(pieces: list[Piece]) -> dict[str, str]:
    """The text of each module, by path."""
    return {path: "".join(p.text for p in run) for path, run in groupby(pieces, lambda p: p.path)}


def _read(path: str) -> str:
    return read_text(path, PackageError)


def _pieces(needs: Needs) -> list[Piece]:
    """The modules, cut where need begins and ends. An import that repeats is needed only once."""
    kept = {statement for _, statement in needs.kept()}
    imports = {s.text.strip(): s for _, s in needs.kept() if s.is_import}
    ours = {s for path, s in needs.kept() if needs.ours(path, s)}
    kept -= {s for s in kept if s.is_import and (s in ours or imports[s.text.strip()] is not s)}
    return [
        Piece(path, "".join(f"{statement.text}\n" for statement in run), needed)
        for path, statements in needs.modules.items()
        for needed, run in groupby(statements, kept.__contains__)
    ]
