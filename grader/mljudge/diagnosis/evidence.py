"""What a submission did on each test, read only as far as it is asked for."""

import math
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from mljudge.diagnosis.reading import (
    LIBRARY_DIGITS,
    Digits,
    End,
    Reading,
    digits_of,
    read,
    read_end,
)
from mljudge.packages.native.answers import true_outputs
from mljudge.packages.native.package import Package
from mljudge.problem import Values
from mljudge.results import TestResult, Verdict
from mljudge.values.outputs import BadOutput, Output, cut
from mljudge.values.rules import Rounded
from mljudge.values.words import is_integer, number, numbers

# An output this much longer than the answer is a flood, and is not read.
FLOOD_FACTOR, FLOOD_BYTES = 12, 20_000
# Fewer different numbers than this may all be short by chance.
NUMBERS_THAT_SHOW_DIGITS = 5


def as_number(word: bytes) -> float:
    """A word's value, as an int if it must be exact. A word of text gets an int of its own."""
    value = number(word)
    if math.isnan(value):
        return (1 << 40) + zlib.crc32(word)
    return int(value) if is_integer(word) else value


def numbers_of(outputs: Iterable[Output]) -> list[float]:
    """The entries of outputs as one list of numbers."""
    numbers: list[float] = []
    for field, _, flat in outputs:
        if field.text:
            numbers += (as_number(word.encode()) for word in field.spell(flat))
        else:
            numbers += map(round if field.integer else float, flat)
    return numbers


class Run:
    """One test that ran to its end. With an `end`, only that end of its output is the answer."""

    def __init__(self, package: Package, result: TestResult, end: End | None = None) -> None:
        self.package, self.result, self.end = package, result, end
        self.failed = result.verdict != Verdict.AC
        self.has_text = any(field.text for field in package.problem.outputs)
        self.crashed = result.verdict == Verdict.RE
        self.size = result.test.size

    @cached_property
    def values(self) -> Values:
        """The input."""
        return self.package.parse(self.result.test.input())

    @cached_property
    def answer(self) -> list[float]:
        """The right numbers. Those that must be exact are ints."""
        words = self.result.test.answer().split()
        reals = all(field.real for field in self.package.problem.outputs)
        return numbers(words) if reals else list(map(as_number, words))

    @cached_property
    def outputs(self) -> list[Output]:
        """The right answer, output by output."""
        return cut(self.package.problem.outputs, self.values, self.result.test.answer().split())

    @cached_property
    def printed(self) -> list[Output] | None:
        """What was printed, output by output, or None if it does not have their form."""
        with suppress(BadOutput):
            if self.reading:
                return cut(self.package.problem.outputs, self.values, self.reading.words)
        return None

    def aligned(self, numbers: list[float], others: list[float]) -> list[float]:
        """Numbers with the signs or in the order of others, where the problem leaves those free."""
        if not any(field.up_to for field in self.package.problem.outputs):
            return numbers
        outputs = self.printed or self.outputs  # A mistake may change an output's length.
        if not len(numbers) == len(others) == sum(len(output.flat) for output in outputs):
            return numbers
        found: list[float] = []
        for output in outputs:
            part = slice(len(found), len(found) + len(output.flat))
            ours, theirs = (output._replace(flat=flat[part]) for flat in (numbers, others))
            found += self.package.checker.aligned(ours, theirs)
        return found

    @cached_property
    def truth(self) -> list[float]:
        """The right numbers, unrounded."""
        return numbers_of(true_outputs(self.package, self.values, self.size))

    def label(self, position: int) -> str:
        """The name of the answer's entry at a position, such as y[3, 1]."""
        for output in self.outputs:
            if position < len(output.flat):
                break
            position -= len(output.flat)
        return output.field.label(position, dict(zip(output.field.axes, output.shape)))

    @cached_property
    def exception(self) -> str:
        """The class of the exception that ended a Python program, or an empty string."""
        pattern = rb"^(?:\w+\.)*(\w*(?:Error|StopIteration))\b"
        names = re.findall(pattern, self.result.execution.stderr, re.MULTILINE)
        return names[-1].decode() if names else ""

    @cached_property
    def reading(self) -> Reading | None:
        """What was printed, or None after a crash or a flood, or if it was not kept."""
        output = self.result.execution.stdout
        if self.crashed or not self.result.kept:
            return None
        if not self.failed or (self.has_text and len(output) < FLOOD_BYTES):
            return Reading(output.split())
        count = len(self.answer)
        most = FLOOD_BYTES + FLOOD_FACTOR * 8 * count
        if self.end:
            part = output[:most] if self.end == "first" else output[-most:]
            return read_end(part, count, self.end)
        return None if len(output) > most else read(output, count)

    @cached_property
    def numbers(self) -> list[float] | None:
        """The numbers printed, or None if they are not all known."""
        if self.reading is None or b"..." in self.reading.words:
            return None
        try:
            numbers = list(map(as_number if self.has_text else float, self.reading.words))
        except ValueError:
            return []
        return self.aligned(numbers, self.answer)

    @cached_property
    def broken(self) -> bool:
        """Whether it crashed, or printed NaN or an infinity."""
        return self.crashed or (self.failed and not all(map(math.isfinite, self.numbers or ())))

    @property
    def hidden(self) -> bool:
        """Whether its numbers are unknown through no fault in them: dropped, or elided by NumPy."""
        elided = self.reading is not None and self.numbers is None
        return not self.crashed and (elided or not self.result.kept)


