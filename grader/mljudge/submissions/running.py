"""Run a submission of any kind on inputs, as if it were a whole program."""

import marshal
import os
import re
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any

from mljudge.packages.native.package import Package
from mljudge.packages.task import Task
from mljudge.problem import Values
from mljudge.results import Execution, Limits
from mljudge.runner import CompileError, Program, Source
from mljudge.runner.forkserver.preload import HEAVY
from mljudge.runner.repeating import FORGETFUL, Repeatable
from mljudge.submissions import harness, syntax
from mljudge.submissions.harness import CALLING, FRAMES, WATCHING
from mljudge.submissions.submission import Submission

Input = bytes | str
_MARK = rb"\0shortcut (\d{1,3})\0"
_NO_RETURN = "The function ended the program instead of returning"
# A value takes more room as JSON than as rounded text.
_JSON_ROOM = 3


def start(submission: Submission, task: Task, lenient: bool = True, **options: Any) -> Program:
    """A submission's `Program`, which takes the same options. Raises CompileError.

    Unless `lenient`, a run that takes a shortcut gets a complaint.
    """
    source, package, limits = submission.source, task.package, task.limits
    shortcuts = list(package.problem.shortcuts) if package else []
    if package and submission.function:
        return Function(submission, package, lenient, limits, **options)
    code = b"\n".join([source.code, *(data for _, data in source.extra)])
    if source.language.name == "python":
        source = _as_module(source)
        libraries = {name.partition(".")[0].encode() for name in shortcuts}
        if any(library in code for library in libraries):
            compiled = syntax.compiled(source.code, source.name)
            if not isinstance(compiled, SyntaxError):
                script = harness.script(
                    [FRAMES, WATCHING], "run_program", marshal.dumps(compiled), shortcuts
                )
                # On this word the runner flushes what the program has printed through C.
                script += b"# ctypes\n" * (b"ctypes" in code)
                return Watched(_beneath(script, source), shortcuts, lenient, limits, **options)
        elif package and _may_share(source):
            return Repeatable(submission.source, limits, **options)
    return Program(submission.source, limits, **options)


def _may_share(source: Source) -> bool:
    """Whether a program's tests may share a process."""
    if source.extra or os.name != "posix":
        return False
    tree = syntax.parse(source.code)
    return not isinstance(tree, SyntaxError) and syntax.imported([tree]) <= FORGETFUL


def takes_of(program: Program) -> dict[str, str]:
    """The form in which a function has got each input that it takes. A program takes none."""
    return program.takes if isinstance(program, Function) else {}


def _as_module(source: Source) -> Source:
    """A source under a name that hides no library, and that the runner knows for Python's."""
    stem = source.name.removesuffix(".py")
    hides = stem in sys.stdlib_module_names or stem in HEAVY
    return source._replace(name=stem + "_" * hides + ".py")


def _beneath(script: bytes, source: Source) -> Source:
    """A source as the files beside a script."""
    return Source(
        harness.NAME, script, source.language, (*source.extra, (source.name, source.code))
    )


def refused(run: Execution) -> Execution:
    """A run with a complaint, if it took a shortcut."""
    if not run.shortcuts:
        return run
    return run._replace(complaint=f"It calls {run.shortcuts[0]}, which is not allowed here")


class Watched(Program):
    """A program whose runs say which shortcuts they took."""

    def __init__(
        self, source: Source, shortcuts: list[str], lenient: bool, limits: Limits, **options: Any
    ) -> None:
        super().__init__(source, limits, **options)
        self._shortcuts, self._lenient = dict(enumerate(shortcuts)), lenient

    def run(self, input: Input) -> Execution:
        (execution,) = self.run_all([input])
        return execution

    def run_all(self, inputs: Iterable[Input]) -> Generator[Execution, None, None]:
        with closing(super().run_all(inputs)) as executions:
            for run in executions:
                taken = [self._shortcuts.get(int(index)) for index in re.findall(_MARK, run.stderr)]
                names = tuple(dict.fromkeys(filter(None, taken)))
                run = run._replace(stderr=re.sub(_MARK, b"", run.stderr), shortcuts=names)
                yield run if self._lenient else refused(run)


