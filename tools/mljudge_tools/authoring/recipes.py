"""Recipes for corner inputs, made from a declaration alone.

A recipe gives each field a style and a seed, as in "n=high.3 x=tiny.41". The style says where in
its bounds the entries lie; the seed settles the rest, so a recipe always gives the same input.
"""

from collections.abc import Iterator
from itertools import combinations, cycle, product
from random import Random
from typing import Any

from mljudge.problem import Int, Problem, Size
from mljudge.values.fields import Field

RECIPES = 3000  # Enough to meet requirements that only a few draws in a hundred do.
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


def usual_recipes(problem: Problem) -> dict[str, int]:
    """Recipes with no corner in them, each with the seed of all its fields."""
    return {" ".join(f"{f.name}=usual.{seed}" for f in problem.inputs): seed for seed in range(50)}


def plain_recipes(problem: Problem, usual: int) -> dict[str, float]:
    """Recipes with one idea each, and what each is worth as a test just for being so plain.

    `usual` is a seed with which usual values meet the problem's requirements.
    """
    fields = problem.inputs
    arrays = [field for field in fields if field.axes and not field.law]

    def recipe(sizes: str, singles: str, rest: str, odd: Any = None, gene: str = "") -> str:
        styles = (sizes if isinstance(f, Size) else rest if f.axes else singles for f in fields)
        genes = (
            gene if field is odd else f"{style}.{usual}" for field, style in zip(fields, styles)
        )
        return " ".join(f"{field.name}={gene}" for field, gene in zip(fields, genes))

    found: dict[str, float] = {}
    for field in fields:
        for style in ["zero", "constant", "whole", "whole-below"] if field.axes else ENDS:
            found[recipe("usual", "usual", "usual", field, f"{style}.0")] = 3
    # The data usually come first, and blank data are what programs take short cuts for.
    for rank, field in enumerate(arrays, 1):
        found[recipe("usual", "usual", "usual", field, "zero.0")] += 60 / rank**2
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
        end = ENDS[seed // len(arrays) % 2]
        found.setdefault(recipe("two", "low", "usual", field, f"near-{end}.{seed}"), 0)
    return found


def faint_recipes(problem: Problem, usual: int) -> Iterator[str]:
    """One array tiny and those before it zero, so that a sum of their terms is tiny too."""
    arrays = [field.name for field in problem.inputs if field.axes and field.real]
    for seed, last in zip(range(48), cycle(range(len(arrays)))):
        genes = {field.name: f"usual.{usual}" for field in problem.inputs}
        genes |= {f.name: "low.0" for f in problem.inputs if type(f) is Int and seed % 7}
        genes |= dict.fromkeys(arrays[:last], "zero.0") | {arrays[last]: f"tiny.{seed}"}
        yield " ".join(f"{name}={gene}" for name, gene in genes.items())


def lone_recipes(problem: Problem) -> Iterator[str]:
    """One entry of an array at a bound, and all its others at the opposite one."""
    arrays = [field for field in problem.inputs if field.axes]
    for sizes, style, odd in product(["high", "usual"], ["spike", "dip"], arrays):
        styles = {f.name: sizes if isinstance(f, Size) else "usual" for f in problem.inputs}
        yield " ".join(f"{name}={gene}.0" for name, gene in (styles | {odd.name: style}).items())


def traits(recipe: str) -> dict[tuple[str, ...], float]:
    """What a recipe tries, with its worth: each style of a field, and pairs of the simplest."""
    styles = [word.partition(".")[0] for word in recipe.split()]
    paired = [style for style in styles if style.endswith(("usual", "=low", "=high", "zero"))]
    worths: dict[tuple[str, ...], float] = {(style,): 1 for style in styles}
    return worths | {pair: 4 / len(styles) for pair in combinations(paired, 2)}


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
    """A recipe with a few fields drawn anew or as in another recipe, or neighbours made alike."""
    borrowed = genes_of(other)
    genes = borrowed | genes_of(recipe)
    arrays = [field.name for field in problem.inputs if field.axes and field.real]
    if arrays and rng.random() < 0.25:
        # A sum is tiny or extreme only if all its terms are.
        start = rng.choice([0, rng.randrange(len(arrays))])
        gene = f"{rng.choice([*SMALL, 'tiny', *ENDS])}.{rng.randrange(1000)}"
        genes |= dict.fromkeys(arrays[start : start + rng.randint(2, 4)], gene)
    else:
        for field in rng.choices(problem.inputs, k=rng.randint(1, 2 + len(genes) // 5)):
            reseeded = f"{genes[field.name].partition('.')[0]}.{rng.randrange(1000)}"
            new, end = _gene(field, rng), f"{rng.choice(ENDS)}.0"
            genes[field.name] = rng.choice([new, new, end, reseeded, borrowed[field.name]])
    return " ".join(f"{name}={gene}" for name, gene in genes.items())


def _gene(field: Field, rng: Random) -> str:
    styles = SIZE_STYLES if isinstance(field, Size) else STYLES if field.axes else PLAIN
    return f"{rng.choice([*styles, 'low', 'high'])}.{rng.randrange(1000)}"


def genes_of(recipe: str) -> dict[str, str]:
    """Each field's style and seed, by its name."""
    return dict(word.partition("=")[::2] for word in recipe.split())
