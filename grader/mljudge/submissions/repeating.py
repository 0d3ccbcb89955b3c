"""Let a whole Python program's secret tests share a process, as a function's do."""

import marshal
import re
from collections.abc import Generator, Iterable, Sequence
from functools import partial
from typing import Any

from mljudge.results import Execution, Limits, Test
from mljudge.runner import Program, Source

_HEAD = re.compile(rb"(\d{1,12}) (\d{1,12})\n")


class Repeatable(Program):
    """Its single runs are the program's own. `together` is a source that runs it on many inputs."""

    def __init__(self, source: Source, together: Source, limits: Limits, **options: Any) -> None:
        self._together: Program | None = None
        self._start_together = partial(Program, together, limits, **options)
        super().__init__(source, limits, **options)

    def close(self) -> None:
        try:
            if self._together:
                self._together.close()
        finally:
            super().close()

    def run_shared(
        self, batches: Iterable[Sequence[bytes | str]]
    ) -> Generator[list[Execution], None, None]:
        """Run each batch in one process, under the limits of one test.

        A batch of several gives its first runs, or none if one went wrong or more was printed.
        """
        for batch in batches:
            if len(batch) == 1:
                yield [self.run(batch[0])]
            else:
                self._together = self._together or self._start_together()
                inputs = [Test("", "", one, b"").input() for one in batch]
                yield _parts(self._together.run(marshal.dumps(inputs)), len(batch))


def _parts(run: Execution, count: int) -> list[Execution]:
    parts: list[Execution] = []
    at = 0
    while len(parts) < count and (head := _HEAD.match(run.stdout, at)):
        seconds, at = min(int(head[1]) / 1e6, run.wall_seconds), head.end() + int(head[2])
        stdout = run.stdout[head.end() : at]
        parts.append(
            run._replace(stdout=stdout, stderr=b"", cpu_seconds=seconds, wall_seconds=seconds)
        )
    return parts if at == len(run.stdout) and not (run.exit_status or run.exceeded) else []
