"""Let a whole Python program's tests share a process."""

import marshal
import re
from collections.abc import Generator, Sequence
from contextlib import closing

from mljudge.results import Execution, content
from mljudge.runner.forkserver.protocol import ON_EACH
from mljudge.runner.program import Program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mljudge.runner.backend import Job, Pipes

# The libraries in which a run leaves nothing for the next, but for settings that are put back.
# Others keep handlers, filters or threads, and a program that imports one must not share.
_FORGETFUL = """
    __future__ abc array ast atexit bisect cmath collections contextlib copy csv dataclasses decimal
    enum fractions functools heapq io itertools json math numbers numpy operator os random re
    scipy statistics string struct sys time torch types typing
"""
FORGETFUL = frozenset(_FORGETFUL.split())
_HEAD = re.compile(rb"(\d{1,12}) (\d{1,12})\n")
_ENDED_BY_TIMER = -14, -27  # SIGALRM and SIGPROF


class _Batch(bytes):
    """Several inputs as one."""


class Repeatable(Program):
    """A CPython program of one file, on a POSIX system."""

    def run_shared(
        self, batches: Sequence[Sequence[bytes | str]]
    ) -> Generator[list[Execution], None, None]:
        """Run each batch in one process, under the limits of one test.

        A batch of several gives its first runs, or none if one went wrong or more was printed.
        """
        with closing(self.run_all(map(_as_one, batches))) as runs:
            for batch, run in zip(batches, runs):
                yield [run] if len(batch) == 1 else _parts(run, len(batch))

    def _submit(
        self, input: "bytes | str | Pipes", folder: str = "", args: tuple[str, ...] = ()
    ) -> "Job":
        return super()._submit(input, folder, (ON_EACH,) if isinstance(input, _Batch) else args)


def _as_one(batch: Sequence[bytes | str]) -> bytes | str:
    if len(batch) == 1:
        return batch[0]
    return _Batch(marshal.dumps(list(map(content, batch))))


def _parts(run: Execution, count: int) -> list[Execution]:
    if run.exceeded or run.exit_status not in (0, *_ENDED_BY_TIMER):
        return []
    parts: list[Execution] = []
    at = 0
    while len(parts) < count and (head := _HEAD.match(run.stdout, at)):
        seconds, at = min(int(head[1]) / 1e6, run.wall_seconds), head.end() + int(head[2])
        stdout = run.stdout[head.end() : at]
        parts.append(Execution(0, None, stdout, b"", seconds, seconds, run.memory_bytes))
    return parts if at == len(run.stdout) else []
