"""Fields whose entries are not independent numbers: shuffles, distributions and text."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from mljudge.values.fields import BadInput, Field, Ints, Reals
from mljudge.values.shapes import axes_of, evaluate
from mljudge.values.words import quote

if TYPE_CHECKING:
    from random import Random

LETTERS = "abcdefghijklmnopqrstuvwxyz"
SPACE_MARK = "_"  # How a space is written, so that a text is always one word.


class _Rows(Field):
    """A field that draws one row along its last axis at a time."""

    def draw(
        self, rng: Random, values: dict[str, Any], wish: tuple[Any, Any] | None, edge: str | None
    ) -> list[Any]:
        *outer, length = self.shape(values)
        rows = range(math.prod(outer) if length else 0)
        return [entry for _ in rows for entry in self.row(rng, length, values, edge)]

    def row(self, rng: Random, length: int, values: dict[str, Any], edge: str | None) -> list[Any]:
        raise NotImplementedError


class Permutations(_Rows, Ints):
    """Each row along the last axis is a shuffle of its indices."""

    law = "each row holds every index exactly once"

    def __init__(self, name: str, shape: str, doc: str = "") -> None:
        super().__init__(name, shape, 0, axes_of(shape)[-1] + " - 1", doc)

    def obeys_law(self, row: list[Any], values: dict[str, Any]) -> bool:
        return len(set(row)) == len(row)

    def row(self, rng: Random, length: int, values: dict[str, Any], edge: str | None) -> list[Any]:
        return rng.sample(range(length), length)


class Probabilities(_Rows, Reals):
    """Each row along the last axis is a probability distribution."""

    law = "each row sums to 1"

    def __init__(self, name: str, shape: str, doc: str = "", **options: Any) -> None:
        super().__init__(name, shape, 0, 1, doc, **options)

    def obeys_law(self, row: list[Any], values: dict[str, Any]) -> bool:
        return bool(abs(sum(row) - 1) <= 1e-9)

    def row(self, rng: Random, length: int, values: dict[str, Any], edge: str | None) -> list[Any]:
        steps = 1 if edge else 1000
        cuts = [rng.randint(0, steps) for _ in range(length - 1)]
        return [gap / steps for gap in _gaps(cuts, steps)]


class Partition(_Rows, Ints):
    """Positive integers with a given sum."""

    def __init__(self, name: str, shape: str, total: str, doc: str = "") -> None:
        super().__init__(name, shape, 1, total, doc)
        self.law = f"the values sum to {total}"

    def obeys_law(self, row: list[Any], values: dict[str, Any]) -> bool:
        return bool(sum(row) == evaluate(self.high, values))

    def row(self, rng: Random, length: int, values: dict[str, Any], edge: str | None) -> list[Any]:
        total = self.bounds(values)[1]
        if total < length:
            raise BadInput(f"{self.name} cannot be positive and sum to {total}")
        return _gaps(rng.sample(range(1, total), length - 1), total)


def _gaps(cuts: list[int], total: int) -> list[int]:
    ends = [0, *sorted(cuts), total]
    return [end - start for start, end in zip(ends, ends[1:])]  # noqa: RUF007 (Python 3.8)


class Tokens(Field):
    """An array of strings, each of `low` to `high` characters of an alphabet.

    Unless it is given, the alphabet is the lower-case letters, or any if there is no `high`.
    """

    kind = str

    def __init__(
        self,
        name: str,
        shape: str,
        low: int | str = 1,
        high: float | str = math.inf,
        doc: str = "",
        *,
        alphabet: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(name, shape, low, high, doc, **options)
        self.alphabet = alphabet or (LETTERS if high != math.inf else "")

    def measures(self, flat: list[Any]) -> list[Any]:
        return list(map(len, flat))

    def read(self, words: list[bytes], values: dict[str, Any]) -> list[Any]:
        return [word.decode(errors="replace").replace(SPACE_MARK, " ") for word in words]

    def spell(self, flat: list[Any], spec: str = "") -> list[str]:
        return [entry.replace(" ", SPACE_MARK) for entry in flat]

    def check(self, flat: list[Any], values: dict[str, Any]) -> None:
        for at, entry in enumerate(flat if self.alphabet else ()):
            if entry.strip(self.alphabet):
                stray = quote(entry.strip(self.alphabet)[0].encode())
                raise BadInput(f"{self.label(at, values)} has '{stray}', not in {self.alphabet!r}")
        super().check(flat, values)

    def draw(
        self, rng: Random, values: dict[str, Any], wish: tuple[Any, Any] | None, edge: str | None
    ) -> list[Any]:
        lengths = super().draw(rng, values, wish, edge)
        return ["".join(rng.choice(self.alphabet) for _ in range(length)) for length in lengths]

    def clamp(self, entry: Any, low: Any, high: Any) -> Any:
        return entry[:high].ljust(low, self.alphabet[0])

    def simpler(self, entry: Any, low: Any, high: Any) -> list[Any]:
        cuts = [len(entry) >> shift for shift in range(1, len(entry).bit_length())]
        shorter = [entry[:at] + entry[at + n :] for n in cuts for at in range(0, len(entry), n)]
        plainer = [entry.replace(c, self.alphabet[0]) for c in sorted(set(entry))]
        return [
            text for text in dict.fromkeys(shorter + plainer) if low <= len(text) and text != entry
        ]


class Text(Tokens):
    """One string of `low` to `high` characters of an alphabet."""

    def __init__(
        self,
        name: str,
        low: int | str = 1,
        high: float | str = math.inf,
        doc: str = "",
        **options: Any,
    ) -> None:
        super().__init__(name, "", low, high, doc, **options)
