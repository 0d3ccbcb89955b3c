"""Resource limits that the kernel enforces. They are backstops, well above the judged limits."""

import os
import resource

from mljudge.runner.forkserver.protocol import COMPILE_CPU_SECONDS
from mljudge.runner.forkserver.watch import MAX_THREADS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

GIB = 1 << 30
# Virtual machines reserve far more address space than they use.
_RESERVED = 64 * GIB
_MACHINE_STACK = GIB // 8  # Each Java thread maps this much, and touches little of it.


def lower(kind: int, value: int, grace: int = 0) -> None:
    """Set a limit for good, unless the caller's own is tighter. It is hard after `grace` more."""
    hard = resource.getrlimit(kind)[1]
    if hard == resource.RLIM_INFINITY or hard > value + grace:
        hard = value + grace
    resource.setrlimit(kind, (min(value, hard), hard))


def _no_core_dumps() -> None:
    # A limit of 0 does not stop dumps that are piped to a crash reporter; 1 stops both kinds.
    lower(resource.RLIMIT_CORE, 1)


def _stack(size: int | None) -> None:
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if size is None or 0 <= hard < size:
        size = hard
    resource.setrlimit(resource.RLIMIT_STACK, (size, hard))


def limit_compiler() -> None:
    """Limit this process, and each one that it starts, as a compiler."""
    _no_core_dumps()
    lower(resource.RLIMIT_CPU, COMPILE_CPU_SECONDS, grace=2)  # SIGXCPU, before any SIGKILL.
    lower(resource.RLIMIT_DATA, 2 * GIB)
    lower(resource.RLIMIT_FSIZE, GIB // 8)


def as_compiler(work: "Callable[[], T]") -> "T":
    """Do the work. If it takes too long this process dies of SIGXCPU, which the judge expects."""
    before = resource.getrlimit(resource.RLIMIT_CPU)
    if before[0] == resource.RLIM_INFINITY:
        budget = int(os.times().user) + COMPILE_CPU_SECONDS
        resource.setrlimit(resource.RLIMIT_CPU, (budget, before[1]))
    try:
        return work()
    finally:
        resource.setrlimit(resource.RLIMIT_CPU, before)


def limit_runs(memory_bytes: int, virtual_machine: bool, mapped_bytes: int = 0) -> None:
    """Limit this process as a run. `mapped_bytes` is the address space that is not the run's."""
    _no_core_dumps()
    lower(resource.RLIMIT_NOFILE, 256)
    room = 2 * memory_bytes + 2 * GIB  # Thread stacks are large and mostly untouched.
    if virtual_machine:
        lower(resource.RLIMIT_DATA, room + GIB + MAX_THREADS * _MACHINE_STACK)
        lower(resource.RLIMIT_AS, room + _RESERVED)
        _stack(_MACHINE_STACK)
    else:
        lower(resource.RLIMIT_AS, room + mapped_bytes)
        _stack(None)  # Recursion may use all of the memory limit.
