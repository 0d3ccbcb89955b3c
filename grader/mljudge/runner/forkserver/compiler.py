"""Running a compiler under confinement."""

import os
import select

from mljudge.runner.forkserver import access, landlock, linux, rlimits, seccomp
from mljudge.runner.forkserver.protocol import COMPILE_WALL_SECONDS, SOCKET

MAX_MESSAGE_BYTES = 1 << 15


def compile_confined(command: list[str], folder: str, toolchain: list[str]) -> str | None:
    """Compile in `folder`, the one place that may be written. Return why it failed, or None.

    After a failure the caller must end its process group, where parts of the compiler may be left.
    """
    grants = [*access.grants(toolchain), (folder, landlock.BUILD)]
    # A file, not a pipe: `#include "/dev/stdout"` would wait on a pipe for ever.
    output = linux.memfd_create("compiler", 0)
    failure, report_failure = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            os.dup2(output, 1)
            os.dup2(output, 2)
            rlimits.limit_compiler()
            witnesses = landlock.witnesses(grants)
            landlock.enter(landlock.ruleset(grants + access.own_memory_map()))
            landlock.try_reading(witnesses)
            seccomp.Filter(seccomp.for_compiler()).load()
            os.execve(command[0], command, {**os.environ, "TMPDIR": folder})
        except BaseException as error:
            os.write(report_failure, f"cannot start {command[0]}: {error}".encode())
        finally:
            os._exit(1)
    os.close(report_failure)
    ended = linux.pidfd_open(pid)
    try:
        if reason := os.read(failure, 4096):
            raise OSError(reason.decode())
        # The judge sends nothing meanwhile, so the socket turns readable only when it has gone.
        if ended not in select.select([ended, SOCKET], [], [], COMPILE_WALL_SECONDS)[0]:
            os.kill(pid, linux.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        text = os.pread(output, MAX_MESSAGE_BYTES, 0).decode(errors="replace")
    finally:
        for descriptor in (output, failure, ended):
            os.close(descriptor)
    if status == -linux.SIGKILL:
        raise OSError("the compiler was killed, or did not get its turn in time")
    if status < 0:
        text += "\nThe compiler ran out of time or memory."
    return text.strip() if status else None
