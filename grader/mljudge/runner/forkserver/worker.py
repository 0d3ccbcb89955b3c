"""A worker takes jobs from the queue and runs each in a fresh, confined child.

Input and output move between descriptors without entering the worker's memory, which every later
child inherits. Each page that either side writes after a fork is copied, so this path is short.
"""

import _socket
import marshal
import os
import resource
import select
import time

from mljudge.runner.forkserver import access, landlock, linux, protocol, rlimits
from mljudge.runner.forkserver.confinement import Confinement, Spawner
from mljudge.runner.forkserver.protocol import STDERR_HEAD, STDERR_TAIL, STDOUT_START
from mljudge.runner.forkserver.watch import TICK_SECONDS, Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from mljudge.runner.forkserver.interpreter import Script
    from mljudge.runner.forkserver.protocol import Outcome, Plan

_CONTROL_BYTES = _socket.CMSG_SPACE(4 * 4)
# Most runs end this soon with their output still in the pipes, and wake the worker only once.
_QUIET_MS = 3


class Worker:
    """Runs one program. `free_bytes` of each run's memory are preloaded libraries."""

    def __init__(
        self, plan: "Plan", script: "Script | None", grants: landlock.Grants, free_bytes: int
    ) -> None:
        self._plan, self._script, self._grants = plan, script, grants
        self._free_bytes = free_bytes
        self._witnesses = landlock.witnesses(grants)
        self._environment = dict(os.environb)
        self._pid = os.getpid()
        self._confinement = Confinement(grants, may_exec=not script)
        self._spawner = None
        if os.path.exists(plan["spawner"]):
            self._spawner = Spawner(plan["spawner"], self._confinement, plan["command"])

    def serve(self, queue: _socket.socket) -> None:
        """Work until the judge closes the queue. Only the first worker returns."""
        first, helpers = self._pid, []
        cores = sorted(os.sched_getaffinity(0))
        while True:
            job, control, _, _ = queue.recvmsg(
                protocol.MAX_MESSAGE, _CONTROL_BYTES, _socket.MSG_CMSG_CLOEXEC
            )
            if control:
                stdin, output, reply, *piped = memoryview(control[0][2]).cast("i")
                try:
                    os.write(reply, marshal.dumps(self._run(job, stdin, output, reply, *piped)))
                except BrokenPipeError:
                    pass  # The job was cancelled.
                except OSError as error:
                    os.write(2, f"{error}\n".encode())  # The judge quotes this.
                    os.killpg(0, linux.SIGKILL)
                finally:
                    for descriptor in (stdin, output, *piped, reply):
                        os.close(descriptor)
            elif not job.startswith(protocol.ADD_WORKER):
                break
            elif helper := os.fork():
                helpers.append(helper)
                if job[1:] and self._pid == first:
                    _keep_to(cores[:1])
            else:
                linux.die_with_parent(self._pid)
                self._pid, helpers = os.getpid(), []
                if job[1:]:
                    _keep_to(cores[job[1] :][:1])
        for helper in helpers:
            os.waitpid(helper, 0)
        if self._pid != first:
            os._exit(0)

    def _run(
        self, job: bytes, stdin: int, output: int, reply: int, pipe: int = 0
    ) -> "Outcome | None":
        events = select.poll()
        events.register(reply, select.POLLRDHUP)
        if events.poll(0):
            return None
        folder, arguments = ("", []) if job == protocol.PLAIN_JOB else marshal.loads(job)
        stdout, child_stdout = os.pipe2(os.O_CLOEXEC)
        stderr, child_stderr = os.pipe2(os.O_CLOEXEC)
        start = time.monotonic()
        if self._spawner and not (folder or pipe or self._witnesses):
            pid = self._spawner.start(stdin, child_stdout, child_stderr)
        elif not (pid := os.fork()):
            if pipe:
                _announce(reply)
            self._become_run(stdin, pipe or child_stdout, child_stderr, reply, folder, arguments)
        if pipe:  # Let go of it, so that the judge sees if the run closes it.
            os.dup2(child_stdout, pipe, inheritable=False)
        # The write ends stay open here, so that the pipes wake the worker for data alone.
        ended = linux.pidfd_open(pid)
        events.register(ended, select.POLLIN)
        capture = _Capture(stdout, stderr, output, self._plan["output_bytes"])
        reason, asleep = "", 0.0
        if not events.poll(_QUIET_MS):
            plan = self._plan
            limits = (
                plan["cpu_seconds"],
                float("inf") if pipe else plan["wall_seconds"],
                plan["memory_bytes"] + self._free_bytes,
            )
            watch = Watch(pid, start, *limits, plan["virtual_machine"])
            reason, asleep = self._watch(watch, events, capture, folder), watch.asleep
        os.kill(pid, linux.SIGKILL)
        _, status, usage = os.wait4(pid, 0)
        elapsed = time.monotonic() - start
        if not status:
            self._witnesses = []  # The rules work.
        os.close(child_stdout)
        os.close(child_stderr)
        capture.drain()
        for descriptor in (stdout, stderr, ended):
            os.close(descriptor)
        return (
            os.waitstatus_to_exitcode(status),
            reason,
            capture.stdout_bytes,
            capture.stderr_bytes,
            usage.ru_utime + usage.ru_stime,
            elapsed,
            max(usage.ru_maxrss * 1024 - self._free_bytes, 0),
            asleep,
        )

    def _watch(self, watch: Watch, events: "select.poll", capture: "_Capture", folder: str) -> str:
        """Wait until the run ends or is cancelled, or return the limit that it broke."""
        plan = self._plan
        for pipe in capture.pipes:
            events.register(pipe, select.POLLIN)
        due = time.monotonic() + TICK_SECONDS
        while True:
            ready = events.poll(max(due - time.monotonic(), 0) * 1000)
            if any(descriptor not in capture.pipes for descriptor, _ in ready):
                return ""
            if ready:
                capture.move()
            if capture.stdout_bytes > plan["output_bytes"]:
                return "output"
            if time.monotonic() >= due:
                due = time.monotonic() + TICK_SECONDS
                if reason := watch.check():
                    return reason
                feedback = os.listdir(f"{folder}/{protocol.FEEDBACK}") if folder else ()
                if len(feedback) > protocol.MAX_FEEDBACK_FILES:
                    return "output"

    def _become_run(
        self, stdin: int, stdout: int, stderr: int, reply: int, folder: str, arguments: list[str]
    ) -> "NoReturn":
        try:
            os.dup2(stdin, 0)
            os.dup2(stdout, 1)
            os.dup2(stderr, 2)
            file_bytes = self._plan["output_bytes"]
            more = _enter_job_folder(folder, arguments, file_bytes) if folder else []
            if self._plan["virtual_machine"]:
                more += access.own_memory_map()
            if more:
                self._confinement = Confinement(self._grants + more, may_exec=not self._script)
            self._confinement.enter(self._pid)
            if self._witnesses:
                landlock.try_reading(self._witnesses)
            if self._script is None:
                command = self._plan["command"] + arguments
                os.execve(command[0], command, self._environment)
            # The program cannot forge a reply: the socket is closed before its first instruction.
            os.closerange(3, 256)
        except BaseException as error:
            try:
                os.write(reply, marshal.dumps(f"cannot start the program: {error}"))
            finally:
                os._exit(1)
        try:
            self._script.exit(self._script.execute(arguments))
        finally:
            os._exit(1)


