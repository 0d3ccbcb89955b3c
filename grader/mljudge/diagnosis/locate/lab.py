"""The judge's side of the confined processes in which a submission is traced and edited."""

import json
import marshal
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from mljudge.diagnosis.locate import inside
from mljudge.diagnosis.locate.code import Code, Edit
from mljudge.diagnosis.locate.probes import Probe
from mljudge.languages import LANGUAGES
from mljudge.packages.native.package import Package
from mljudge.results import MIB, Limits
from mljudge.runner import Program, Source
from mljudge.runner.turns import Turns
from mljudge.submissions import calls, harness
from mljudge.submissions.harness.calling import ARRAYS, TENSORS
from mljudge.submissions.submission import Submission

CPU_SECONDS, OUTPUT_BYTES = 10, 32 * MIB
# A batch is cut in this many parts, whatever the number of cores, so that results repeat.
PARTS, LEAST_PART = 2, 12
MOST_RESTARTS, MOST_STALLS = 4, 16  # After so many, nothing more is tried.
MOST_ASLEEP_SECONDS = 0.5
Try = tuple[Edit | None, Probe]


class Kind(NamedTuple):
    """A value's container ("list", "array", "tensor", or none), type of entry, and shape."""

    form: str
    entry: str
    shape: tuple[int, ...]


class Step(NamedTuple):
    """The numbers that a site was first to make, from earlier steps, under calls on some lines."""

    site: int
    numbers: list[float]
    operands: list[int]
    callers: list[int]


class Crash(NamedTuple):
    """An exception. Each frame, innermost first, has its lines and columns."""

    name: str
    message: str
    frames: list[list[int]]

    @property
    def is_endless(self) -> bool:
        """Whether it is only the way in which a run that went on and on was stopped."""
        return self.name in ("Endless", "Stalled")


class Trace(NamedTuple):
    """One run, watched. `kinds` has the last value of each site that was reached."""

    output: bytes | None
    steps: list[Step]
    kinds: dict[int, Kind]
    work: int
    crash: Crash | None


def _room(probe: Probe) -> int:
    """The bytes of an output that is worth reading: it may have more digits, and some labels."""
    return 500 + len(probe.answer) + 40 * len(probe.answer.split())


class Lab:
    """Runs versions of a submission. Use it as a context manager. `options` are a Program's."""

    def __init__(self, package: Package, found: Submission, turns: Turns, **options: Any) -> None:
        self._package, self._turns, self._is_function = package, turns, bool(found.function)
        default = TENSORS if found.tensors else ARRAYS
        function = [found.function, calls.signature(package.problem), default]
        ours = [f"{inside.__name__}.{name}" for name in ("rewriting", "recording", "trying")]
        script = harness.script(
            [harness.FRAMES, harness.WATCHING, harness.CALLING, *ours],
            "try_versions",
            function if found.function else None,
            found.libraries,
        )
        script += "".join(f"# import {library}\n" for library in found.libraries).encode()
        files = *found.source.extra, ("__submission__.py", found.source.code)
        limits = Limits(CPU_SECONDS, package.problem.limits.memory_bytes, OUTPUT_BYTES)
        source = Source(harness.NAME, script, LANGUAGES["python"], files)
        self._program = Program(source, limits, **options)
        self._requests: dict[Probe, bytes] = {}
        self._printed: dict[tuple[Probe, str], bytes | None] = {}
        self._restarts = self._stalls = 0

    def __enter__(self) -> "Lab":
        return self

    def __exit__(self, *_: object) -> None:
        self._program.close()

    def outputs(self, code: Code, tries: Sequence[Try]) -> list[bytes | None]:
        """What each version prints on its input, or None if it does not end well."""
        replies = self._replies(code, "run", tries)
        return [self._output(reply, probe) for reply, (_, probe) in zip(replies, tries)]

    def numbers(self, code: Code, tries: Sequence[Try]) -> list[Sequence[float]]:
        """Every real that each version computes on its input."""
        replies = self._replies(code, "collect", tries)
        return [array("d", bytes.fromhex(reply.get("numbers", ""))) for reply in replies]

    def trace(self, code: Code, probe: Probe) -> Trace:
        """A run with all of its steps."""
        (reply,) = self._replies(code, "trace", [(None, probe)])
        steps = [Step(*step) for step in reply.get("steps", ())]
        kinds = {site: Kind(a, b, tuple(shape)) for site, a, b, shape in reply.get("kinds", ())}
        crash = Crash(*reply["crash"]) if "crash" in reply else None
        work = 0 if crash and crash.is_endless else reply.get("work", 0)
        return Trace(self._output(reply, probe), steps, kinds, work, crash)

    def _output(self, reply: dict[str, Any], probe: Probe) -> bytes | None:
        text = reply.get("output")
        if text is None or not self._is_function:
            return None if text is None else str(text).encode(errors="replace")
        if (probe, text) not in self._printed:
            printed, complaint = calls.output(
                self._package.problem, probe.values, *json.loads(text)
            )
            # What has the wrong form is wrong, but its numbers may still be compared.
            self._printed[probe, text] = printed + b" ?" * bool(complaint)
        return self._printed[probe, text]

    def _request(self, probe: Probe) -> bytes:
        if self._is_function and probe not in self._requests:
            self._requests[probe] = calls.request(self._package, probe.input)[1]
        return self._requests.get(probe, probe.input)

    def _replies(self, code: Code, mode: str, tries: Sequence[Try]) -> list[dict[str, Any]]:
        """A version that ends its process gets an empty reply, and a new process goes on."""
        probes = list(dict.fromkeys(probe for _, probe in tries))
        inputs = [(self._request(probe), _room(probe)) for probe in probes]
        plain = [(edit and tuple(edit), probes.index(probe)) for edit, probe in tries]
        replies: list[dict[str, Any]] = [{}] * len(tries)
        count = PARTS if len(tries) >= PARTS * LEAST_PART else 1
        parts = [range(first, len(tries), count) for first in range(count) if tries]

        def job(part: range) -> bytes:
            chosen = [plain[at] for at in part]
            return marshal.dumps((code.text, code.cuts, mode, inputs, chosen))

        while parts and self._restarts < MOST_RESTARTS and self._stalls < MOST_STALLS:
            unfinished = []
            for part, lines in self._run(parts, job):
                for at, line in zip(part, lines):
                    replies[at] = json.loads(line)
                    self._stalls += bool(replies[at].get("stalled"))
                if part[len(lines) + 1 :]:
                    self._restarts += 1
                    unfinished.append(part[len(lines) + 1 :])
            parts = unfinished
        return replies

    def _run(
        self, parts: list[range], job: Callable[[range], bytes]
    ) -> Iterator[tuple[range, list[bytes]]]:
        self._program.prepare()
        written = []
        with self._turns.taking(False), closing(self._program.run_all(map(job, parts))) as runs:
            for run in runs:
                if run.asleep_seconds > MOST_ASLEEP_SECONDS:
                    raise TimeoutError("a program that sleeps is not looked into")
                written.append(run.stdout.split(b"\n")[:-1])
        return zip(parts, written)
