"""The true answer to an input, and whether another answer agrees with it."""

import math
import os

from mljudge.errors import PackageError, UserError
from mljudge.packages.native.package import Package
from mljudge.problem import Values
from mljudge.results import Test
from mljudge.values.outputs import Output, answer_text
from mljudge.values.rules import is_close
from mljudge.values.text import write
from mljudge.values.words import number, quote

# On inputs this small the plain solution is done before NumPy would have been imported.
SMALL_INPUT_BYTES = 4096


def true_outputs(package: Package, values: Values, input_bytes: int) -> list[Output]:
    """The outputs for an input of that size, from the quickest solution that must give them."""
    small = input_bytes <= SMALL_INPUT_BYTES and package.checker.unique
    plain = small and os.path.isfile(package.reference_path("plain"))
    return package.solution("plain" if plain else "solution").outputs(values)


def contradiction(
    package: Package, values: Values, answer: bytes, truth: list[Output]
) -> str | None:
    """Why someone's answer cannot be right, or None. It may be rounded or more exact."""
    rule = package.problem.rule
    if not package.checker.unique:
        true = answer_text(rule, values, truth)
        judgement = package.check(
            Test("an answer", "", write(package.problem.inputs, values), true), answer
        )
        return None if judgement.accepted else f"beside the reference, {judgement.message}"
    words = answer.split()
    entries = [(field, true) for field, _, flat in truth for true in flat]
    if len(words) != len(entries):
        return f"it has {len(words)} values, but the reference gives {len(entries)}"
    for at, (word, (field, true)) in enumerate(zip(words, entries)):
        value = field.read([word], values)[0] if field.text else number(word)
        if not field.text and math.isnan(value):
            hint = "; use a decimal point, and spaces between values" * (b"," in word)
            return f"value {at + 1} is '{quote(word)}', which is not a finite number{hint}"
        if not is_close(rule, value, true, 1.01):
            wanted = rule.show(float(rule.write(true))) if field.real else true
            return f"value {at + 1} is {quote(word)}, but the reference gives {wanted}"
    return None


def audit(package: Package, test: Test) -> None:
    """Raise PackageError if a stored test is broken, so that no contestant is blamed for it."""
    if isinstance(test.input_data, str):
        data = test.input()
        try:
            values = package.parse(data, test.input_data)
        except UserError as error:
            raise PackageError(str(error)) from None
        truth = true_outputs(package, values, len(data))
        if fault := contradiction(package, values, test.answer(), truth):
            raise PackageError(f"{test.answer_data!s}: {fault}")