def _announce(reply: int) -> None:
    try:
        os.write(reply, os.getpid().to_bytes(4))
    except OSError:
        os._exit(1)  # The judge has gone.


def _keep_to(cores: list[int]) -> None:
    """A run that stays on its worker's core finds the caches warm, and interrupts no other core."""
    try:
        os.sched_setaffinity(0, cores)
    except OSError:
        return  # The core has been taken away; any other will do.


def _enter_job_folder(folder: str, arguments: list[str], file_bytes: int) -> landlock.Grants:
    os.chdir(folder)
    rlimits.lower(resource.RLIMIT_FSIZE, file_bytes)
    # A removed file that is still open escapes the count, so only a validator may remove any.
    removing = landlock.REMOVE_FILE if f"{protocol.FEEDBACK}/" in arguments else 0
    return [(folder, landlock.READ), (protocol.FEEDBACK, landlock.WRITE | removing)]


class _Capture:
    """Moves a run's stdout and stderr into the job's output file."""

    def __init__(self, stdout: int, stderr: int, output: int, limit: int) -> None:
        self.pipes = stdout, stderr
        self._output, self._limit = output, limit
        self.stdout_bytes = self.stderr_bytes = 0

    def drain(self) -> None:
        while self.move():
            pass

    def move(self) -> bool:
        """Move what is waiting, up to one byte past the limit. Tell whether there was any."""
        room = self._limit + 1 - self.stdout_bytes
        out = self._splice(self.pipes[0], STDOUT_START + self.stdout_bytes, room)
        self.stdout_bytes += out
        position = self.stderr_bytes
        if position > STDERR_HEAD:
            position = STDERR_HEAD + (position - STDERR_HEAD) % STDERR_TAIL
        err = self._splice(self.pipes[1], position, STDOUT_START - position)
        self.stderr_bytes += err
        return bool(out or err)

    def _splice(self, pipe: int, position: int, room: int) -> int:
        try:
            return os.splice(pipe, self._output, room, None, position, os.SPLICE_F_NONBLOCK)
        except BlockingIOError:
            return 0
