"""Draw corner inputs from a declaration alone.

A recipe gives each field a style and a seed, as in "n=high.3 x=tiny.41". The style says where in
its bounds the entries lie; the seed settles the rest, so a recipe always gives the same input.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, cycle, product
from random import Random
from typing import Any

from mljudge.problem import Case, Probabilities, Problem, Size, Values
from mljudge.values.fields import BadInput, Field
from mljudge.values.shapes import chunks, flatten
from mljudge_tools.authoring.drawing import draw

MOST_ENTRIES = 2000  # Corners are about values. Size is for the declared cases to test.
RECIPES = 3000  # Enough to meet requirements that only a few draws in a hundred do.
Source = Callable[[], float]

ENDS = ["low", "high"]
EXTREME = ["low", "high", "bounds", "wide", "near-low", "near-high"]
SMALL = ["zero", "tiny", "tiny-above", "tiny-below"]
TIED = ["whole", "whole-below", "halves", "constant", "echo", "beside"]
PLAIN = ["usual", *EXTREME, *SMALL, "scale", "scales", *TIED]
STYLES = [*PLAIN, *["mixed"] * 8, "repeated", "repeated", "rising", "falling", "drop", "jump"]
SIZE_STYLES = ["usual", "usual", "low", "two", "high", "high", "wide"]
# The styles that the arrays of one recipe share, so that their effects meet.
THEMES = [
    ["low", "high"],
    ["high"],
    ["low", "high", "near-low", "near-high", "bounds", "mixed"],
    ["bounds", "wide"],
    SMALL,
    ["tiny", "tiny-above"],
    ["zero", "usual"],
    ["zero", "whole", "halves"],
    ["whole"],
    [*SMALL, *EXTREME],
    ["mixed", "usual"],
    STYLES,
    STYLES,
    ["usual"],
]


def random_recipes(problem: Problem, rng: Random) -> Iterator[str]:
    """Plenty of recipes, of which some give no valid input."""
    return (_recipe(problem, rng) for _ in range(RECIPES))


def plain_recipes(problem: Problem) -> dict[str, float]:
    """Recipes with one idea each, and what each is worth as a test just for being so plain."""
    fields = problem.inputs
    arrays = [field for field in fields if field.axes and not field.law]

    def recipe(sizes: str, singles: str, rest: str, odd: Any = None, gene: str = "") -> str:
        styles = (sizes if isinstance(f, Size) else rest if f.axes else singles for f in fields)
        genes = (gene if field is odd else f"{style}.0" for field, style in zip(fields, styles))
        return " ".join(f"{field.name}={gene}" for field, gene in zip(fields, genes))

    found: dict[str, float] = {}
    for field in fields:
        for style in (
            ["zero", "constant", "whole", "whole-below"] if field.axes else ["low", "high"]
        ):
            found[recipe("usual", "usual", "usual", field, f"{style}.0")] = 3
    for sizes, singles in product(["low", "two", "high"], ["low", "high"]):
        found[recipe(sizes, singles, "usual")] = 3
    for rest in "drop", "jump":
        found[recipe("usual", "two", rest)] = 10
    # Sums get largest with everything at a bound. One size may have to give way, to fit.
    for rest, size in product(["high", "low", "wide"], [None, *fields]):
        if size is None or isinstance(size, Size):
            found.setdefault(recipe("high", "high", rest, size, "two.0"), 0)
    # With one entry each, neighbours meet in whatever is compared.
    for seed, field in zip(range(32), cycle(arrays)):
        found.setdefault(recipe("low", "usual", "usual", field, f"beside.{seed}"), 0)
        found.setdefault(
            recipe("two", "low", "usual", field, f"near-{ENDS[seed // len(arrays) % 2]}.{seed}"), 0
        )
    return found


def traits(recipe: str) -> dict[tuple[str, ...], float]:
    """What a recipe tries, with its worth: each style of a field, and pairs of the simplest."""
    styles = [word.partition(".")[0] for word in recipe.split()]
    paired = [style for style in styles if style.endswith(("usual", "=low", "=high", "zero"))]
    pairs = dict.fromkeys(combinations(paired, 2), 4 / len(styles))
    return {**{(style,): 1 for style in styles}, **pairs}


def _recipe(problem: Problem, rng: Random) -> str:
    """A recipe whose arrays follow one theme, but for one field that goes its own way."""
    theme, shared = rng.choice(THEMES), rng.choice([rng.randrange(1000), None])
    sizes = rng.choice([["usual"], ["usual"], ["low", "two"], ["two", "high"], SIZE_STYLES])
    singles = rng.choice([["usual"], ["low", "high"], ["usual", "high"], PLAIN])
    odd = rng.choice(problem.inputs)
    genes = []
    for field in problem.inputs:
        styles = sizes if isinstance(field, Size) else theme if field.axes else singles
        seed = shared or rng.randrange(1000)
        genes.append(_gene(field, rng) if field is odd else f"{rng.choice(styles)}.{seed}")
    return " ".join(f"{field.name}={gene}" for field, gene in zip(problem.inputs, genes))


def varied(problem: Problem, recipe: str, other: str, rng: Random) -> str:
    """A recipe with a few fields drawn anew, or as in another recipe."""
    borrowed = _genes(other)
    genes = borrowed | _genes(recipe)
    for field in rng.choices(problem.inputs, k=rng.randint(1, 2 + len(genes) // 5)):
        reseeded = f"{genes[field.name].partition('.')[0]}.{rng.randrange(1000)}"
        new = _gene(field, rng)
        genes[field.name] = rng.choice([new, new, reseeded, borrowed[field.name]])
    return " ".join(f"{name}={gene}" for name, gene in genes.items())


def _gene(field: Field, rng: Random) -> str:
    styles = SIZE_STYLES if isinstance(field, Size) else STYLES if field.axes else PLAIN
    return f"{rng.choice([*styles, 'low', 'high'])}.{rng.randrange(1000)}"


def _genes(recipe: str) -> dict[str, str]:
    return dict(word.partition("=")[::2] for word in recipe.split())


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
    genes = _genes(recipe)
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
        start, end = map(
            self._inside, self.field.span((low, low + 5) if few else None, self.earlier)
        )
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
