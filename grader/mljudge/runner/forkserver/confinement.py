"""The last step into the sandbox, which each run takes for itself."""

import ctypes
import os

from mljudge.runner.forkserver import landlock, linux, seccomp
from mljudge.runner.forkserver.syscalls import NUMBER


class Confinement:
    """Confines a child of this process, and has it die with its parent."""

    def __init__(self, grants: landlock.Grants, may_exec: bool) -> None:
        self.filter = seccomp.ChildFilter(may_exec)
        self.calls: list[tuple[str, int, int, int]] = [
            ("prctl", linux.PR_SET_PDEATHSIG, linux.SIGKILL, 0),
            ("landlock_restrict_self", landlock.ruleset(grants), 0, 0),
            ("seccomp", *self.filter.arguments),
        ]
        self._bound = [linux.bind(*call) for call in self.calls]

    def enter(self, parent: int) -> None:
        """Confine this process, which `parent` has forked."""
        self.filter.own_pid[0] = os.getpid()
        for call in self._bound:
            if call():
                raise OSError(os.strerror(ctypes.get_errno()))
        if os.getppid() != parent:
            os._exit(1)


class Spawner:
    """Starts a command under a confinement, through the library of `runner.spawner`."""

    def __init__(self, library: str, confinement: Confinement, command: list[str]) -> None:
        self._spawn = ctypes.PyDLL(library, use_errno=True).spawn
        self._own_pid = ctypes.byref(ctypes.c_int.from_buffer(confinement.filter.own_pid))
        self._words = _strings(list(map(os.fsencode, command)))
        self._environment = _strings([b"=".join(pair) for pair in os.environb.items()])
        calls = [("dup3", 0, stream, 0) for stream in range(3)] + confinement.calls
        path = ctypes.c_void_p.from_buffer(self._words).value or 0
        words, environment = ctypes.addressof(self._words), ctypes.addressof(self._environment)
        calls.append(("execve", path, words, environment))
        numbers = [number for name, *rest in calls for number in (NUMBER[name], *rest)]
        self._calls = (ctypes.c_long * len(numbers))(*numbers)

    def start(self, stdin: int, stdout: int, stderr: int) -> int:
        """Return the id of the new process."""
        self._calls[1:12:4] = [stdin, stdout, stderr]
        pid: int = self._spawn(self._calls, self._own_pid)
        if pid <= 0:
            raise OSError(f"cannot start the program: {os.strerror(ctypes.get_errno())}")
        return pid


def _strings(items: list[bytes]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * (len(items) + 1))(*items)
