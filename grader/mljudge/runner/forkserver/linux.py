"""The few Linux calls that the standard library lacks, at least in conda's and uv's Pythons."""

import ctypes
import os

from mljudge.runner.forkserver.syscalls import NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SIGKILL = 9
PR_SET_PDEATHSIG = 1
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION_3 = 0x20080522
_FILE_PERMISSION_CAPABILITIES = 0b110  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH

# PyDLL keeps the interpreter lock, which none of these calls holds for long.
libc = ctypes.PyDLL(None, use_errno=True)
_syscall = libc.syscall
_syscall.restype = ctypes.c_long
# A void pointer takes a full-width integer as well as bytes.
_syscall.argtypes = [ctypes.c_void_p] * 6


def call(
    name: str, a: int | bytes = 0, b: int | bytes = 0, c: int | bytes = 0, d: int = 0, e: int = 0
) -> int:
    """Make a system call; raise OSError if it fails."""
    result: int = _syscall(NUMBER[name], a, b, c, d, e)
    if result < 0:
        errno = ctypes.get_errno()
        raise OSError(errno, f"{name}: {os.strerror(errno)}")
    return result


def bind(name: str, a: int, b: int, c: int) -> "Callable[[], int]":
    """Return a system call with its arguments, which then costs next to nothing and may give -1."""
    function, words = libc["syscall"], tuple(map(ctypes.c_long, (NUMBER[name], a, b, c, 0, 0)))
    return lambda: function(*words)


def memfd_create(name: str, flags: int) -> int:
    """Return a new file that lives in memory."""
    return call("memfd_create", name.encode(), flags)


def _pidfd_open(pid: int) -> int:
    return call("pidfd_open", pid)


pidfd_open = getattr(os, "pidfd_open", _pidfd_open)


def die_with_parent(parent: int) -> None:
    """Have the kernel kill this process when `parent`, which forked it, ends."""
    call("prctl", PR_SET_PDEATHSIG, SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def forbid_new_privileges() -> None:
    """From now on running a program gives no rights, not even a setuid program or to root."""
    call("prctl", _PR_SET_NO_NEW_PRIVS, 1)


def drop_privileges() -> None:
    """Give up root's capabilities for good, except that of passing file permissions.

    Root needs that one to use a Python in another user's home, and Landlock does not yield to it.
    """
    forbid_new_privileges()
    header = _CAPABILITY_VERSION_3.to_bytes(8, "little")
    held = (ctypes.c_uint32 * 6)()  # Effective, permitted and inheritable, in two halves.
    call("capget", header, ctypes.addressof(held))
    kept = held[0] & _FILE_PERMISSION_CAPABILITIES
    call("capset", header, bytes((ctypes.c_uint32 * 6)(kept, kept)))
