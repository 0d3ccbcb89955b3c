"""A package's Python solution: a function that the judge calls, and a standalone program."""

import math
import re
import sys
from collections.abc import Callable
from functools import cached_property
from typing import Any

from mljudge.errors import PackageError
from mljudge.problem import Mistake, Problem, Values
from mljudge.values.fields import OPEN, flatten, lay_out, nest


class Solution:
    """`code` is a whole program, whose `solve` takes inputs by name and returns the outputs.

    Arrays reach `solve` as NumPy arrays if the program imports NumPy, and as lists otherwise.
    """

    def __init__(self, problem: Problem, name: str, path: str, code: str) -> None:
        self.problem, self.name, self.path, self.code = problem, name, path, code
        self.uses_numpy = uses_numpy(code)

    def edited(self, *mistakes: Mistake) -> "Solution":
        """This solution with mistakes made in it. Raises PackageError if an edit does not fit."""
        code = self.code
        for mistake in mistakes:
            for old, new in mistake.edits.items():
                if (count := code.count(old)) != 1:
                    raise PackageError(
                        f"{self.path}: mistake '{mistake.id}' edits {old!r}, "
                        f"which must occur once but occurs {count} times"
                    )
                code = code.replace(old, new)
            if mistake.parameter:
                constant = f"\n\n\nVALUE = {mistake.parameter.example!r}\n\n\n"
                code = code.replace("\n\n\n", constant, 1)
        name = "+".join(mistake.id for mistake in mistakes)
        return Solution(self.problem, name, self.path, code)

    @cached_property
    def namespace(self) -> dict[str, Any]:
        """The program's globals."""
        namespace: dict[str, Any] = {"__name__": "solution", "print": aside}
        exec(compile(self.code, f"<{self.name}>", "exec"), namespace)
        return namespace

    def arguments(self, function: Callable[..., Any], values: Values) -> Values:
        """Copies of the inputs that a function names, in the form that this solution takes."""
        wanted = parameters(function)
        fields = [field for field in self.problem.inputs if field.name in wanted]
        if not self.uses_numpy:
            return {f.name: nest(flatten(values[f.name]), f.shape(values)) for f in fields}
        import numpy as np

        arrays = {f.name: np.array(values[f.name], int if f.integer else float) for f in fields}
        return {name: array if array.ndim else array.item() for name, array in arrays.items()}

    def __call__(self, values: Values) -> list[Any]:
        """Every output number, in printed order. Whatever `solve` raises passes through."""
        solve = self.namespace["solve"]
        if self.uses_numpy:
            with self.namespace["np"].errstate(all="ignore"):
                result = solve(**self.arguments(solve, values))
        else:
            result = solve(**self.arguments(solve, values))

        outputs = self.problem.outputs
        numbers: list[Any] = []
        for field, part in zip(outputs, result if len(outputs) > 1 else [result], strict=True):
            flat = flatten(part)
            if field.axes != [OPEN]:
                shape = tuple(field.shape(values))
                if len(flat) != math.prod(shape):
                    raise ValueError(
                        f"{field.name} has {len(flat)} values, but its shape is {shape}"
                    )
                if getattr(part, "ndim", 0) == len(shape) > 1 and part.shape != shape:
                    raise ValueError(f"{field.name} has the shape {part.shape}, not {shape}")
            numbers += map(int if field.integer else float, flat)
        return numbers

    def truth(self, values: Values) -> list[Any]:
        """Like a call, for a solution that must be right: any failure is a PackageError."""
        try:
            numbers = self(values)
        except (Exception, SystemExit) as error:
            import traceback

            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame.lineno or 1 for frame in frames if frame.filename == f"<{self.name}>"]
            line = f" in `{self.code.splitlines()[ours[-1] - 1].strip()}`" if ours else ""
            raise PackageError(f"{self.path}: {type(error).__name__}{line}: {error}") from error
        if not all(map(math.isfinite, numbers)):
            raise PackageError(f"{self.path}: solve returned a value that is not finite")
        return numbers


def aside(*parts: object, **options: Any) -> None:
    """A package's `print`. Standard output is the judge's own, and may be JSON."""
    print(*parts, **{**options, "file": sys.stderr})


def uses_numpy(code: str) -> bool:
    """Whether a solution works on arrays."""
    return bool(re.search(r"^import numpy as np\b", code, re.MULTILINE))


def parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    """The names that a function takes."""
    code = function.__code__
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def answer_text(problem: Problem, values: Values, numbers: list[Any]) -> bytes:
    """The answer file for an input, given its true outputs."""
    write = problem.rule.write
    tokens = [write(value) if isinstance(value, float) else str(value) for value in numbers]
    return lay_out(problem.outputs, values, " ".join(tokens).encode().split())
