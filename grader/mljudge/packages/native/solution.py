"""A package's Python solution: a function that the judge calls, and a standalone program."""

import ast
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from itertools import groupby
from typing import Any

from mljudge.errors import PackageError
from mljudge.files import read_text
from mljudge.languages.python_io import main_code
from mljudge.packages.native.code import edits
from mljudge.packages.native.code.edits import Piece
from mljudge.packages.native.code.modules import Modules, Resolve
from mljudge.packages.native.code.needs import Needs
from mljudge.problem import Mistake, Problem, Values
from mljudge.values.outputs import BadOutput, Output, returned_parts, shaped
from mljudge.values.shapes import flatten, nest, parameters

MAIN = "<main>"  # The module that reads the input, calls `solve` and prints.
_SOLUTION = "__solution__"  # What that module calls the solution's.
_GIVEN = "<given>"


class Solution:
    """Modules whose `solve` takes inputs by name and returns the outputs.

    Arrays reach `solve` as NumPy arrays if the modules import NumPy, and as lists otherwise.
    `libraries` are the top-level names of all that they import. `given` holds a mistake's VALUE.
    """

    def __init__(self, problem: Problem, name: str, path: str, resolve: Resolve) -> None:
        self.problem, self.name, self.path = problem, name, path
        self._resolve: Resolve = lambda module, importer: (
            path if module == _SOLUTION else resolve(module, importer)
        )
        try:
            needs = Needs([path], _read, self._resolve, script=False)
        except (SyntaxError, ValueError) as error:
            raise PackageError(f"{getattr(error, 'filename', None) or path}: {error}") from error
        self.libraries = needs.libraries()
        self.uses_numpy = "numpy" in needs.libraries(lazy=False)
        self.pieces = _pieces(needs)
        self.given: dict[str, float] = {}
        self._needs, self._origin = needs, self
        self._versions: dict[tuple[str, str], list[Piece]] = {}
        if not self.pieces:
            raise PackageError(f"{path}: it must define a function named solve")

    def edited(self, *mistakes: Mistake, value: float | None = None) -> "Solution":
        """This solution with mistakes made in it, and their parameter at a value or its example.

        Raises PackageError if an edit does not fit.
        """
        name = "+".join(mistake.id for mistake in mistakes)
        try:
            pieces = edits.merged(self._all_pieces, list(map(self._version, mistakes)))
        except edits.Misfit as error:
            raise PackageError(f"{self.path}: mistake '{name}' {error}") from None
        wrong = self.with_pieces(name, pieces)
        for parameter in (mistake.parameter for mistake in mistakes if mistake.parameter):
            wrong.given = {"VALUE": parameter.example if value is None else value}
        return wrong

    def _version(self, mistake: Mistake) -> list[Piece]:
        key = mistake.part, repr(mistake.edits)
        if key not in self._versions:
            self._versions[key] = edits.edited(self._all_pieces, mistake.edits, mistake.part)
        return self._versions[key]

    def with_pieces(self, name: str, pieces: list[Piece]) -> "Solution":
        """This solution with other text in its modules."""
        other = object.__new__(Solution)
        cached = {key for key, member in vars(Solution).items() if type(member) is cached_property}
        vars(other).update({key: value for key, value in vars(self).items() if key not in cached})
        other.name, other.pieces, other._versions = name, pieces, {}
        return other

    @cached_property
    def _all_pieces(self) -> list[Piece]:
        if any(piece.path == MAIN for piece in self.pieces):
            return self.pieces
        main = main_code(self.problem, self._parameters(), self.uses_numpy)
        imports = f"from {_SOLUTION} import solve\n" + "import numpy as np\n" * self.uses_numpy
        return [*self.pieces, Piece(MAIN, imports, False), Piece(MAIN, main, True)]

    def _parameters(self) -> list[str]:
        # Reading the definition spares the imports that running it would cost.
        for statement in reversed(self._needs.modules[self.path]):
            if isinstance(node := statement.node, ast.FunctionDef) and node.name == "solve":
                return self._inputs("solve", [a.arg for a in node.args.args + node.args.kwonlyargs])
        return list(parameters(self.solve))

    def _inputs(self, function: str, names: Iterable[str]) -> list[str]:
        for stray in set(names) - {field.name for field in self.problem.inputs}:
            raise PackageError(f"{self.path}: {function} takes '{stray}', which is not an input")
        return list(names)

    @property
    def changes_main(self) -> bool:
        """Whether a mistake edits the reading or the printing, which only `code` then shows."""
        return self._all_pieces[-1] != self._origin._all_pieces[-1]

    @cached_property
    def texts(self) -> dict[str, str]:
        """The text of each module, by path."""
        return _texts(self.pieces)

    @cached_property
    def code(self) -> str:
        """A whole program in one file."""
        from mljudge.packages.native.code.bundling import bundle

        texts = _texts(self._all_pieces)
        texts[_GIVEN] = "".join(f"{name} = {value!r}\n" for name, value in self.given.items())
        try:
            whole = [_GIVEN, self.path, MAIN]
            return bundle(
                Needs(whole, lambda p: texts[p] if p in texts else _read(p), self._resolve)
            )
        except (SyntaxError, ValueError) as error:
            raise PackageError(f"{self.path}: '{self.name}' is not a program: {error}") from error

    @cached_property
    def _modules(self) -> Modules:
        return Modules(self._resolve, self.texts, self.given)

    @cached_property
    def namespace(self) -> dict[str, Any]:
        """The globals of the solution's own module."""
        own = self._modules.run(self.path)
        # An edit may use any name of the standalone program, whichever module it falls in.
        spaces = [vars(module) for module in self._modules.loaded.values()]
        for space in spaces:
            for other in spaces:
                lent = other.keys() - space["__builtins__"].keys()
                space["__builtins__"].update({name: other[name] for name in lent})
        return own

    @cached_property
    def solve(self) -> Callable[..., Any]:
        """The function."""
        return self.function("solve")

    def function(self, name: str) -> Callable[..., Any]:
        """One of the module's functions, whose parameters are inputs."""
        function: Callable[..., Any] | None = self.namespace.get(name)
        if not hasattr(function, "__code__") or function is None:
            raise PackageError(f"{self.path}: it must define a function named {name}")
        self._inputs(name, parameters(function))
        return function

    def arguments(self, function: Callable[..., Any], values: Values) -> Values:
        """Copies of the inputs that a function names, in the form that this solution takes."""
        wanted, arguments = parameters(function), {}
        for field in (field for field in self.problem.inputs if field.name in wanted):
            value = values[field.name]
            if self.uses_numpy and not field.text:
                import numpy as np

                array: Any = np.array(value, field.kind)
                arguments[field.name] = array if array.ndim else array.item()
            else:
                arguments[field.name] = nest(flatten(value), field.shape(values))
        return arguments

    def call(self, values: Values, function: Callable[..., Any] | None = None) -> Any:
        """What `solve`, or another function, returns. Whatever it raises passes through."""
        function, quiet = function or self.solve, nullcontext()
        if self.uses_numpy:
            import numpy as np

            quiet = np.errstate(all="ignore")  # type: ignore[assignment]
        with quiet:
            return function(**self.arguments(function, values))

    def __call__(self, values: Values) -> list[Any]:
        """Every output entry, in printed order. Whatever `solve` raises passes through."""
        return joined(shaped(self.problem.outputs, values, self.call(values), strict=False))

    def printed(self, values: Values) -> bytes:
        """What the program prints, in whatever shapes. Whatever `solve` raises passes through."""
        fields, spec = self.problem.outputs, self.problem.rule.spec
        parts = zip(fields, returned_parts(fields, self.call(values)))
        return " ".join(word for f, part in parts for word in f.spell(flatten(part), spec)).encode()

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn a failure of this code into a PackageError that names its file and line."""
        try:
            yield
        except PackageError:
            raise
        except BadOutput as error:
            raise PackageError(f"{self.path}: {error}") from error
        except (Exception, SystemExit) as error:
            raise self._modules.blame(error, self.path) from error

    def outputs(self, values: Values) -> list[Output]:
        """The outputs of a solution that must be right: any failure is a PackageError."""
        with self.blamed():
            outputs = shaped(self.problem.outputs, values, self.call(values), strict=False)
        for field, _, flat in outputs:
            if not field.text and not all(map(math.isfinite, flat)):
                raise PackageError(f"{self.path}: solve returned a value that is not finite")
            if field.integer and not all(isinstance(entry, int) for entry in flat):
                flat[:] = map(int, flat)
        return outputs

    def truth(self, values: Values) -> list[Any]:
        """The entries of `outputs`, in printed order."""
        return joined(self.outputs(values))


def joined(outputs: list[Output]) -> list[Any]:
    """Every entry, in printed order."""
    return [entry for output in outputs for entry in output.flat]


def _read(path: str) -> str:
    return read_text(path, PackageError)


def _pieces(needs: Needs) -> list[Piece]:
    """The modules, cut where need begins and ends. An import that repeats is needed only once."""
    kept = {statement for _, statement in needs.kept()}
    imports = {s.text.strip(): s for _, s in needs.kept() if s.is_import}
    ours = {s for path, s in needs.kept() for name, _, _ in s.imports if needs.resolve(name, path)}
    kept -= {s for s in kept if s.is_import and (s in ours or imports[s.text.strip()] is not s)}
    return [
        Piece(path, "".join(f"{statement.text}\n" for statement in run), needed)
        for path, statements in needs.modules.items()
        for needed, run in groupby(statements, kept.__contains__)
    ]


def _texts(pieces: list[Piece]) -> dict[str, str]:
    return {path: "".join(p.text for p in run) for path, run in groupby(pieces, lambda p: p.path)}
