"""The system call filters, assembled as classic BPF.

A rule is a list of instructions that ends by returning an action. Filters stack, and the strictest
answer wins: the server loads the long allow-list once and each child adds a short one.
"""

import ctypes
import errno
import os
import struct

from mljudge.runner.forkserver import linux
from mljudge.runner.forkserver.syscalls import ALLOWED, ARCHITECTURE, NUMBER

Rule = list[bytes]

_instruction = struct.Struct("HBBI").pack
_LOAD, _AND, _EQUAL, _GREATER, _AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x25, 0x35, 0x06
_ARGUMENTS = 16  # Where they start in `struct seccomp_data`, after the number and architecture.
_SET_MODE_FILTER = 1
_SPEC_ALLOW = 4  # Old kernels otherwise slow a filtered process down with a Spectre defence.


def _fail(code: int) -> Rule:
    return [_instruction(_RETURN, 0, 0, 0x50000 | code)]


_ALLOW = [_instruction(_RETURN, 0, 0, 0x7FFF0000)]
_KILL = [_instruction(_RETURN, 0, 0, 0x80000000)]  # The process ends with SIGSYS.
_DENY = _fail(errno.EPERM)
_MISSING = _fail(errno.ENOSYS)

_LAST_OLD_CALL = 423  # libc falls back from newer calls, such as clone3, only on ENOSYS.
_CLONE_THREAD, _CLONE_NAMESPACES = 0x10000, 0x7E020000
_PROT_WRITE = 2
_MAP_SHARED, _MAP_ANONYMOUS, _MAP_GROWSDOWN, _MAP_STACK = 1, 0x20, 0x100, 0x20000
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET = 1, 1, 5
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
# Duplicating and flags. The rest can lock a file or aim SIGIO at another process.
_FCNTLS = (0, 1, 2, 3, 4, 1030)
# Naming a thread, and on aarch64 getting and setting its own vector length, as JVMs do.
_THREAD_PRCTLS = (15, 16, 50, 51)


def _load(argument: int, high: bool = False) -> bytes:
    return _instruction(_LOAD, 0, 0, _ARGUMENTS + 8 * argument + 4 * high)


def _if_bits(argument: int, mask: int, value: int, then: Rule) -> Rule:
    test = _instruction(_EQUAL, 0, len(then), value)
    return [_load(argument), _instruction(_AND, 0, 0, mask), test, *then]


def _if_among(argument: int, values: tuple[int, ...], then: Rule) -> Rule:
    rule = [_load(argument)]
    for value in values:
        rule += [_instruction(_EQUAL, 0, len(then), value), *then]
    return rule


def _kill_above(argument: int, size: int) -> Rule:
    high, low = divmod(size, 1 << 32)
    return [
        _load(argument, high=True),
        _instruction(_GREATER, 3, 0, high),
        _instruction(_EQUAL, 0, 3, high),
        _load(argument),
        _instruction(_GREATER, 0, 1, low),
        *_KILL,
        *_ALLOW,
    ]


def _open(flags: int) -> Rule:
    """Refuse to truncate without opening for writing, which Landlock misses before ABI 3."""
    mask = os.O_ACCMODE | os.O_TRUNC
    return _if_bits(flags, mask, os.O_TRUNC, _DENY) + _if_bits(flags, mask, mask, _DENY) + _ALLOW


def _dispatch(rules: dict[str, Rule]) -> Rule:
    program = [_instruction(_LOAD, 0, 0, 0)]
    for name, rule in rules.items():
        if name in NUMBER:
            program += [_instruction(_EQUAL, 0, len(rule), NUMBER[name]), *rule]
    return program


