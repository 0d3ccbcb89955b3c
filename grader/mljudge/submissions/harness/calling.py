"""Call a function with the inputs that it names, in the form that it asks for."""

from __future__ import annotations

import builtins
import inspect
import json
import marshal
import os
import re
import sys
import time
from importlib.machinery import ModuleSpec
from itertools import takewhile

from mljudge.submissions.harness.frames import print_own_frames
from mljudge.submissions.harness.watching import new_module, watch_run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

_HIDDEN_FROM_TRACEBACKS = True
LISTS, ARRAYS, TENSORS = "lists", "NumPy arrays", "PyTorch tensors"
_ANNOTATIONS = {
    LISTS: r"\b(list|List|Sequence|tuple|Tuple)\b",
    ARRAYS: r"ndarray|NDArray|ArrayLike|\barray\b",
    TENSORS: r"[Tt]ensor\b",
}
# Tests share a process only while starting one would cost about as much as they do.
SHARED_CPU_SECONDS, SHARED_WALL_SECONDS = 0.2, 0.8


class Misfit(Exception):
    """A function's parameters or result do not fit the problem. The message says how."""


def undecorated(function: Any) -> Any:
    """The function behind its decorators, whether or not they use `functools.wraps`."""
    function = inspect.unwrap(function)
    code = function.__code__ if inspect.isfunction(function) else None
    if code and not code.co_argcount and code.co_flags & inspect.CO_VARARGS:
        held = inspect.getclosurevars(function).nonlocals.values()
        inner = [one for one in held if inspect.isfunction(one) and one is not function]
        if len(inner) == 1:
            return undecorated(inner[0])
    return function


def forms(function: Any, name: str, inputs: dict[str, Any], default: str) -> dict[str, list[str]]:
    """For each input that a function takes: the forms that its annotation names, outermost first.

    `inputs` holds each input's type of entry, and whether it is an array.
    """
    if not callable(function):
        raise Misfit(f"`{name}` is not a function")
    function = getattr(function, "forward", function)  # A layer's call takes anything.
    if inspect.isfunction(function):
        function = undecorated(function)
    found: dict[str, list[str]] = {}
    scope = getattr(undecorated(function), "__globals__", {})
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind == parameter.VAR_KEYWORD:
            found = {key: [default] * is_array for key, (_, is_array) in inputs.items()} | found
        elif parameter.name in inputs:
            named = parameter.annotation is not parameter.empty and _named(
                parameter.annotation, scope
            )
            found[parameter.name] = named or [default] * inputs[parameter.name][1]
        elif parameter.default is parameter.empty and parameter.kind != parameter.VAR_POSITIONAL:
            raise Misfit(
                f"`{name}` takes `{parameter.name}`, which is not an input of this problem; "
                f"the inputs are {', '.join(inputs)}"
            )
    return {key: [] if inputs[key][0] == "str" else named for key, named in found.items()}


def _named(annotation: Any, scope: dict[str, Any]) -> list[str]:
    if isinstance(annotation, str):
        annotation = scope.get(annotation, annotation)
    text = repr(getattr(annotation, "__value__", annotation))  # The `type` statement hides it.
    matches = [(re.search(words, text), form) for form, words in _ANNOTATIONS.items()]
    return [form for _, form in sorted((match.start(), form) for match, form in matches if match)]


def _argument(value: Any, shape: list[int], entry: str, named: list[str]) -> Any:
    if not named or named == [LISTS]:
        return value
    if named[0] == LISTS:
        return list(_argument(value, shape, entry, named[1:]))
    if named[0] == ARRAYS:
        build, library = "array", "numpy"
    else:
        build, library = "tensor", "torch"
    module = __import__(library)
    array = getattr(module, build)(value, dtype=getattr(module, entry + "64"))
    return array if value else array.reshape(shape)


def call(function: Any, named: dict[str, list[str]], inputs: dict[str, Any], test: bytes) -> str:
    """What a function returns for a test's marshalled values and shapes, as a line of JSON."""
    values, shapes = marshal.loads(test)
    given = {key: _argument(values[key], shapes[key], inputs[key][0], named[key]) for key in named}
    del values
    # A decorator may pass on only what it gets by position.
    code = getattr(undecorated(function), "__code__", None)
    leading = takewhile(given.__contains__, code.co_varnames[: code.co_argcount] if code else ())
    result = function(*[given.pop(key) for key in leading], **given)
    packing = "array" if hasattr(result, "shape") else "tuple" * isinstance(result, tuple)
    if hasattr(result, "__dataclass_fields__"):
        result = {key: getattr(result, key) for key in result.__dataclass_fields__}
    return json.dumps([packing, result], default=_plain, skipkeys=True, separators=(",", ":"))


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist") and type(plain := value.tolist()) is not type(value):
        return plain
    if hasattr(value, "__float__"):
        return float(value)
    if hasattr(value, "__iter__") and not isinstance(value, set):
        return list(value)
    raise Misfit(
        f"The function returns a value of type {type(value).__name__}, where numbers belong"
    )


class _Inert:
    """Stands in for a module whose calls are to do nothing."""

    __spec__ = ModuleSpec("inert", None)

    def __getattr__(self, name: str) -> _Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **options: object) -> _Inert:
        return self

    __getitem__ = __setitem__ = __call__

    def __iter__(self) -> Iterator[_Inert]:
        return iter((self, self))  # A figure and its axes.


def make_harmless() -> None:
    """A function's own checks and plots do nothing, and what it displays is printed."""
    for module in "mljudge", "matplotlib", "matplotlib.pyplot", "seaborn":
        sys.modules[module] = _Inert()  # type: ignore[assignment]
    vars(builtins)["display"] = print


def serve(
    compiled: bytes,
    name: str,
    inputs: dict[str, Any],
    default: str,
    libraries: Sequence[str],
    own_modules: Sequence[str],
    shortcuts: Sequence[str],
) -> None:
    """Answer each test on standard input. Each reply is a word, a space, and JSON."""
    with open(0, "rb", closefd=False) as file:
        tests = marshal.loads(file.read())
    code, replies = marshal.loads(compiled), open(os.dup(1), "w")  # noqa: SIM115
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.excepthook = print_own_frames
    modules = {library: __import__(library) for library in libraries}
    make_harmless()
    watcher = watch_run(shortcuts)
    cpu_due, due = time.process_time() + SHARED_CPU_SECONDS, time.monotonic() + SHARED_WALL_SECONDS
    named = None
    while tests:
        start = time.process_time()
        if named is not None and (start > cpu_due or time.monotonic() > due):
            return
        # Each test gets the learner's modules anew, as it would in a process of its own.
        for module in own_modules:
            sys.modules.pop(module, None)
        if tensors := modules.get("torch"):
            tensors.set_default_dtype(tensors.float64)
        try:
            watcher.paused = True  # A file's own test may compare with a library.
            function = new_module("submission", code).get(name)
            watcher.paused = False
            if named is None:
                named = forms(function, name, inputs, default)
                print("takes", json.dumps(named), file=replies, flush=True)
            reply = call(function, named, inputs, tests.pop(0))
        except Misfit as misfit:
            print("misfit", json.dumps(str(misfit)), file=replies, flush=True)
            return
        replies.write(f"returned [{time.process_time() - start:.6f},{reply}]\n")
        replies.flush()
