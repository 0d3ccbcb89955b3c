"""What `Program` needs from a way of running: the sandbox, or plain subprocesses."""

from typing import NamedTuple, Protocol

from mljudge.results import Execution
from mljudge.runner.build import Build


class Pipes(NamedTuple):
    """A run's own ends of two pipes. Whoever holds the others limits its sleep and its output."""

    stdin: int
    stdout: int


class Job(Protocol):
    """One run, queued or under way."""

    def pid(self) -> int:
        """Wait for a run on pipes to start, and return its process id; 0 if it cannot start."""

    def result(self) -> Execution:
        """Wait for the run to end."""

    def cancel(self) -> None:
        """Have the run killed unless it has ended, and return at once. It still has a result."""

    def close(self) -> None:
        """Cancel the run, wait until its process is gone, and release what it holds."""


class Backend(Protocol):
    """Runs one program."""

    build: Build

    def prepare(self) -> None:
        """Wait until the program is compiled. None of its code runs."""

    def reserve(self, workers: int, may_pin: bool) -> None:
        """Be ready for this many runs at once. Unless `may_pin`, none is kept to one core."""

    def start(self, input: bytes | str | Pipes, folder: str, args: tuple[str, ...]) -> Job:
        """Queue one run, in the given folder or else the program's own."""

    def close(self) -> None:
        """End all that was started."""
