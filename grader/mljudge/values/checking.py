"""Judge a test's output. The judge and every export do it here."""

from __future__ import annotations

import math
from collections.abc import Callable
from operator import eq
from typing import Any

from mljudge.values.fields import BadInput, Field
from mljudge.values.matching import aligned
from mljudge.values.outputs import BadOutput, Output, cut, entries, scope
from mljudge.values.rules import RIGHT, Judgement, Rounded, Tolerance
from mljudge.values.shapes import OPEN, names_in
from mljudge.values.words import NUMBER_CHARACTERS, is_integer, numbers, quote

# An output of open length may have this many words, or as many as the answer.
MAX_WORDS = 1_000_000


class BadAnswer(ValueError):
    """The answer or the problem's own check, not the output, is at fault."""


class Checker:
    """Compares outputs by the rule and the fields' own words, or by the problem's `check`."""

    def __init__(
        self,
        fields: list[Field],
        rule: Rounded | Tolerance,
        check: Callable[..., Any] | None = None,
    ) -> None:
        self.fields, self.rule, self.check = fields, rule, check
        names = {field.name for field in fields}
        axes = [axis for field in fields for axis in field.axes]
        # Whether the input alone tells how many words there are, and whether they are one list.
        self.fixed = not any(axis == OPEN or names_in(axis) & names for axis in axes)
        self.unique = not (check or any(field.up_to or field.metric for field in fields))
        self._numeric = not any(field.text for field in fields)

    def judge(
        self, inputs: Callable[[], dict[str, Any]], answer: bytes, output: bytes
    ) -> Judgement:
        """The judgement of an output. `inputs` is called only if the words do not simply agree."""
        wanted = answer.split()
        total = len(wanted)
        if self._numeric and answer.translate(None, NUMBER_CHARACTERS + b" \t\r\n"):
            raise BadAnswer("the answer is not a list of finite numbers")
        # Bounded, so a flood of short words costs no memory.
        got = output.split(None, total if self.fixed else max(total, MAX_WORDS))
        if self.unique and len(got) == total and self._agree(got, wanted):
            return RIGHT
        values = inputs()
        try:
            expected = cut(self.fields, values, wanted)
        except BadOutput as error:
            raise BadAnswer(f"the answer does not fit the declaration: {error}") from None
        if len(got) != total and (self.fixed or not got) and (total or not self.check):
            count = "more" if len(got) > total else len(got) or "no output"
            return Judgement(0, f"expected {total} value{'s' * (total != 1)}, got {count}")
        try:
            return self._by_name(values, expected, cut(self.fields, values, got))
        except (BadOutput, BadInput) as error:
            return Judgement(0, str(error))

    def _agree(self, got: list[bytes], wanted: list[bytes]) -> bool:
        if got == wanted or not self._numeric:
            return got == wanted
        pairs, accepts = zip(numbers(got), numbers(wanted), wanted), self.rule.accepts
        return all(a == b or (accepts(a, b) and not is_integer(word)) for a, b, word in pairs)

    def _by_name(
        self, inputs: dict[str, Any], answer: list[Output], words: list[Output]
    ) -> Judgement:
        expected, got = list(map(entries, answer)), list(map(entries, words))
        for one in expected:
            if not one.field.text and any(map(math.isnan, one.flat)):
                raise BadAnswer(f"{one.field.name} in the answer is not all finite numbers")
        known = scope(inputs, got)
        for one, written in zip(got, words):
            if self.check or one.field.metric:
                _require_valid(one, written.flat, known)
        if self.check:
            return self._ask(self.check, inputs, scope({}, expected), scope({}, got))

        scores, first, wrong = [RIGHT], "", 0
        for mine, right, written in zip(got, expected, words):
            field = mine.field
            if mine.shape != right.shape:
                lengths = f"{field.name} has {len(mine.flat)} values, expected {len(right.flat)}"
                return Judgement(0, first or lengths)
            if field.metric:
                scores.append(field.metric.judge(field.name, mine.flat, right.flat))
                continue
            flat = self.aligned(mine, right)
            misses = self.misses(field, flat, right.flat)
            wrong += len(misses)
            if misses and not first:
                at = misses[0]
                word = (
                    written.flat[at] if flat is mine.flat else field.spell([flat[at]])[0].encode()
                )
                freedom = f" (in any {field.up_to})" if field.up_to else ""
                shown = self._shown(field, right.flat[at])
                first = f"{field.label(at, known)}{freedom}: got {quote(word)}, expected {shown}"
        if not wrong:
            return min(scores)
        total = sum(len(one.flat) for one in expected)
        return Judgement(0, f"{first} ({wrong} of {total} values differ{'s' * (wrong == 1)})")

    def aligned(self, got: Output, expected: Output) -> list[Any]:
        """An output's entries with the signs, or in the order, that come nearest to the answer."""
        return aligned(got, expected, self.rule.accepts if got.field.real else eq)

    def misses(self, field: Field, got: list[Any], wanted: list[Any]) -> list[int]:
        """The positions at which a field's entries are wrong."""
        pairs, accepts = enumerate(zip(got, wanted)), self.rule.accepts
        return [at for at, (a, b) in pairs if a != b and not (field.real and accepts(a, b))]

    def _shown(self, field: Field, entry: Any) -> str:
        return self.rule.show(entry) if field.real else quote(field.spell([entry])[0].encode())

    @staticmethod
    def _ask(check: Callable[..., Any], *arguments: dict[str, Any]) -> Judgement:
        try:
            result = check(*arguments)
        except Exception as error:
            raise BadAnswer(f"check raised {type(error).__name__}: {error}") from error
        score, message = result if isinstance(result, tuple) and len(result) == 2 else (result, "")
        if not (hasattr(score, "__float__") and 0 <= score <= 1 and isinstance(message, str)):
            raise BadAnswer(
                f"check returned {result!r:.80}; it must return True, False, a score from 0 to 1, "
                "or one of those and a message"
            )
        return Judgement(float(score), message or "the check does not accept it" * bool(score < 1))


def _require_valid(output: Output, words: list[bytes], known: dict[str, Any]) -> None:
    """A check or a metric sees only entries of the declared kind, within the declared bounds."""
    field, _, flat = output
    for at, entry in enumerate(flat):
        if not isinstance(entry, field.kind) or entry != entry:
            kind = "an integer" if field.integer else "a finite number"
            raise BadOutput(f"{field.label(at, known)} is '{quote(words[at])}', not {kind}")
    field.check(flat, known)
