"""A package's Python solution: a function that the judge calls, and a standalone program."""

import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any

from mljudge.errors import PackageError
from mljudge.packages.native.code.modules import Modules, Resolve
from mljudge.problem import Mistake, Problem, Values
from mljudge.values.outputs import BadOutput, Output, returned_parts, shaped
from mljudge.values.shapes import flatten, nest, parameters, unwrapped

if TYPE_CHECKING:
    from mljudge.packages.native.code.listing import Listing


class Solution:
    """Modules whose `solve` takes inputs by name and returns the outputs.

    Arrays reach `solve` as NumPy arrays if the modules import NumPy, and as lists otherwise.
    """

    def __init__(self, problem: Problem, name: str, path: str, resolve: Resolve) -> None:
        self.problem, self.name, self.path, self._resolve = problem, name, path, resolve
        self._modules = Modules(resolve)

    @cached_property
    def listing(self) -> "Listing":
        """Its text as it is on disk. Running a solution needs none of that."""
        from mljudge.packages.native.code.listing import Listing

        def takes(names: Sequence[str] | None) -> list[str]:
            return self._inputs("solve", parameters(self.solve) if names is None else names)

        return Listing(self.problem, self.path, self._resolve, takes)

    def edited(self, *mistakes: Mistake, value: float | None = None) -> "Solution":
        """This solution with mistakes made in it, and their parameter at a value or its example.

        Raises PackageError if an edit does not fit.
        """
        name = "+".join(mistake.id for mistake in mistakes)
        given = {}
        for parameter in filter(None, (mistake.parameter for mistake in mistakes)):
            given["VALUE"] = parameter.example if value is None else value
        return self.rewritten(name, self.listing.edited(name, mistakes), given)

    def rewritten(
        self, name: str, texts: Mapping[str, str], given: Mapping[str, Any] = {}
    ) -> "Solution":
        """This solution with other texts at some paths, and with more names in every module."""
        other = Solution(self.problem, name, self.path, self._resolve)
        other.listing, other._modules = self.listing, Modules(self._resolve, texts, given)
        return other

    @property
    def changes_main(self) -> bool:
        """Whether a mistake edits the reading or the printing, which only `code` then shows."""
        return self.listing.has_other_main(self._modules.texts)

    @cached_property
    def code(self) -> str:
        """A whole program in one file."""
        return self.listing.program(self.name, self._modules.texts, self._modules.given)

    @cached_property
    def namespace(self) -> dict[str, Any]:
        """The globals of the solution's own module."""
        own = self._modules.run(self.path)
        # Any module may use the others' libraries, and an edit any name of the whole program.
        spaces = [vars(module) for module in self._modules.loaded.values()]
        names = {name: value for space in reversed(spaces) for name, value in space.items()}
        if not self._modules.texts:
            names = {name: value for name, value in names.items() if type(value) is ModuleType}
        for space in spaces:
            space["__builtins__"].update(names | space["__builtins__"])
        return own

    @cached_property
    def solve(self) -> Callable[..., Any]:
        """The function."""
        return self.function("solve")

    def function(self, name: str) -> Callable[..., Any]:
        """One of the module's functions, whose parameters are inputs."""
        function: Callable[..., Any] | None = self.namespace.get(name)
        if function is None or not hasattr(unwrapped(function), "__code__"):
            raise PackageError(f"{self.path}: it must define a function named {name}")
        self._inputs(name, parameters(function))
        return function

    def _inputs(self, function: str, names: Sequence[str]) -> list[str]:
        for stray in set(names) - {field.name for field in self.problem.inputs}:
            raise PackageError(f"{self.path}: {function} takes '{stray}', which is not an input")
        return list(names)

    @property
    def _numpy(self) -> Any:
        """NumPy, if this solution works on its arrays. Its modules must have been run."""
        return "numpy" in sys.modules and self.listing.uses_numpy and sys.modules["numpy"]

    def arguments(self, function: Callable[..., Any], values: Values) -> Values:
        """Copies of the inputs that a function names, in the form that this solution takes."""
        wanted, np, arguments = parameters(function), self._numpy, {}
        for field in self.problem.inputs:
            if field.name in wanted and np and not field.text:
                array = np.array(values[field.name], field.kind)
                arguments[field.name] = array if array.ndim else array.item()
            elif field.name in wanted:
                arguments[field.name] = nest(flatten(values[field.name]), field.shape(values))
        return arguments

    def call(self, values: Values, function: Callable[..., Any] | None = None) -> Any:
        """What `solve`, or another function, returns. Whatever it raises passes through."""
        function = function or self.solve
        if not (np := self._numpy):
            return function(**self.arguments(function, values))
        with np.errstate(all="ignore"):
            return function(**self.arguments(function, values))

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
                raise PackageError(f"{self.path}: solve returned a fraction in {field.name}")
        return outputs

    def truth(self, values: Values) -> list[Any]:
        """The entries of `outputs`, in printed order."""
        return [entry for output in self.outputs(values) for entry in output.flat]
