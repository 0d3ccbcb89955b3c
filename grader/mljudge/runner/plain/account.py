"""Whose rights a plain subprocess has, and what Linux can hold it to without Landlock."""

import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mljudge.results import MIB, Limits
from mljudge.runner import folders, forkserver, launch, outcome
from mljudge.runner.build import Build

if sys.platform == "linux":
    import resource

    from mljudge.runner.forkserver import linux, rlimits, seccomp

_MAX_PROCESSES = 512


class Account:
    """The caller's own."""

    def __init__(self, build: Build, limits: Limits) -> None:
        self._build, self._judge = build, os.getpid()
        self._memory_bytes = outcome.memory_allowed(limits, build.language)
        self._reserved_bytes = build.language.reserved_mib * MIB

    def home_of_mljudge(self) -> str:
        """A folder from which a run can import the fork server's modules."""
        return launch.HOME

    def lend(self, folder: str, writable: bool) -> None:
        """Let runs use a folder."""

    @contextmanager
    def starting(self, compiler: bool) -> Iterator[dict[str, Any]]:
        """Give the options for `Popen`. The process is to end within the block."""
        if sys.platform == "linux":
            yield {"preexec_fn": lambda: self._limit(compiler)}
        else:
            yield {}

    def _limit(self, compiler: bool) -> None:
        linux.die_with_parent(self._judge)
        if compiler:
            return rlimits.limit_compiler()
        build = self._build
        mapped = 8 * rlimits.GIB * ("torch" in build.preload) + self._reserved_bytes
        rlimits.limit_runs(self._memory_bytes, build.language.virtual_machine, mapped)


class OtherUser(Account):
    """Another user's, for root on a Linux that has no sandbox.

    File permissions stand in for Landlock. The sandbox's filters apply if the kernel has seccomp.
    """

    def __init__(self, build: Build, limits: Limits, user: int) -> None:
        super().__init__(build, limits)
        self._user = user
        self._has_seccomp = launch.knows_processor() and seccomp.is_available()
        os.chmod(build.root, 0o711)

    def home_of_mljudge(self) -> str:
        # The installation has the answers, and so may be closed to this user.
        home = os.path.join(self._build.root, "boot")
        for package in "mljudge", "mljudge/runner":
            folders.write(home, f"{package}/__init__.py", b"")
        shutil.copytree(forkserver.__path__[0], f"{home}/mljudge/runner/forkserver")
        self.lend(home, writable=False)
        return home

    def lend(self, folder: str, writable: bool) -> None:
        for parent, _, names in os.walk(folder):
            for path in (parent, *(os.path.join(parent, name) for name in names)):
                if not os.path.islink(path):
                    os.chown(path, self._user if writable else os.geteuid(), -1)
                    os.chmod(path, 0o755)

    @contextmanager
    def starting(self, compiler: bool) -> Iterator[dict[str, Any]]:
        # A process cannot shed a supplementary group, so a made-up one marks this run's offspring.
        mark = (1 << 30) + int.from_bytes(os.urandom(4)) % (1 << 30)
        try:
            with super().starting(compiler) as options:
                yield options | {"user": self._user, "group": self._user, "extra_groups": [mark]}
        finally:
            _kill_marked(mark)

    def _limit(self, compiler: bool) -> None:
        super()._limit(compiler)
        linux.forbid_new_privileges()
        rlimits.lower(resource.RLIMIT_NPROC, _MAX_PROCESSES)
        rlimits.lower(resource.RLIMIT_FSIZE, 128 * MIB)
        if self._has_seccomp and compiler:
            seccomp.Filter(seccomp.for_compiler()).load()
        elif self._has_seccomp:
            # Here the libraries load under the filter, and one may map a large buffer.
            largest = max(2 * self._memory_bytes + self._reserved_bytes, 256 * MIB)
            seccomp.Filter(seccomp.for_server(largest)).load()
            seccomp.ChildFilter(may_exec=True).load()


def _kill_marked(group: int) -> None:
    """Kill every process that has this supplementary group, until two passes find none."""
    line = b"\nGroups:\t%d " % group
    clean_passes = 0
    while clean_passes < 2:
        clean_passes += 1
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError), open(f"/proc/{pid}/status", "rb") as file:
                status = file.read()
                is_dead = b"\nState:\tZ" in status and b"\nThreads:\t1\n" in status
                if line in status and not is_dead:
                    clean_passes = 0
                    os.kill(int(pid), signal.SIGKILL)
