"""From what was measured to an `Execution`: which limit, if any, a run broke."""

from mljudge.errors import UserError
from mljudge.languages import Language
from mljudge.results import MIB, Exceeded, Execution, Limits
from mljudge.runner.forkserver.protocol import NO_MEMORY
from mljudge.runner.forkserver.watch import MAX_THREADS


class NoSandboxError(UserError):
    """The sandbox cannot work here. `reason` is the message without its advice."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"{reason} To run code that you trust without it, add --no-sandbox, or say so once for"
            " all with: judge sandbox off"
        )
        self.reason = reason


def no_sandbox(cause: str) -> NoSandboxError:
    """The refusal to run where the sandbox cannot work."""
    return NoSandboxError(
        f"the sandbox cannot work here ({cause}). It needs Linux 5.13 or later with Landlock and"
        " seccomp, on x86_64 or aarch64."
    )


def memory_allowed(limits: Limits, language: Language) -> int:
    """The resident bytes that a run may reach, its virtual machine's included."""
    return limits.memory_bytes + language.runtime_mib * MIB


def join_stderr(head: bytes, tail: bytes, size: int) -> bytes:
    """Join the start and the end of a stream of `size` bytes, marking any gap."""
    missing = size - len(head) - len(tail)
    return head + (b"\n[%d bytes left out]\n" % missing if missing else b"") + tail


def conclude(run: Execution, stopped_for: str, limits: Limits, language: Language) -> Execution:
    """Fill in `exceeded`. `stopped_for` is why the judge ended the run, if it did."""
    if stopped_for == "threads":
        note = b"\nStopped: a program may have at most %d threads.\n" % MAX_THREADS
        return run._replace(stderr=run.stderr + note)
    if stopped_for == "output" or len(run.stdout) > limits.output_bytes:
        return run._replace(exceeded=Exceeded.OUTPUT, stdout=run.stdout[: limits.output_bytes])
    if (
        stopped_for == "memory"
        or run.exit_status == NO_MEMORY
        or (run.memory_bytes or 0) > memory_allowed(limits, language)
        or (run.exit_status and _died_for_memory(run, language))
    ):
        return run._replace(exceeded=Exceeded.MEMORY)
    if stopped_for == "cpu" or (run.cpu_seconds or 0) > limits.cpu_seconds:
        return run._replace(exceeded=Exceeded.CPU)
    return run._replace(exceeded=Exceeded.WALL) if stopped_for else run


def _died_for_memory(run: Execution, language: Language) -> bool:
    deaths = language.out_of_memory
    return any(run.exit_status == status and words in run.stderr for status, words in deaths)