class Function(Watched):
    """A run's `stdout` is the function's result as text, and its `stderr` what it printed.

    Once it has run, `takes` has the inputs that it takes, each with the form in which it gets it.
    """

    def __init__(
        self,
        submission: Submission,
        package: Package,
        lenient: bool,
        limits: Limits,
        **options: Any,
    ) -> None:
        self._submission, self._package = submission, package
        self.takes: dict[str, str] = {}
        shortcuts = list(package.problem.shortcuts)
        limits = limits._replace(output_bytes=_JSON_ROOM * limits.output_bytes)
        super().__init__(
            _served(submission, package, shortcuts), shortcuts, lenient, limits, **options
        )

    def run_all(self, inputs: Iterable[Input]) -> Generator[Execution, None, None]:
        """Each input has a process of its own."""
        with closing(self.run_shared([input] for input in inputs)) as batches:
            for executions in batches:
                yield from executions

    def run_shared(
        self, batches: Iterable[Sequence[Input]]
    ) -> Generator[list[Execution], None, None]:
        """Run each batch in one process, under the limits of one test.

        A batch of several gives the runs that returned before anything went wrong, if any.
        """
        from mljudge.submissions import calls

        sent: deque[list[Values]] = deque()

        def requests() -> Iterator[bytes]:
            for batch in batches:
                made = [calls.request(self._package, one) for one in batch]
                sent.append([values for values, _ in made])
                yield marshal.dumps([request for _, request in made])

        with closing(super().run_all(requests())) as executions:
            for run in executions:
                tests = sent.popleft()
                run = run._replace(stderr=self._submission.relabelled(run.stderr))
                answers = [] if run.exceeded else list(self._answers(run, tests))
                if len(tests) > 1:
                    yield [answer._replace(exit_status=0, stderr=b"") for answer in answers]
                elif answers and not run.exit_status:
                    yield [run._replace(stdout=answers[0].stdout, complaint=answers[0].complaint)]
                else:
                    yield [run._replace(stdout=b"", complaint=run.complaint or _NO_RETURN)]

    def _answers(self, run: Execution, tests: list[Values]) -> Iterator[Execution]:
        from mljudge.submissions import calls

        remaining = deque(tests)
        for line in run.stdout.split(b"\n", len(tests) + 1):
            word, _, text = line.partition(b" ")
            match word, calls.decoded(text):
                case b"takes", dict(named) if not self.takes:
                    self.takes = calls.taken(self._package.problem, named)
                case b"misfit", str(complaint) if remaining:
                    remaining.clear()
                    yield run._replace(stdout=b"", complaint=run.complaint or complaint[:1000])
                case b"returned", [float(seconds), [str(packing), result]] if remaining:
                    stdout, complaint = calls.output(
                        self._package.problem, remaining.popleft(), packing, result
                    )
                    seconds = min(run.wall_seconds, abs(seconds))
                    yield run._replace(
                        stdout=stdout,
                        complaint=run.complaint or complaint,
                        cpu_seconds=seconds,
                        wall_seconds=seconds,
                    )


def _served(submission: Submission, package: Package, shortcuts: list[str]) -> Source:
    from mljudge.submissions import calls
    from mljudge.submissions.harness.calling import ARRAYS, TENSORS

    source = _as_module(submission.source)
    compiled = syntax.compiled(source.code, source.name)
    if isinstance(compiled, SyntaxError):
        from traceback import format_exception_only

        text = "".join(format_exception_only(compiled)).rstrip().encode(errors="replace")
        raise CompileError(submission.relabelled(text).decode())
    paths = [path.removesuffix(".py").removesuffix("/__init__") for path, _ in source.extra]
    script = harness.script(
        [FRAMES, WATCHING, CALLING],
        "serve",
        marshal.dumps(compiled),
        submission.function,
        calls.signature(package.problem),
        TENSORS if submission.tensors else ARRAYS,
        submission.libraries,
        [path.replace("/", ".") for path in paths],
        shortcuts,
    )
    preloaded = "".join(f"# import {library}\n" for library in submission.libraries)
    return _beneath(script + preloaded.encode(), source)
