"""Run many edited versions of a submission in one process, and write a line of JSON for each."""

from __future__ import annotations
import __future__

import ast
import builtins
import io
import json
import marshal
import os
import re
import signal
import sys
import time
import warnings
from array import array
from functools import cache, cached_property
from itertools import pairwise

from mljudge.diagnosis.locate.inside.recording import FILE, Collector, Recorder, kind_of
from mljudge.diagnosis.locate.inside.rewriting import BIND, FUEL, NOTE, Rewriter
from mljudge.submissions.harness.calling import call, forms, make_harmless

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

RUN, COLLECT, TRACE = "run", "collect", "trace"
MOST_TURNS = 50_000
MOST_STALLS = 4  # After this many versions have had to be stopped, the rest are not tried.
_WHILE = re.compile(r"(?m)^([ \t]*while\b)(?!.*:=)")


class Stalled(BaseException):
    """A version has run for far longer than the submission does."""


class Endless(BaseException):
    """A version's `while` loops have used up their turns."""


class _Sink(io.BytesIO):
    def close(self) -> None:
        pass


def _stall(*_: object) -> None:
    raise Stalled


def _alarm(seconds: float) -> None:
    """Where there is no such timer, the limits of the whole process stop a version."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, _stall)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)


@cache
def _noting(line: str) -> str:
    """A line that notes its results, if it is a statement. Most are the same in every version."""
    try:
        tree = ast.parse(line.lstrip())
    except SyntaxError:
        return line
    if any(hasattr(node, "body") for node in tree.body):
        return line
    Rewriter(tree, brief=True)
    return line[: len(line) - len(line.lstrip())] + "; ".join(map(ast.unparse, tree.body))


class Bench:
    """`function` is None for a whole program, or else the arguments of `forms`."""

    def __init__(self, text: str, cuts: list[int], function: list[Any] | None) -> None:
        self._text, self._cuts, self._function = text, cuts, function
        lazy = re.search(r"__future__.*annotations", text)
        self._flags = __future__.annotations.compiler_flag if lazy else 0
        self._compiled = cache(self._compile)
        self._named: dict[str, list[str]] | None = None
        self.turns = self.stalls = self._most_turns = 0

    @cached_property
    def _continued(self) -> set[str]:
        """The lines that go on with an expression, and may look like statements."""
        lines, nodes = self._text.split("\n"), ast.walk(ast.parse(self._text))
        spans = ((node.lineno, node.end_lineno) for node in nodes if isinstance(node, ast.expr))
        return {line for first, last in spans for line in lines[first:last]}

    def _compile(self, text: str, mode: str) -> CodeType:
        tree: str | ast.Module
        if mode == TRACE:
            Rewriter(tree := ast.parse(text), fuelled=True)
        else:
            if mode == COLLECT:
                lines = text.split("\n")
                text = "\n".join(one if one in self._continued else _noting(one) for one in lines)
            tree = _WHILE.sub(rf"\1 {FUEL}() and ", text)
        code: CodeType = compile(tree, FILE, "exec", self._flags, dont_inherit=True)
        return code

    def _parts(self, edit: tuple[int, int, str] | None, mode: str) -> list[CodeType]:
        """A version's top-level statements. Only those that an edit touches are compiled anew."""
        if mode == TRACE:
            return [self._compiled(self._text, mode)]
        start, end, new = edit or (0, 0, "")
        text, shift = self._text[:start] + new + self._text[end:], len(new) - (end - start)
        before = [cut for cut in self._cuts if cut + new[:1].isspace() <= start]
        cuts = [0, *before, *(cut + shift for cut in self._cuts if cut > end), len(text)]
        return [self._compiled(text[a:b], mode) for a, b in pairwise(cuts)]

    def _turn(self, *_: object) -> bool:
        self.turns += 1
        if self.turns > self._most_turns:
            raise Endless
        return True

    def _execute(self, parts: list[CodeType], data: bytes, hooks: dict[str, Any]) -> str:
        source, sink = io.BytesIO(data), _Sink()
        streams = sys.stdin, sys.stdout = io.TextIOWrapper(source), io.TextIOWrapper(sink)
        sys.stderr = io.StringIO()

        def open_(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
            for stream, names in zip(streams, [(0, "/dev/stdin"), (1, "/dev/stdout")]):
                if file in names:
                    return stream.buffer if "b" in mode else stream
            return open(file, mode, *arguments, **options)

        name = "submission" if self._function else "__main__"
        module = sys.modules[name] = type(sys)(name)
        space = vars(module)
        space.update(hooks, __builtins__=builtins, __file__=FILE, open=open_)
        space[FUEL] = self._turn
        try:
            for part in parts:
                exec(part, space)
        except SystemExit as request:
            if request.code or self._function:
                raise
        if self._function:
            name, inputs, _ = self._function
            self._named = self._named or forms(space[name], *self._function)
            return call(space[name], self._named, inputs, data)
        sys.stdout.flush()
        return sink.getvalue().decode(errors="replace")

    def attempt(
        self, edit: Any, test: tuple[bytes, int], mode: str, patience: tuple[float, int]
    ) -> dict[str, Any]:
        """What the mode records, and `output` if a version ends well and is not too long."""
        (data, most), (seconds, self._most_turns), self.turns = test, patience, 0
        recorder, collector = Recorder(), Collector()
        reply: dict[str, Any] = {}
        hooks = {NOTE: collector.note if mode == COLLECT else recorder.note, BIND: recorder.bind}
        try:
            parts = self._parts(edit, mode)
            try:
                _alarm(seconds)
                output = self._execute(parts, data, hooks)
            finally:
                _alarm(0)
            if len(output) <= most:
                reply["output"] = output
        except BaseException as error:
            reply["stalled"] = isinstance(error, Stalled)
            self.stalls += reply["stalled"]
            if mode == TRACE:
                reply["crash"] = _crash(error)
        if mode == COLLECT:
            reply["numbers"] = array("d", collector.numbers).tobytes().hex()
        elif mode == TRACE:
            kinds = [(site, *kind_of(value)) for site, value in recorder.latest.items()]
            reply.update(steps=recorder.steps, kinds=kinds, work=recorder.work)
        return reply


def _crash(error: BaseException) -> tuple[str, str, list[Any]]:
    """An error's class and text, and the span under way in each of the submission's frames."""
    spans, entry = [], error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if code.co_filename == FILE:
            spans.append(list(code.co_positions())[entry.tb_lasti // 2])
        entry = entry.tb_next
    return type(error).__name__, str(error)[:300], spans[::-1][:8]


def try_versions(function: list[Any] | None, libraries: list[str]) -> None:
    """Do the job on standard input. Its tries pair an edit with the index of an input."""
    with open(0, "rb", closefd=False) as file:
        text, cuts, mode, inputs, tries = marshal.loads(file.read())
    replies = open(os.dup(1), "w")  # noqa: SIM115
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    make_harmless()
    own_module = sys.modules["__main__"]  # noqa: F841 (a whole program takes its place)
    for library in map(__import__, libraries):
        if hasattr(library, "set_default_dtype"):
            library.set_default_dtype(library.float64)
    bench = Bench(text, cuts, function)
    # The seconds, and the turns of `while` loops, after which a version is stopped.
    patience = [(1.0, MOST_TURNS)] * len(inputs)
    for at in {at for edit, at in tries if edit}:
        began = time.process_time()
        ended = "output" in bench.attempt(None, inputs[at], mode, (0.3, MOST_TURNS))
        seconds = min(0.03 + 10 * (time.process_time() - began), 0.5)
        patience[at] = seconds, 1000 + 2 * inputs[at][1] + 10 * bench.turns * ended
    bench.stalls = 0
    for edit, at in tries:
        spent = bench.stalls >= (MOST_STALLS if edit else 1)
        reply = {} if spent else bench.attempt(edit, inputs[at], mode, patience[at])
        print(json.dumps(reply), file=replies, flush=True)