class Evidence:
    """The runs that broke no limit, smallest input first."""

    def __init__(
        self, package: Package, results: Sequence[TestResult], end: End | None = None
    ) -> None:
        self.package, self.rule = package, package.problem.rule
        runs = [Run(package, result, end) for result in results if not result.execution.exceeded]
        self.runs = sorted(runs, key=lambda run: run.size)

    @cached_property
    def faults(self) -> list[str]:
        """The ids of the faults of form, apart from those in the digits."""
        readings = [run.reading for run in self.runs if run.failed and run.reading]
        found = dict.fromkeys(fault for reading in readings for fault in reading.faults)
        if found.keys() & {"numpy-array", "numpy-scalars", "tensor"}:
            found.pop("list", None)  # An array of one value looks like a list.
        return list(found)

    @cached_property
    def digits(self) -> Digits | None:
        """How finely the submission prints, or None if its outputs do not show that."""
        words: set[bytes] = set()
        for run in self.runs:
            if run.reading:
                words.update(run.reading.words[:: len(run.reading.words) // 20 + 1])
        shown = {word.lstrip(b"+-") for word in words}
        enough = len(shown) >= NUMBERS_THAT_SHOW_DIGITS
        library = next((LIBRARY_DIGITS[f] for f in self.faults if f in LIBRARY_DIGITS), None)
        if library and enough:
            # The values may have been rounded first, and then padded with zeros.
            seen = digits_of(re.sub(rb"(\.\d*?)0{1,9}(?!\d)", rb"\1", word) for word in shown)
            return library._replace(decimals=min(library.decimals, seen.decimals))
        return library or (digits_of(shown) if enough else None)

    def rounding(self, value: float) -> float:
        """How far printing may have moved a value."""
        return self.digits.unit(value) / 2 if self.digits else 0.0

    def allowance(self, value: float) -> float:
        """How far a printed number may lie from a value, and still be that value."""
        margin, rounding = self.rule.margin(value), self.rounding(value)
        return margin + rounding if rounding > margin else margin * 1.02

    def misses(self, got: list[float], wanted: list[float]) -> Iterator[int]:
        """The positions at which printed numbers are not the wanted ones."""
        least = self.rule.margin(0.0)
        for at, (a, b) in enumerate(zip(got, wanted)):
            gap = abs(a - b)
            if not gap <= least and (isinstance(b, int) or not gap <= self.allowance(b) < math.inf):
                yield at

    def same(self, got: list[float], wanted: list[float]) -> bool:
        """Whether printed numbers are the wanted ones."""
        return len(got) == len(wanted) and next(self.misses(got, wanted), None) is None

    def near_answer(self, numbers: list[float], run: Run) -> bool:
        """Whether numbers are a test's answer, allowing for the rounding of both."""
        return len(numbers) == len(run.answer) and all(
            abs(numbers[at] - run.answer[at])
            <= self.allowance(run.answer[at]) + self.answer_rounding(run.answer[at])
            and not isinstance(run.answer[at], int)
            for at in self.misses(numbers, run.answer)
        )

    def answer_rounding(self, value: float) -> float:
        """How far a number in an answer file may lie from the true value."""
        margin = self.rule.margin(value)
        return margin if isinstance(self.rule, Rounded) else margin / 100

    @cached_property
    def wrong(self) -> list[Run]:
        """The runs whose numbers are wrong, whatever their form."""
        return [
            run
            for run in self.runs
            if run.failed and not run.hidden and not self._only_form_is_wrong(run)
        ]

    @cached_property
    def telling_first(self) -> list[Run]:
        """Every run, those first that refute a suspect most cheaply."""
        wrong = set(self.wrong)
        return sorted(self.runs, key=lambda run: run.size * (1 if run in wrong else 30))

    def _only_form_is_wrong(self, run: Run) -> bool:
        if run.numbers is None or not self.near_answer(run.numbers, run):
            return False
        if isinstance(self.rule, Rounded):
            return self.same(run.numbers, run.truth)
        coarse = (self.rounding(value) > self.rule.margin(value) for value in run.answer)
        return bool(run.reading and run.reading.faults) or (any(coarse) and self._loses_digits)

    @cached_property
    def _loses_digits(self) -> bool:
        """Whether several numbers are seen to be rounded. A lone 0 may as well be computed."""
        rounded = (
            got
            for run in self.runs
            if run.failed
            for got, true in zip(run.numbers or (), run.answer)
            if got and self.rule.margin(true) < abs(got - true) <= 1.1 * self.rounding(true)
        )
        first = next(rounded, None)
        return any(got != first for got in rounded)
