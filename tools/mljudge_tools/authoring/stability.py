"""Tell whether every honest float64 program would give the same answer on an input."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from random import Random
from typing import Any

import numpy as np

from mljudge.errors import PackageError
from mljudge.packages.native.package import Package
from mljudge.packages.native.solution import Solution
from mljudge.problem import Values
from mljudge.values.checking import BadAnswer
from mljudge.values.outputs import Output, answer_text, printed
from mljudge_tools.authoring.drawing import draw
from mljudge_tools.authoring.probing import Probe

JIGGLE = 2.0**-46  # 64 units in the last place: well above any program's rounding error.
NOISY_RUNS = 3
FAR = 1000  # Margins. Rounding does not explain such a difference on a well-conditioned input.
# A rule this loose lets programs work in float32, whose rounding errors then count.
SINGLE_PRECISION_MARGIN = 1e-4
# Other formulas for these, such as 2 * sigmoid(2 * x) - 1, are exact only to the last place of 1.
ROUGH_NEAR_ZERO = ("tanh", "log1p", "expm1")


class Answer:
    """An input's true outputs, to compare others with."""

    def __init__(self, package: Package, values: Values, truth: list[Output]) -> None:
        self.package, self.values, self.truth = package, values, truth
        margin = package.problem.rule.margin
        self._reals = np.array([entry for one in truth if one.field.real for entry in one.flat])
        self._margins = np.array(list(map(margin, self._reals.tolist())))

    def is_near(self, outputs: list[Output], margins: float = 1) -> bool:
        """Whether other outputs are within that many times the rule's margin.

        Where the problem has a check or a metric in place of a margin, that decides.
        """
        package, pairs = self.package, list(zip(outputs, self.truth))
        if package.problem.check or any(one.field.metric for one in outputs):
            rule, values = package.problem.rule, self.values
            texts = answer_text(rule, values, self.truth), printed(rule, values, outputs)
            return package.checker.judge(lambda: values, *texts).accepted
        reals: list[float] = []
        for got, true in pairs:
            if got.shape != true.shape:
                return False
            flat = package.checker.aligned(got, true) if got.field.up_to else got.flat
            if got.field.real:
                reals += flat
            elif flat != true.flat:
                return False
        return bool((abs(np.array(reals) - self._reals) <= margins * self._margins).all())


def is_stable(answer: Answer) -> bool:
    """Whether the reference's answer stays within the rule's margin when the reals are jiggled.

    Equal values move alike and zero stays zero, so ties written into the input remain ties.
    """
    package, values = answer.package, answer.values
    for direction in JIGGLE, -JIGGLE:
        moved = dict(values)
        for field in package.problem.inputs:
            if field.real:
                entries = np.array(values[field.name], float)
                mantissas, exponents = np.frexp(entries)
                moved[field.name] = entries * (1 + direction * np.sin(mantissas * 1e9 + exponents))
        try:
            if not answer.is_near(package.solution().outputs(moved)):
                return False
        except (PackageError, BadAnswer):
            return False
    return True


class Fairness:
    """A stricter test than `is_stable`, for inputs that nobody designed.

    The answer must hardly move when each value of the reference gets a rounding error of its own,
    so a tie counts only if it is one in exact arithmetic. The other right solutions must give it
    too, as must the mistakes that may fail only outside `group`. `disputed` names a right solution
    that was far from the reference for no such reason, with the input.
    """

    def __init__(self, package: Package, group: str | None = None) -> None:
        self.package, self.probe = package, Probe(package.solution())
        self.disputed: tuple[str, Values] | None = None
        self.witnesses = list(_witnesses(package, group))
        single = package.problem.rule.margin(1) >= SINGLE_PRECISION_MARGIN
        self.noise, self.share = (2.0**-23, 1 / 3) if single else (2.0**-50, 1 / 30)

    def admits(self, values: Values) -> Answer | None:
        """An input's answer, if it has one and that is fair."""
        try:
            answer = Answer(self.package, values, self.package.solution().outputs(values))
        except PackageError:
            return None
        return answer if self(answer) else None

    def __call__(self, answer: Answer) -> bool:
        used = 0

        def noisy(site: int, value: Any) -> Any:
            nonlocal used
            is_real = isinstance(value, float) or getattr(value, "dtype", None) == np.float64
            if not is_real or _is_exact(array := np.asarray(value)):
                return value
            start, used = used, used + array.size
            errors, factors = _rounding(self.noise, max(used.bit_length(), 16))
            if self.probe.sites[site].call in ROUGH_NEAR_ZERO:
                return value + errors[start:used].reshape(array.shape) / 4 * (value != 0)
            return value * factors[start:used].reshape(array.shape)

        if not all(
            self._agrees(partial(self.probe, hook=noisy), answer) for _ in range(NOISY_RUNS)
        ):
            return False
        for witness in self.witnesses:
            if not self._agrees(witness.outputs, answer):
                is_right = witness.name in self.package.solution_names()
                if is_right and not (self.disputed or _is_near(witness.outputs, answer, FAR)):
                    self.disputed = witness.name, answer.values
                return False
        return True

    def _agrees(self, solve: Callable[[Values], list[Output]], answer: Answer) -> bool:
        return _is_near(solve, answer, self.share)


def _is_near(solve: Callable[[Values], list[Output]], answer: Answer, margins: float = 1) -> bool:
    try:
        return answer.is_near(solve(answer.values), margins)
    except (PackageError, BadAnswer):
        return False


def _witnesses(package: Package, group: str | None) -> Iterator[Solution]:
    """One that fails the sample is unfinished or broken, which other checks report."""
    makers = [partial(package.solution, name) for name in package.solution_names()[1:]]
    with suppress(PackageError):
        confined = (m for m in package.mistakes if group and m.only_group not in (None, group))
        makers += [partial(package.wrong_solution, mistake) for mistake in confined]
    for make in makers:
        with suppress(PackageError, ValueError):
            sample = draw(package.problem, package.problem.groups[0].cases[0], Random(0))
            answer = Answer(package, sample, package.solution().outputs(sample))
            if _is_near((witness := make()).outputs, answer):
                yield witness


@lru_cache(maxsize=4)
def _rounding(noise: float, bits: int) -> tuple[Any, Any]:
    """The first 2**bits of one endless row of relative errors, and each plus 1."""
    stream = np.random.RandomState(0)  # The one NumPy stream that never changes.
    errors = noise * stream.uniform(-1, 1, 1 << bits)
    return errors, 1 + errors


def _is_exact(array: Any) -> bool:
    """Whether all entries are short binary fractions, which no order of operations rounds."""
    if array.size and array.item(0) * 256 % 1 > 0:
        return False
    scaled = array * 256
    return bool(((scaled == np.rint(scaled)) & ((abs(scaled) < 2**24) | np.isinf(scaled))).all())
