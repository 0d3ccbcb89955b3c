"""The judge's side of a function's call: a test in, and the text that a program would print out."""

import json
import marshal
from typing import Any

from mljudge.errors import PackageError, UserError
from mljudge.files import read_bytes
from mljudge.packages.native.package import Package
from mljudge.problem import Problem, Values
from mljudge.runner import CompileError
from mljudge.submissions.harness.calling import ARRAYS, LISTS, TENSORS
from mljudge.values.outputs import BadOutput, printed, shaped
from mljudge.values.shapes import flatten

# What a result may cause, since it is whatever the run says that it is.
_UNREADABLE = (TypeError, ValueError, AttributeError, ArithmeticError, LookupError, RecursionError)
_WRITTEN = {LISTS: "{}", ARRAYS: "np.array({})", TENSORS: "torch.tensor({}{})"}


def signature(problem: Problem) -> dict[str, tuple[str, bool]]:
    """Each input's type of entry, and whether it is an array."""
    return {field.name: (field.kind.__name__, bool(field.axes)) for field in problem.inputs}


def request(package: Package, input: bytes | str) -> tuple[Values, bytes]:
    """The values of an input or of its file, and the same in the form that the harness takes."""
    if isinstance(input, str):
        values = package.parse(read_bytes(input), input)
    else:
        try:
            values = package.parse(input, "A function cannot be given this input")
        except PackageError:
            raise
        except UserError as error:
            raise CompileError(str(error)) from None
    shapes = {field.name: field.shape(values) for field in package.problem.inputs}
    return values, marshal.dumps((values, shapes))


def taken(problem: Problem, named: dict[str, Any]) -> dict[str, str]:
    """The outermost form of each input that is taken. No word of the run's own gets through."""
    found = {}
    for field in problem.inputs:
        if isinstance(forms := named.get(field.name), list):
            found[field.name] = next((form for form in _WRITTEN if [form] == forms[:1]), "")
    return found


def as_call(name: str, takes: dict[str, str], problem: Problem, values: Values) -> str:
    """Python that calls a function on these values."""
    parts = []
    for field in problem.inputs:
        if field.name in takes:
            dtype = ", dtype=torch.float64" * field.real
            written = _WRITTEN.get(takes[field.name], "{}").format(repr(values[field.name]), dtype)
            parts.append(f"{field.name}={written}")
    line = f"{name}({', '.join(parts)})"
    return line if len(line) <= 88 else f"{name}(\n" + "".join(f"    {p},\n" for p in parts) + ")"


def output(problem: Problem, values: Values, packing: str, result: Any) -> tuple[bytes, str]:
    """A result as text, and a sentence if its form is wrong. `packing` is what held it."""
    count = sum(not field.implied for field in problem.outputs)
    if packing == "array" and count > 1 and not (isinstance(result, list) and len(result) == count):
        result = [result]
    try:
        return printed(problem.rule, values, shaped(problem.outputs, values, result)), ""
    except BadOutput as error:
        complaint = str(error)
    except _UNREADABLE:
        return b"", "The function's result cannot be read as the problem's outputs"
    if packing == "tuple" and count == 1 and isinstance(result, list) and len(result) > 1:
        name = problem.outputs[-1].name
        complaint = f"The function returns {len(result)} values; it should return 1: `{name}`"
    elif packing == "tuple" and count == 1:
        complaint += ", and not inside a tuple"
    return _loosely(problem, result), complaint


def _loosely(problem: Problem, result: Any) -> bytes:
    """Whatever entries there are, in order: a known mistake may explain a wrong shape too."""
    fields = [field for field in problem.outputs if not field.implied]
    parts = result if len(fields) > 1 and isinstance(result, list) else [result]
    lines = []
    for field, part in zip(fields + fields[-1:] * len(parts), parts):
        try:
            lines.append(" ".join(field.spell(flatten(part), problem.rule.spec)) + "\n")
        except _UNREADABLE:
            return b""
    return "".join(lines).encode(errors="replace")


def decoded(text: bytes | str) -> Any:
    """JSON from a run, or None if the run did not write it as the harness does."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
