"""The judge's side of the fork server."""

import _socket
import fcntl
import marshal
import os

from mljudge.errors import JudgeError
from mljudge.results import MIB, Execution, Limits
from mljudge.runner import outcome, toolchain
from mljudge.runner.build import Build
from mljudge.runner.forkserver import protocol
from mljudge.runner.forkserver.protocol import STDERR_HEAD, STDERR_TAIL, STDOUT_START
from mljudge.runner.launch import Server
from mljudge.runner.source import CompileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mljudge.runner.backend import Pipes
    from mljudge.runner.forkserver.protocol import Plan

# Pythons that are built for old systems lack this call and these names.
if hasattr(os, "memfd_create"):
    memfd_create = os.memfd_create
else:
    from mljudge.runner.forkserver.linux import memfd_create  # type: ignore[assignment]
_CLOEXEC, _ALLOW_SEALING = 1, 2
_ADD_SEALS, _SHRINK_GROW_AND_WRITE = 1033, 0b1110
_SIGXCPU = 24
# Python 3.15 adds this to a missing module, since the server starts without `site` for speed.
_NO_SITE_HINT = (
    b". Site initialization is disabled, did you forget to add the site-packages directory to "
    b"sys.path or to enable your virtual environment?"
)


class Confined:
    """Runs a program through a fork server."""

    def __init__(self, server: Server, build: Build, limits: Limits) -> None:
        self._server, self.build, self.limits = server, build, limits
        self._workers = 0
        language = build.language
        plan: Plan = {
            "folder": build.folder,
            "file": build.file,
            "python": build.is_python,
            "preload": build.preload,
            "compile": build.compile,
            "command": build.command,
            "spawner": os.path.join(build.root, "spawner.so") if build.is_native else "",
            "compiler_paths": build.compile
            and toolchain.compiler_paths(language, build.compile[0]),
            "runtime_paths": []
            if build.is_native or build.is_python
            else toolchain.runtime_paths(language, build.command[0]),
            "virtual_machine": language.virtual_machine,
            "cpu_seconds": limits.cpu_seconds,
            "wall_seconds": limits.wall_seconds,
            "memory_bytes": outcome.memory_allowed(limits, build.language),
            "reserved_bytes": language.reserved_mib * MIB,
            "output_bytes": limits.output_bytes,
        }
        message = marshal.dumps(plan)  # type: ignore[arg-type]
        if build.compile:  # It takes longer than the spawner, so it starts first.
            self._send(message)
        if plan["spawner"]:
            from mljudge.runner import spawner

            spawner.place(plan["spawner"])  # Outside the folder in which the compiler may write.
        if not build.compile:
            self._send(message)

    def prepare(self) -> None:
        """Wait until the program is compiled and the server confined."""
        try:
            message = self._server.socket.recv(protocol.MAX_MESSAGE)
        except ConnectionError:
            message = b""
        if not message:
            failure = self.died()
            if self._server.stop(at_once=True) == -_SIGXCPU:
                raise CompileError("The compiler ran out of time.")
            raise failure
        status, text = marshal.loads(message)
        if status == protocol.NO_SANDBOX:
            raise outcome.no_sandbox(text)
        if status == protocol.JUDGE_ERROR:
            raise JudgeError(text)
        if status == protocol.COMPILE_ERROR:
            raise CompileError(text.replace(self.build.folder + "/", ""))
        self._workers = 1
        if self.build.compile:
            self.build.compiled()

    def reserve(self, workers: int, may_pin: bool) -> None:
        """Have at least this many workers."""
        if self._workers >= workers:
            return
        # With fewer workers than cores the kernel places them better. A virtual machine compiles
        # and collects on other cores.
        pinned = workers == len(os.sched_getaffinity(0)) and not self.build.language.virtual_machine
        for index in range(self._workers, workers):
            self._send(protocol.ADD_WORKER + bytes([index] * (pinned and may_pin)))
        self._workers = workers

    def start(self, input: "bytes | str | Pipes", folder: str, args: tuple[str, ...]) -> "Job":
        """Queue one run."""
        job = Job(self)
        theirs = [job.their_reply]
        try:
            theirs += map(os.dup, input) if isinstance(input, tuple) else [_sealed_copy(input)]
            job.output = memfd_create("output", _CLOEXEC)
            message = marshal.dumps((folder, list(args))) if folder or args else protocol.PLAIN_JOB
            self._send(message, theirs[1], job.output, job.their_reply, *theirs[2:])
        except BaseException:
            job.release()
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        return job

    def _send(self, message: bytes, *descriptors: int) -> None:
        try:
            self._server.send(message, *descriptors)
        except ConnectionError:
            raise self.died() from None

    def died(self) -> JudgeError:
        """The error for a server that has gone."""
        words = self._server.last_words()
        return JudgeError("the fork server died" + (f": {words}" if words else ""))

    def close(self) -> None:
        self._server.stop(at_once=not self._workers)


class Job:
    """One run, queued or under way."""

    def __init__(self, runner: Confined) -> None:
        self._runner = runner
        self._reply, theirs = _socket.socketpair()
        self._reply.setblocking(True)
        self.their_reply, self.output = theirs.detach(), -1
        self._ended = False

    def pid(self) -> int:
        return int.from_bytes(self._reply.recv(4))

    def result(self) -> Execution:
        """Wait for the run to end."""
        output, message = self.output, self._reply.recv(4096)
        self._ended = True
        if not message:
            raise self._runner.died()
        answer: protocol.Outcome | str = marshal.loads(message)
        if isinstance(answer, str):
            raise JudgeError(answer)
        status, stopped_for, stdout_bytes, stderr_bytes, cpu, wall, memory, asleep = answer
        stdout = os.pread(output, stdout_bytes, STDOUT_START)
        build = self._runner.build
        stderr = _read_stderr(output, stderr_bytes) if stderr_bytes else b""
        stderr = stderr.replace(os.fsencode(build.folder) + b"/", b"").replace(_NO_SITE_HINT, b"")
        run = Execution(status, None, stdout, stderr, cpu, wall, memory, asleep)
        return outcome.conclude(run, stopped_for, self._runner.limits, build.language)

    def cancel(self) -> None:
        if not self._ended:
            self._reply.shutdown(_socket.SHUT_WR)

    def close(self) -> None:
        try:
            self.cancel()
            if not self._ended:
                self._reply.recv(4096)
        finally:
            self.release()

    def release(self) -> None:
        """Give up the descriptors."""
        self._ended = True
        self._reply.close()
        output, self.output = self.output, -1
        if output >= 0:
            os.close(output)


def _sealed_copy(input: bytes | str) -> int:
    """Return a read-only memory file of the input, which tells nothing of where it came from."""
    copy = memfd_create("input", _CLOEXEC | _ALLOW_SEALING)
    try:
        if isinstance(input, str):
            with open(input, "rb", buffering=0) as file:
                while chunk := file.read(1 << 16):
                    os.write(copy, chunk)
        else:
            os.write(copy, input)
        os.lseek(copy, 0, os.SEEK_SET)
        fcntl.fcntl(copy, _ADD_SEALS, _SHRINK_GROW_AND_WRITE)
    except BaseException:
        os.close(copy)
        raise
    return copy


def _read_stderr(output: int, size: int) -> bytes:
    data = os.pread(output, min(size, STDOUT_START), 0)
    if size <= STDOUT_START:
        return data
    oldest = STDERR_HEAD + (size - STDERR_HEAD) % STDERR_TAIL
    return outcome.join_stderr(data[:STDERR_HEAD], data[oldest:] + data[STDERR_HEAD:oldest], size)
