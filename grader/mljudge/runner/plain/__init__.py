"""Running without the sandbox: a plain subprocess for each input, on any system."""

import math
import os
import subprocess
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import IO, Any

from mljudge.errors import JudgeError
from mljudge.results import MIB, Execution, Limits
from mljudge.runner import launch, outcome
from mljudge.runner.backend import Pipes
from mljudge.runner.build import Build
from mljudge.runner.forkserver.protocol import COMPILE_WALL_SECONDS, FEEDBACK
from mljudge.runner.plain import process
from mljudge.runner.plain.account import Account, OtherUser
from mljudge.runner.source import CompileError

_BOOT = (
    "import sys; sys.path.insert(0, sys.argv.pop(1));"
    "from mljudge.runner.forkserver.direct import main; main()"
)
# Windows' compilers find their parts by these.
_WINDOWS_NEEDS = ("PATH", "PATHEXT", "SYSTEMDRIVE", "PROGRAMDATA", "PROGRAMFILES(X86)", "TEMP")
_WITH_LARGEST_STACK = ["/bin/sh", "-c", 'ulimit -S -s "$(ulimit -H -s)"; exec "$@"', "sh"]


class Plain:
    """Runs a program as subprocesses, optionally as another user."""

    def __init__(self, build: Build, limits: Limits, jobs: int, user: int | None) -> None:
        self.build, self._limits = build, limits
        self._account = Account(build, limits) if user is None else OtherUser(build, limits, user)
        self._pool = ThreadPoolExecutor(jobs)
        self._environment = launch.environment() | {"PYTHONDONTWRITEBYTECODE": "1"}
        if sys.platform == "win32":
            self._environment |= {name: os.environ.get(name, "") for name in _WINDOWS_NEEDS}
        self._command = self._python_command() if build.is_python else build.command
        if sys.platform not in ("linux", "win32") and not build.is_python and not build.is_native:
            self._command = _WITH_LARGEST_STACK + self._command

    def _python_command(self) -> list[str]:
        build, python = self.build, sys.executable
        if sys.platform == "win32":
            # A virtual environment's python.exe only starts the real one, which is to be watched.
            self._environment["__PYVENV_LAUNCHER__"] = python
            python = getattr(sys, "_base_executable", python)
        stack = "grows" if sys.platform == "linux" else "fixed"
        home, modules = self._account.home_of_mljudge(), " ".join(build.preload)
        return [python, "-P", "-c", _BOOT, home, modules, stack, build.folder, build.file]

    def prepare(self) -> None:
        """Compile the program."""
        build = self.build
        if build.is_python:
            _check_syntax(build.folder, build.file)
        elif build.compile:
            self._compile()
        self._account.lend(build.folder, writable=False)

    def _compile(self) -> None:
        folder = self.build.folder
        self._account.lend(folder, writable=True)
        with self._account.starting(compiler=True) as options:
            run, stopped_for = process.run(
                self.build.compile,
                (COMPILE_WALL_SECONDS, COMPILE_WALL_SECONDS, 2048 * MIB, MIB),
                process.Control(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                cwd=folder,
                env=self._environment | dict.fromkeys(("TMPDIR", "TEMP"), folder),
                **options,
            )
        if stopped_for == "wall" or (run.exit_status == -launch.SIGKILL and not stopped_for):
            raise JudgeError("the compiler was killed, or did not get its turn in time")
        if run.exit_status or stopped_for:
            text = (run.stdout + run.stderr).decode(errors="replace")
            if run.exit_status < 0:
                text += "\nThe compiler ran out of time or memory."
            raise CompileError(text.replace(folder + os.sep, "").strip())
        self.build.compiled()

    def reserve(self, workers: int, may_pin: bool) -> None:
        """The pool starts its threads as they are needed."""

    def start(self, input: bytes | str | Pipes, folder: str, args: tuple[str, ...]) -> "Job":
        """Queue one run."""
        if isinstance(input, str):
            with open(input, "rb") as file:
                input = file.read()
        data = input

        def run(control: process.Control) -> Execution:
            if folder:
                self._account.lend(folder, writable=False)
                self._account.lend(os.path.join(folder, FEEDBACK), writable=True)
            if isinstance(data, Pipes):
                return self._run(data.stdin, data.stdout, folder, args, control)
            with tempfile.TemporaryFile(dir=self.build.root) as stdin:
                stdin.write(data)
                stdin.seek(0)
                if sys.platform == "linux":
                    os.fchmod(stdin.fileno(), 0o444)  # So that another user can open /dev/stdin.
                return self._run(stdin, subprocess.PIPE, folder, args, control)

        return Job(self._pool, run)

    def _run(
        self,
        stdin: IO[bytes] | int,
        stdout: int,
        folder: str,
        args: tuple[str, ...],
        control: process.Control,
    ) -> Execution:
        build, limits = self.build, self._limits
        wall_seconds = limits.wall_seconds if stdout == subprocess.PIPE else math.inf
        memory_bytes = outcome.memory_allowed(limits, build.language)
        with self._account.starting(compiler=False) as options:
            run, stopped_for = process.run(
                [*self._command, *args],
                (limits.cpu_seconds, wall_seconds, memory_bytes, limits.output_bytes),
                control,
                boots=build.is_python,
                virtual_machine=build.language.virtual_machine,
                stdin=stdin,
                stdout=stdout,
                cwd=folder or build.folder,
                env=self._environment,
                **options,
            )
        run = run._replace(stderr=run.stderr.replace(os.fsencode(build.folder + os.sep), b""))
        return outcome.conclude(run, stopped_for, limits, build.language)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Job:
    """One run, queued or under way."""

    def __init__(
        self, pool: ThreadPoolExecutor, run: Callable[[process.Control], Execution]
    ) -> None:
        self._control = process.Control()
        self._future = pool.submit(run, self._control)

    def pid(self) -> int:
        started = self._control.started
        either: list[Future[Any]] = [started, self._future]
        wait(either, return_when=FIRST_COMPLETED)
        return started.result() if started.done() else 0

    def result(self) -> Execution:
        """Wait for the run to end."""
        try:
            return self._future.result()
        except (OSError, subprocess.SubprocessError) as error:
            raise JudgeError(f"cannot start the program: {error}") from None

    def cancel(self) -> None:
        """Kill the run unless it has ended."""
        self._control.cancelled.set()
        self._future.cancel()

    def close(self) -> None:
        self.cancel()
        if not self._future.cancelled():
            self._future.exception()


def _check_syntax(folder: str, name: str) -> None:
    path = os.path.join(folder, name)
    with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            compile(file.read(), path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, MemoryError, RecursionError, OverflowError) as error:
            text = "".join(traceback.format_exception_only(error))
            raise CompileError(text.replace(folder + os.sep, "").rstrip()) from None
