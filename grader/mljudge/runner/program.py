"""A program that is ready to run on many inputs."""

import _thread
import os
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice

from mljudge.errors import JudgeError, UserError
from mljudge.results import Exceeded, Execution, Limits, content
from mljudge.runner import folders, launch, outcome, static_memory
from mljudge.runner.build import Build, modules_for
from mljudge.runner.forkserver.protocol import FEEDBACK, MAX_FEEDBACK_FILES
from mljudge.runner.source import CompileError, Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mljudge.runner.backend import Backend, Job, Pipes
    from mljudge.runner.pipes import PipedRun

MAX_JOBS = 128  # Each queued run holds descriptors, of which a process may have only 1,024.
# A program may sleep this long in each run, and for this many wall limits more in all of them.
FREE_SLEEP_SECONDS, _SLEEP_IN_WALL_LIMITS = 0.05, 2


def usable_cores() -> int:
    """How many cores this process may run on."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Program:
    """Compiles a source once, and runs it in a fresh process for each input.

    Use it as a context manager. Creating it starts the work and returns at once; each way of
    running raises CompileError, UserError (the language or the sandbox is missing) or JudgeError.
    An input is bytes, or the path of a file that the judge reads for the program.

    `jobs` is how many runs may be under way at once, by default one for each core. With
    `sandbox=False` runs are plain subprocesses. So they are with `user`, for root on a Linux that
    has no sandbox: compiler and runs get that user id, and what they leave running is killed.
    """

    def __init__(
        self,
        source: Source,
        limits: Limits,
        *,
        jobs: int | None = None,
        sandbox: bool = True,
        user: int | None = None,
    ) -> None:
        self.source, self.limits = source, limits
        self.jobs = max(min(jobs or usable_cores(), MAX_JOBS), 1)
        self._sandbox, self._user = sandbox, user
        self._lock = _thread.allocate_lock()
        self._open_jobs: set[Job] = set()
        self._failure: Exception | None = None
        self._ready = self._too_large = False
        self._root = ""
        self._sleep_left = _SLEEP_IN_WALL_LIMITS * limits.wall_seconds
        self._server: launch.Server | None = None
        self._runner: Backend | None = None
        try:
            self._start(sandbox and user is None, user)
        except (UserError, JudgeError) as error:
            self._failure = error
        except OSError as error:
            self._failure = JudgeError(f"cannot set the program up: {error}")
        except BaseException:
            self.close()
            raise

    def _start(self, sandbox: bool, user: int | None) -> None:
        if sandbox:
            if sys.platform != "linux":
                raise outcome.no_sandbox(f"this is {sys.platform}")
            if not launch.knows_processor():
                raise outcome.no_sandbox("this processor is not supported")
            self._server = launch.start(modules_for(self.source))
        self._root = folders.create()
        build = Build(self.source, self.limits, self._root, confined=sandbox)
        if self._server:
            from mljudge.runner.confined import Confined

            self._runner = Confined(self._server, build, self.limits)
        else:
            from mljudge.runner.plain import Plain

            self._runner = Plain(build, self.limits, self.jobs, user)

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Kill whatever still runs, and remove the program's temporary files."""
        self._failure = JudgeError("the program has been closed")
        try:
            self._release(*self._open_jobs)
            if self._runner:
                self._runner.close()
            elif self._server:
                self._server.stop(at_once=True)
        finally:
            if self._root:
                folders.remove(self._root)

    def prepare(self) -> None:
        """Wait until the program is compiled and ready. None of its code runs."""
        self._prepare()

    def run(self, input: bytes | str) -> Execution:
        """Run on one input."""
        return self.count_sleep(self._finish(self._submit(input)))

    def run_all(self, inputs: Iterable[bytes | str]) -> Generator[Execution, None, None]:
        """Run on each input, several at a time, and yield the results in the inputs' order.

        Inputs are taken only a few ahead. Closing the generator kills the runs under way, and
        returns when their processes are gone.
        """
        remaining = iter(inputs)
        queue: deque[Job] = deque()
        try:
            first = deque(islice(remaining, self.jobs))
            self._prepare(workers=len(first))
            while first:
                queue.append(self._submit(first.popleft()))
            while True:
                for input in islice(remaining, 2 * self.jobs + 2 - len(queue)):
                    queue.append(self._submit(input))
                if not queue:
                    return
                yield self.count_sleep(self._finish(queue.popleft()))
        finally:
            # Last first, so that no worker moves on to a run that is about to be cancelled.
            self._release(*reversed(queue))

    def run_with_files(
        self, input: bytes | str, args: Sequence[str], files: Mapping[str, bytes | str]
    ) -> tuple[Execution, dict[str, bytes]]:
        """Run once with arguments, in a folder that holds `files` and a writable `feedback/`.

        `files` maps plain names to contents, or to paths that the judge copies. Arguments name
        them relatively: `run_with_files(output, ["in", "ans", "feedback/"], {"in": …, "ans": …})`.
        Returns the execution and the files left in `feedback/`, by name. Each file stops growing
        at the output limit, and more than 32 files break it.
        """
        with self._job_folder(files) as folder:
            execution = self._finish(self._submit(input, folder, tuple(args)))
            feedback = self._feedback(folder)
        if feedback is None:
            return execution._replace(exceeded=Exceeded.OUTPUT), {}
        return execution, feedback

    @contextmanager
    def piped(
        self,
        args: Sequence[str],
        files: Mapping[str, bytes | str],
        at_once: int = 1,
        facing: "PipedRun | None" = None,
    ) -> Iterator[tuple["PipedRun", dict[str, bytes]]]:
        """Start a run on pipes, with `args` and `files` as in `run_with_files` if there are any.

        The dictionary gets the feedback when the block ends. `at_once` threads may each have one.
        """
        from mljudge.runner.pipes import PipedRun

        self._prepare(at_once, may_pin=False)  # Two that talk are quickest on one core.
        feedback: dict[str, bytes] = {}
        with self._job_folder(files) if args or files else nullcontext("") as folder:
            with PipedRun(self.limits, facing) as run:
                job = self._submit(run.theirs, folder, tuple(args))
                try:
                    run.follow(job)
                    yield run, feedback
                finally:
                    self._release(job)
            feedback |= (folder and self._feedback(folder)) or {}

    @contextmanager
    def _job_folder(self, files: Mapping[str, bytes | str]) -> Iterator[str]:
        self._prepare()
        folder = os.path.join(self._root, os.urandom(8).hex())
        try:
            os.makedirs(os.path.join(folder, FEEDBACK))
            for name, data in files.items():
                folders.write(folder, name, content(data))
            yield folder
        except OSError as error:
            raise JudgeError(f"cannot set the run's files up: {error}") from None
        finally:
            folders.remove(folder)

    def _feedback(self, folder: str) -> dict[str, bytes] | None:
        with os.scandir(os.path.join(folder, FEEDBACK)) as entries:
            left = [entry for entry in entries if entry.is_file(follow_symlinks=False)]
        if len(left) > MAX_FEEDBACK_FILES:
            return None
        return {entry.name: _read(entry.path, self.limits.output_bytes) for entry in left}

    def _prepare(self, workers: int = 1, may_pin: bool = True) -> "Backend":
        with self._lock:
            if self._runner and not self._ready and not self._failure:
                try:
                    self._too_large = not self._compile(self._runner)
                    self._ready = True
                except (CompileError, UserError, JudgeError) as error:
                    self._failure = error
                except OSError as error:
                    self._failure = JudgeError(f"cannot set the program up: {error}")
            if self._failure:
                raise self._failure.with_traceback(None)
            assert self._runner
            if not self._too_large:
                self._runner.reserve(min(workers, self.jobs), may_pin)
            return self._runner

    def _compile(self, runner: "Backend") -> bool:
        """Get the program ready, and tell whether its static memory leaves it a chance."""
        build = runner.build
        try:
            runner.prepare()
        except CompileError as error:
            if build.is_native and static_memory.broke_the_linker(str(error)):
                return False
            if build.compile:
                from mljudge.runner.compile_faults import clear_machine

                clear_machine(self.source, str(error), self._compile_other)
            raise
        claimed = static_memory.claimed_bytes(build.command[0]) if build.is_native else 0
        return claimed <= 2 * self.limits.memory_bytes

    def _compile_other(self, source: Source) -> None:
        with Program(source, self.limits, sandbox=self._sandbox, user=self._user) as other:
            other.prepare()

    def _submit(
        self, input: "bytes | str | Pipes", folder: str = "", args: tuple[str, ...] = ()
    ) -> "Job":
        runner = self._prepare(workers=len(self._open_jobs) + 1)
        if self._too_large:
            return static_memory.Job()
        try:
            job = runner.start(input, folder, args)
        except OSError as error:
            if error.filename == input:
                raise UserError(f"{error.filename}: {error.strerror}") from None
            raise JudgeError(f"cannot start a run: {error}") from None
        self._open_jobs.add(job)
        return job

    def _finish(self, job: "Job") -> Execution:
        try:
            if self._failure:
                raise self._failure
            return job.result()
        finally:
            self._release(job)

    def count_sleep(self, run: Execution) -> Execution:
        """Fail the run with which the program has slept too long in all.

        `run` and `run_all` do this themselves.
        """
        if run.asleep_seconds > FREE_SLEEP_SECONDS:
            self._sleep_left -= run.asleep_seconds - FREE_SLEEP_SECONDS
            if self._sleep_left < 0 and not run.exceeded:
                return run._replace(exceeded=Exceeded.SLEEP)
        return run

    def _release(self, *jobs: "Job") -> None:
        for job in jobs:
            job.cancel()
        for job in jobs:
            job.close()
            self._open_jobs.discard(job)


def _read(path: str, size: int) -> bytes:
    with open(path, "rb") as file:
        return file.read(size)
