"""Draw the input that a recipe describes.

Users' stored tests depend on every draw here, and on the order of PLAIN.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, product
from random import Random
from typing import Any

from mljudge.problem import Case, Probabilities, Problem, Size, Values
from mljudge.values.fields import BadInput, Field
from mljudge.values.shapes import chunks, flatten
from mljudge_tools.authoring.drawing import draw
from mljudge_tools.authoring.recipes import ENDS, PLAIN, genes_of

MOST_ENTRIES = 2000  # Corners are about values. Size is for the declared cases to test.
Source = Callable[[], float]


def corners(
    problem: Problem, case: Case, recipes: Iterable[str], secret: str = ""
) -> Iterator[tuple[str, Values]]:
    """The recipes whose input is valid and not too large, each with that input.

    A secret changes the digits, and leaves the zeros, ties, bounds and orders of magnitude.
    """
    for recipe in recipes:
        try:
            yield recipe, _corner(problem, case, recipe, secret)
        except (ArithmeticError, LookupError, ValueError):
            continue  # A setter's own function need not make sense at every size.


def _corner(problem: Problem, case: Case, recipe: str, secret: str) -> Values:
    genes = genes_of(recipe)
    entries = 0

    def wish(field: Field, earlier: Values) -> list[Any]:
        nonlocal entries
        entries += math.prod(field.shape(earlier))
        if entries > MOST_ENTRIES:
            raise BadInput(f"it has more than {MOST_ENTRIES} values")
        style, _, seed = genes.get(field.name, "usual").partition(".")
        stretch = 1 - Random(f"{secret}/{field.name}").random() / 8 if secret else 1
        return _Entries(field, earlier, case.fields.get(field.name), seed, stretch).drawn(style)

    def wished(field: Field) -> Callable[[Values], list[Any]]:
        return lambda earlier: wish(field, earlier)

    wishes = dict(case.fields)
    for field in problem.inputs:
        free = isinstance(field, Probabilities) or not (field.law or field.text)
        if free and isinstance(wishes.get(field.name, ()), tuple):
            wishes[field.name] = wished(field)
    return draw(problem, Case(case.name, **wishes), Random(recipe + secret))


class _Entries:
    """One field's entries. Fields with the same seed make the same choices, of other entries."""

    def __init__(
        self, field: Field, earlier: Values, narrowed: Any, seed: str, stretch: float
    ) -> None:
        self.field, self.earlier, self.stretch = field, earlier, stretch
        self.choices, self.rng = Random(seed), Random(f"{field.name}/{seed}")
        self.shape = field.shape(earlier)
        self.low, self.high = field.span(narrowed or (field.low, field.high), earlier)

    def drawn(self, style: str) -> list[Any]:
        count = math.prod(self.shape)
        if style in ("mixed", "repeated") and self.shape:
            flat = self._mixed() if style == "mixed" else self._repeated()
        elif style in ("drop", "jump"):
            ends = [self._source(f"near-{end}") for end in ENDS]
            flat = [ends[(2 * at < count) == (style == "drop")]() for at in range(count)]
        elif style in ("spike", "dip"):
            odd, rest = (self.high, self.low) if style == "spike" else (self.low, self.high)
            flat = [rest if at else odd for at in range(count)]
        elif style in ("rising", "falling"):
            source = self._source(self.choices.choice(["usual", "wide", "scales", "near-low"]))
            flat = sorted((source() for _ in range(count)), reverse=style == "falling")
        else:
            source = self._source(style)
            flat = [source() for _ in range(count)]
        flat = [self._inside(entry) for entry in flat]
        if isinstance(self.field, Probabilities):
            return [entry for row in chunks(flat, self.shape[-1]) for entry in self._shares(row)]
        return [round(entry) if self.field.integer else entry + 0.0 for entry in flat]

    def _inside(self, entry: float) -> Any:
        return self.low if entry < self.low else self.high if entry > self.high else entry

    def _mixed(self) -> list[float]:
        """Two styles, which part the entries, or the indices along one axis."""
        choices, rng = self.choices, self.rng
        pairs = [("low", "high"), ("near-low", "near-high"), ("usual", "zero"), ("usual", "tiny")]
        pair = choices.choice([*pairs, *[(choices.choice(PLAIN), choices.choice(PLAIN))] * 6])
        sources = [self._source(style) for style in choices.sample(pair, 2)]
        axis = choices.choice([None, 0, -1, choices.randrange(len(self.shape))])
        length = math.prod(self.shape) if axis is None else self.shape[axis]
        cut = rng.randrange(max(length, 1))
        sides = choices.choice(
            [
                [at == 0 for at in range(length)],
                [at == length - 1 for at in range(length)],
                [at == cut for at in range(length)],
                [at <= cut for at in range(length)],
                [at % 2 == 0 for at in range(length)],
                [rng.random() < 0.5 for _ in range(length)],
            ]
        )
        indices = enumerate(product(*map(range, self.shape)))
        return [sources[sides[at if axis is None else index[axis]]]() for at, index in indices]

    def _repeated(self) -> list[float]:
        """Entries that do not change along one axis: equal rows, or constant ones."""
        source = self._source(self.choices.choice(["usual", "wide", "bounds", "scales", "whole"]))
        axis = self.choices.randrange(len(self.shape))
        keys = [at[:axis] + at[axis + 1 :] for at in product(*map(range, self.shape))]
        entries = {key: source() for key in dict.fromkeys(keys)}
        return [entries[key] for key in keys]

    def _source(self, style: str) -> Source:
        """What draws one entry in a style. A style that does not fit the field is "usual"."""
        low, high, choices, rng = self.low, self.high, self.choices, self.rng
        greatest = math.floor(math.log10(max(abs(low), abs(high)) or 1))
        least = 0 if self.field.integer else -12
        signs = [1] if low >= 0 else [-1] if high <= 0 else [1, -1]
        signs = {"above": signs[:1], "below": signs[-1:]}.get(style.partition("-")[2], signs)
        match style:
            case "zero" | "low" | "high" | "two":
                entry = {"zero": 0, "low": low, "high": high, "two": low + 1}[style]
                return lambda: entry
            case "bounds":
                return partial(rng.choice, [low, high])
            case "wide":
                return lambda: self._between(low, high)
            case "near-low" | "near-high":
                gap = (high - low) * 10.0 ** -choices.choice([1, 2, 2, 3, 3, 4, 5, 6, 7, 9])
                gap = choices.choice([1, 1, 1, 3, max(gap, 3)]) if self.field.integer else gap
                bound, reach = (low, gap) if style == "near-low" else (high, -gap)
                return lambda: float(f"{bound + self._between(0, reach):.14g}")
            case "tiny" | "tiny-above" | "tiny-below" if not self.field.integer:
                power = -choices.choice([*range(2, 14), *range(5, 10), 16, 25, 50, 200])
                return lambda: self._sized(signs, power)
            case "scale":
                power = choices.randint(min(max(least, -3), greatest), greatest)
                signs = choices.choice([signs, signs[:1], signs[-1:]])
                return lambda: self._sized(signs, power)
            case "scales":
                return lambda: self._sized(signs, rng.randint(min(least, greatest), greatest))
            case "whole" | "whole-below" | "halves" | "tiny" | "tiny-above" | "tiny-below":
                # Sums and products of these are exact, so they tie in any order of operations.
                step = 0.5 if style == "halves" and self.field.real else 1
                return lambda: rng.choice(signs) * rng.randint(0, 2) * step
            case "constant":
                entry = self._source(choices.choice(["usual", "wide"]))()
                return lambda: entry
            case "echo" | "beside":
                flats = [flatten(value) for value in self.earlier.values()]
                kind = int if self.field.integer else float
                if alike := [flat for flat in flats if flat and isinstance(flat[0], kind)]:
                    sign, flat = choices.choice(signs), choices.choice([alike[-1], *alike])
                    echoes = cycle(sign * entry for entry in flat)
                    power = -choices.choice([*range(2, 11), 4, 5, 6]) if self.field.real else 0
                    gap = 10.0**power * (style == "beside")
                    return lambda: float(f"{next(echoes) + rng.choice([gap, -gap]):.15g}")
        few = isinstance(self.field, Size) and not self.field.typical
        usual = self.field.span((low, low + 5) if few else None, self.earlier)
        start, end = map(self._inside, usual)
        return lambda: self._between(start, end)

    def _between(self, start: float, end: float) -> float:
        share = self.rng.random()
        if (self.field.integer and abs(end - start) < 50) or isinstance(self.field, Size):
            return math.floor(min(start, end) + (abs(end - start) + 1) * share)
        middle = 0 if start <= 0 <= end else (start + end) / 2
        return float(f"{middle + (start + (end - start) * share - middle) * self.stretch:.3g}")

    def _sized(self, signs: list[int], power: int) -> float:
        digits = self.rng.choice(signs) * (1 + 8.9 * self.rng.random()) * self.stretch
        return float(f"{digits:.2f}e{power}")

    def _shares(self, weights: list[float]) -> list[float]:
        """Probabilities in the proportions of the weights, or one certainty if all are 0."""
        total = math.fsum(weights)
        shares = [float(f"{weight / (total or 1):.3g}") for weight in weights]
        top = weights.index(max(weights)) if total else self.rng.randrange(len(weights))
        shares[top] = 0.0
        shares[top] = round(1 - math.fsum(shares), 13)
        return shares