def _allow_list(rules: dict[str, Rule]) -> bytes:
    # asyncio and rustc need a socket pair. Unlike datagrams, these cannot be aimed at an address.
    connected = _if_bits(1, 0xF, _SOCK_STREAM, _ALLOW) + _if_bits(1, 0xF, _SOCK_SEQPACKET, _ALLOW)
    shared = {
        "open": _open(1),
        "openat": _open(2),
        "ioctl": _if_among(1, _IOCTLS, _ALLOW) + _fail(errno.ENOTTY),
        "fcntl": _if_among(1, _FCNTLS, _ALLOW) + _DENY,
        "prctl": _if_among(0, (linux.PR_SET_PDEATHSIG, *_THREAD_PRCTLS), _ALLOW) + _DENY,
        "prlimit64": _if_among(0, (0,), _ALLOW) + _DENY,
        "socketpair": _if_among(0, (_AF_UNIX,), connected + _DENY) + _DENY,
        "clone": _if_bits(0, _CLONE_NAMESPACES, 0, _ALLOW) + _DENY,
        "execve": _ALLOW,
    }
    program = [_instruction(_LOAD, 0, 0, 4), _instruction(_EQUAL, 1, 0, ARCHITECTURE), *_MISSING]
    program += _dispatch(shared | rules)
    # Neighbouring numbers are tested as one range: the kernel's time to load grows with length.
    allowed = set(ALLOWED.values())
    starts = sorted(number for number in allowed if number - 1 not in allowed)
    ends = sorted(number for number in allowed if number + 1 not in allowed)
    for index, (start, end) in enumerate(zip(starts, ends)):
        left = 2 * (len(starts) - index - 1)
        program.append(_instruction(_GREATER, 1, 0, end))
        program.append(_instruction(_AT_LEAST, left + 3, left, start))
    program += [_instruction(_GREATER, 0, 1, _LAST_OLD_CALL), *_MISSING, *_DENY, *_ALLOW]
    return b"".join(program)


def for_compiler() -> bytes:
    """A filter for a compiler, which starts processes of its own but signals none."""
    return _allow_list(dict.fromkeys(("fork", "vfork", "mmap", "mremap"), _ALLOW))


def for_server(largest_allocation: int) -> bytes:
    """A filter for the server and, with a `ChildFilter` on top, for the runs that it starts.

    Asking for more than `largest_allocation` bytes at once ends the process with SIGSYS. That tells
    a refused allocation from a crash in every language.
    """
    shared_memory = _MAP_SHARED | _MAP_ANONYMOUS  # It would escape the count of resident pages.
    mmap = (
        _if_bits(3, shared_memory, shared_memory, _DENY)
        + _if_bits(3, _MAP_GROWSDOWN, _MAP_GROWSDOWN, _DENY)
        + _if_bits(3, _MAP_STACK, _MAP_STACK, _ALLOW)
        + _if_bits(2, _PROT_WRITE, 0, _ALLOW)
        + _kill_above(1, largest_allocation)
    )
    needed = ["kill", "tkill", "tgkill", "pidfd_open", "seccomp", "sched_setaffinity"]
    needed += ["landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"]
    rules = {"mmap": mmap, "mremap": _kill_above(2, largest_allocation)}
    return _allow_list(rules | dict.fromkeys(needed, _ALLOW))


def is_available() -> bool:
    """Tell whether the kernel takes filters."""
    try:
        linux.call("seccomp", _SET_MODE_FILTER, 0, 0)
    except OSError as error:
        return error.errno == errno.EFAULT  # It got as far as reading the filter.
    return False


class Filter:
    """A filter that is ready to load."""

    def __init__(self, program: bytes) -> None:
        self._program = bytearray(program)
        address = ctypes.addressof(ctypes.c_char.from_buffer(self._program))
        self._header = (ctypes.c_long * 2)(len(program) // 8, address)
        self.arguments = _SET_MODE_FILTER, _SPEC_ALLOW, ctypes.addressof(self._header)

    def load(self) -> None:
        """Put this thread, and all that it starts, under the filter for good."""
        try:
            linux.call("seccomp", *self.arguments)
        except OSError:  # Before Linux 4.17 there is no such flag.
            linux.call("seccomp", _SET_MODE_FILTER, 0, self.arguments[2])


class ChildFilter(Filter):
    """Takes from a run what only the server needs: new processes, and signals to others."""

    def __init__(self, may_exec: bool) -> None:
        program = _dispatch(
            {
                "clone": _if_bits(0, _CLONE_THREAD, 0, _DENY) + _ALLOW,
                "prctl": _if_among(0, (linux.PR_SET_PDEATHSIG,), _DENY) + _ALLOW,
                "pidfd_open": _DENY,
                "sched_setaffinity": _DENY,
                "execve": _ALLOW if may_exec else _DENY,
            }
        )
        program += [
            _instruction(_EQUAL, 2, 0, NUMBER["kill"]),
            _instruction(_EQUAL, 1, 0, NUMBER["tkill"]),
            _instruction(_EQUAL, 0, 3, NUMBER["tgkill"]),
            _load(0),
            _instruction(_EQUAL, 1, 0, 0),  # The process fills in its own id.
        ]
        super().__init__(b"".join(program + _DENY + _ALLOW))
        self.own_pid = memoryview(self._program).cast("I")[2 * len(program) - 1 :]

    def load(self) -> None:
        self.own_pid[0] = os.getpid()
        super().load()
