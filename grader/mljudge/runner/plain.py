"""Running without the sandbox: a plain subprocess for each input."""

import math
import os
import re
import subprocess
import sys
import tempfile
import threading
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import IO, Any

from mljudge.errors import JudgeError
from mljudge.results import MIB, Execution, Limits
from mljudge.runner import launch, outcome, process
from mljudge.runner.backend import Pipes
from mljudge.runner.build import Build
from mljudge.runner.forkserver import preload
from mljudge.runner.forkserver.protocol import COMPILE_WALL_SECONDS, FEEDBACK
from mljudge.runner.source import CompileError

if sys.platform == "linux":
    import resource

    from mljudge.runner.forkserver import rlimits

_MEMORY_ERROR = re.compile(rb"\n  (?!  raise ).*\n(?: +[~^]+\n)?[\w.]*MemoryError.*\s*\Z")
_MAX_PROCESSES = 512


class Plain:
    """Runs a program as subprocesses, optionally as another user."""

    def __init__(self, build: Build, limits: Limits, jobs: int, user: int | None) -> None:
        self.build, self._limits, self._user = build, limits, user
        self._pool = ThreadPoolExecutor(jobs)
        self._environment = launch.environment() | {"PYTHONDONTWRITEBYTECODE": "1"}
        if sys.platform == "win32":  # Compilers and their programs find their libraries on PATH.
            self._environment["PATH"] = os.environ.get("PATH", "")
        # What importing a large library costs each run: CPU seconds, wall seconds and bytes.
        self._startup = (0.0, 0.0, 0)

    def prepare(self) -> None:
        """Compile the program."""
        build = self.build
        if self._user is not None:
            os.chmod(build.root, 0o711)
            _share(build.folder, os.geteuid())
        if build.is_python:
            _check_syntax(build.folder, build.file)
            self._measure_startup()
        elif build.compile:
            if self._user is not None:
                _share(build.folder, self._user)
            run, stopped_for = self._set_up(build.compile)
            if self._user is not None:
                _share(build.folder, os.geteuid())
            if run.exit_status or stopped_for:
                text = (run.stdout + run.stderr).decode(errors="replace")
                if run.exit_status < 0:
                    text += "\nThe compiler ran out of time or memory."
                raise CompileError(text.replace(build.folder + os.sep, "").strip())
            build.compiled()

    def _measure_startup(self) -> None:
        """The fork server loads NumPy and PyTorch off the clock, so here too they are free."""
        modules = [name.removesuffix(".*") for name in self.build.preload]
        heavy = [name for name in modules if name.startswith(preload.HEAVY)]
        if heavy:
            run, _ = self._set_up([sys.executable, "-P", "-c", f"import {', '.join(heavy)}"])
            cpu_seconds = run.wall_seconds if run.cpu_seconds is None else run.cpu_seconds
            self._startup = (cpu_seconds, run.wall_seconds, run.memory_bytes or 0)

    def _set_up(self, command: list[str]) -> tuple[Execution, str]:
        folder = self.build.folder
        return process.run(
            command,
            stdin=subprocess.DEVNULL,
            folder=folder,
            environment=self._environment | dict.fromkeys(("TMPDIR", "TEMP"), folder),
            limits=(COMPILE_WALL_SECONDS, COMPILE_WALL_SECONDS, 2048 * MIB, MIB),
            set_limits=self._limiter(compiling=True),
            user=self._user,
            cancelled=threading.Event(),
        )

    def _limiter(self, compiling: bool) -> Callable[[], None]:
        """Return what the child calls before it starts the command."""
        if sys.platform != "linux":
            return lambda: None
        from mljudge.runner.forkserver import linux

        judge, language = os.getpid(), self.build.language

        def set_limits() -> None:
            linux.die_with_parent(judge)
            if self._user is not None:
                linux.forbid_new_privileges()
                rlimits.lower(resource.RLIMIT_NPROC, _MAX_PROCESSES)
                rlimits.lower(resource.RLIMIT_FSIZE, 128 * MIB)
            if compiling:
                rlimits.limit_compiler()
            else:
                libraries = (
                    8 * rlimits.GIB * ("torch" in self.build.preload) + language.reserved_mib * MIB
                )
                rlimits.limit_runs(self._limits.memory_bytes, language.virtual_machine, libraries)

        return set_limits

    def reserve(self, workers: int) -> None:
        """The pool starts its threads as they are needed."""

    def start(
        self, input: bytes | str | Pipes, folder: str = "", args: tuple[str, ...] = ()
    ) -> "Job":
        """Queue one run."""
        if isinstance(input, str):
            with open(input, "rb") as file:
                input = file.read()
        data = input

        def run(job: Job) -> Execution:
            if self._user is not None and folder:
                _share(folder, os.geteuid())
                _share(os.path.join(folder, FEEDBACK), self._user)
            if isinstance(data, Pipes):
                return self._run(data.stdin, data.stdout, folder or self.build.folder, args, job)
            with tempfile.TemporaryFile(dir=self.build.root) as stdin:
                stdin.write(data)
                stdin.seek(0)
                if self._user is not None:
                    os.fchmod(stdin.fileno(), 0o444)  # So that it can open /dev/stdin.
                return self._run(stdin, subprocess.PIPE, folder or self.build.folder, args, job)

        return Job(self._pool, run)

    def _run(
        self, stdin: IO[bytes] | int, stdout: int, folder: str, args: tuple[str, ...], job: "Job"
    ) -> Execution:
        build, limits = self.build, self._limits
        free_cpu, free_wall, free_bytes = self._startup
        # The time of an import varies, and that must not be charged to the program either.
        allowed = limits._replace(cpu_seconds=limits.cpu_seconds + free_cpu / 2)
        run, stopped_for = process.run(
            [*build.command, *args],
            stdin=stdin,
            stdout=stdout,
            started=job.started.set_result,
            folder=folder,
            environment=self._environment,
            limits=(
                allowed.cpu_seconds + free_cpu,
                allowed.wall_seconds + 2 * free_wall if stdout == subprocess.PIPE else math.inf,
                outcome.memory_allowed(limits, build.language) + free_bytes,
                limits.output_bytes,
            ),
            set_limits=self._limiter(compiling=False),
            user=self._user,
            cancelled=job.cancelled,
            virtual_machine=build.language.virtual_machine,
        )
        if build.is_python and run.exit_status == 1 and _MEMORY_ERROR.search(run.stderr[-2000:]):
            stopped_for = "memory"
        run = run._replace(
            stderr=run.stderr.replace(os.fsencode(build.folder + os.sep), b""),
            cpu_seconds=run.cpu_seconds and max(run.cpu_seconds - free_cpu, 0.0),
            memory_bytes=run.memory_bytes and max(run.memory_bytes - free_bytes, 0),
        )
        return outcome.conclude(run, stopped_for, allowed, build.language)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Job:
    """One run, queued or under way."""

    def __init__(self, pool: ThreadPoolExecutor, run: Callable[["Job"], Execution]) -> None:
        self.cancelled = threading.Event()
        self.started = Future[int]()
        self._future = pool.submit(run, self)

    def pid(self) -> int:
        either: list[Future[Any]] = [self.started, self._future]
        wait(either, return_when=FIRST_COMPLETED)
        return self.started.result() if self.started.done() else 0

    def result(self) -> Execution:
        """Wait for the run to end."""
        try:
            return self._future.result()
        except (OSError, subprocess.SubprocessError) as error:
            raise JudgeError(f"cannot start the program: {error}") from None

    def cancel(self) -> None:
        """Kill the run unless it has ended."""
        self.cancelled.set()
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


def _share(folder: str, owner: int) -> None:
    """Give the folder to `owner`, and let everyone else read it."""
    for parent, _, names in os.walk(folder):
        for path in (parent, *(os.path.join(parent, name) for name in names)):
            if not os.path.islink(path):
                os.chown(path, owner, -1)
                os.chmod(path, 0o755)
