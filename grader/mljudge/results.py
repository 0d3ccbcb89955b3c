"""Plain result types, shared by every layer and every view.

These are named tuples because each frozen dataclass adds 0.6 ms to start-up.
"""

import os
from enum import StrEnum
from typing import NamedTuple

MIB = 1 << 20
UNCONFINED = "Unconfined: the sandbox is off."


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"

    @property
    def meaning(self) -> str:
        """The verdict in words."""
        return {
            "AC": "Accepted",
            "WA": "Wrong answer",
            "TLE": "Time limit exceeded",
            "MLE": "Memory limit exceeded",
            "OLE": "Output limit exceeded",
            "RE": "Runtime error",
            "CE": "Compile error",
            "JE": "Judge error",
        }[self]


class Limits(NamedTuple):
    """What one run on one test may use."""

    cpu_seconds: float = 1.0
    memory_bytes: int = 256 * MIB
    output_bytes: int = 8 * MIB

    @property
    def wall_seconds(self) -> float:
        """The limit on elapsed time, which stops a program that sleeps."""
        return 2 * self.cpu_seconds


class Exceeded(StrEnum):
    """The limit that a run broke."""

    CPU = "cpu"
    WALL = "wall"
    SLEEP = "sleep"  # In this run and the earlier ones together.
    MEMORY = "memory"
    OUTPUT = "output"


class Execution(NamedTuple):
    """What happened in one run. `exit_status` is minus the signal's number after a signal.

    A `complaint` makes it a wrong answer whatever the output: a function's result has the wrong
    form, or one of the `shortcuts` that it took is refused.
    """

    exit_status: int
    exceeded: Exceeded | None
    stdout: bytes
    stderr: bytes
    cpu_seconds: float | None
    wall_seconds: float
    memory_bytes: int | None
    asleep_seconds: float = 0.0  # Waiting for a core is not being asleep.
    # With a validator that talks back: its lines start with "<" and the program's with ">".
    conversation: bytes | None = None
    complaint: str = ""
    shortcuts: tuple[str, ...] = ()


class Test(NamedTuple):
    """One test. Its data is held as bytes, or as the path of a file that is read when needed."""

    name: str
    group: str
    input_data: bytes | str
    answer_data: bytes | str

    @property
    def size(self) -> int:
        """How many bytes the input has."""
        data = self.input_data
        return len(data) if isinstance(data, bytes) else os.path.getsize(data)

    def input(self) -> bytes:
        """The bytes that the submission reads."""
        return content(self.input_data)

    def answer(self) -> bytes:
        """The bytes that the checker compares with."""
        return content(self.answer_data)


def content(data: bytes | str) -> bytes:
    """Data that is given as bytes, or as the path of a file."""
    if isinstance(data, bytes):
        return data
    with open(data, "rb", buffering=0) as file:
        return file.readall()


class TestResult(NamedTuple):
    """The verdict on one test.

    `message` may quote the test's data and the submission's output. `kept` is false when the
    output was dropped to keep the judge's memory flat; the first failure is always kept. `score`
    is the share of the test's worth that was earned. `named` is the first failure's data by name
    and shape, as labelled texts.
    """

    test: Test
    verdict: Verdict
    message: str
    execution: Execution
    kept: bool = True
    score: float = 0
    points: float | None = None  # The number that a package's validator gave the output.
    named: tuple[tuple[str, str], ...] = ()


class GroupScore(NamedTuple):
    """A group earns its points times the lowest score among its tests."""

    name: str
    passed: int
    total: int
    score: float
    points: float


def tidy(points: float) -> float:
    """Points to two decimals, and as an integer if they are whole."""
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded


class Diagnosis(NamedTuple):
    """Why a submission fails. `message` holds no test data."""

    id: str
    message: str


class Location(NamedTuple):
    """Where a submission goes wrong: one to three lines of the submitted file, counted from 1.

    `message` gives the evidence. `fix` is the whole new text of the one line, if one is known.
    `code` is the submitted text of each line. In a notebook, `cells` has the cell of each.
    """

    lines: tuple[int, ...]
    message: str
    fix: str | None = None
    code: tuple[str, ...] = ()
    cells: tuple[int, ...] = ()


class Report(NamedTuple):
    """The outcome of judging one submission.

    `tests` holds the tests that ran, in test order. `message` is the compiler's output for CE and
    the cause for JE. `kind` is "program" or "function", and `shortcuts` are those that it took;
    `notes` say both in sentences, which hold no test data.
    """

    problem: str
    verdict: Verdict
    tests: tuple[TestResult, ...]
    groups: tuple[GroupScore, ...]
    message: str = ""
    diagnosis: Diagnosis | None = None
    observations: tuple[str, ...] = ()
    location: Location | None = None
    kind: str = "program"
    shortcuts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        return tidy(sum(group.score for group in self.groups))

    @property
    def max_score(self) -> float:
        return tidy(sum(group.points for group in self.groups))

    @property
    def skipped(self) -> int:
        """How many tests did not run."""
        return sum(group.total for group in self.groups) - len(self.tests)

    @property
    def first_failure(self) -> TestResult | None:
        return next((result for result in self.tests if result.verdict != Verdict.AC), None)


class PartReport(NamedTuple):
    """One problem of a homework."""

    weight: float
    report: Report

    @property
    def score(self) -> float:
        """The weight, times the share of the problem's points that was earned."""
        report = self.report
        share = (
            report.score / report.max_score if report.max_score else report.verdict == Verdict.AC
        )
        return tidy(self.weight * share)


class HomeworkReport(NamedTuple):
    """The outcome of judging one hand-in on each problem of a homework."""

    title: str
    parts: tuple[PartReport, ...]

    @property
    def score(self) -> float:
        return tidy(sum(part.score for part in self.parts))

    @property
    def max_score(self) -> float:
        return tidy(sum(part.weight for part in self.parts))

    @property
    def verdict(self) -> Verdict:
        """A judge error if there is one, and otherwise that of the first problem that fails."""
        verdicts = [part.report.verdict for part in self.parts]
        failed = (verdict for verdict in verdicts if verdict != Verdict.AC)
        return Verdict.JE if Verdict.JE in verdicts else next(failed, Verdict.AC)
