"""The guards that people add "for safety", tried on each value of a reference.

Each comes in levels, from the harshest to the mildest. An input that exposes one level is taken
to expose the harsher ones too.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from mljudge_tools.authoring.extremes import is_number
from mljudge_tools.authoring.probing import Site
from mljudge_tools.authoring.stability import Answer

LARGE = (0, 1, 5, 10, 20, 50, 100, 500, 1e3, 1e4, 32767, 1e5, 1e6, 1e9, 1e12)
SMALL = (1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)
MASKS = (1e2, 1e3, 1e4, 1e5, 1e6, 1e9, 1e10, 1e12)
NUMBERS = ("input", "value", "state")


class Run:
    """What guards know during one run of the reference: the site that it is at, and their state."""

    def __init__(self, answer: Answer) -> None:
        self.answer, self.site = answer, Site("", "")
        self.leaves_loops = False
        self.last: dict[Site, tuple[Any, bool]] = {}


class Kind(NamedTuple):
    """`change` takes a value and a level. It changes nothing unless `measure` is past the level.

    Guards that `lower` a value and guards that raise it would undo each other, if tried together.
    """

    text: str
    levels: Sequence[float]
    change: Callable[[Any, float, Run], Any]
    measure: str = ""
    fits: Callable[[Site], bool] = lambda site: site.role in NUMBERS
    lowers: bool = True


def _is(role: str) -> Callable[[Site], bool]:
    return lambda site: site.role == role


def _floored(value: Any, level: float, _: Run) -> Any:
    return np.where(value < 0, value, np.maximum(value, level))


def _under_one(value: Any, level: float, _: Run) -> Any:
    return np.where(value > 1, value, np.minimum(value, 1 - level))


def _masked(value: Any, level: float, _: Run) -> Any:
    if not isinstance(value, tuple):
        return float(np.sign(value)) * level
    condition, first, second = value
    if np.isinf(first).all():
        return condition, second + np.sign(first) * level, second
    return condition, first, first + np.sign(second) * level


def _settled(value: Any, level: float, run: Run) -> Any:
    last, is_final = run.last.get(run.site, (None, False))
    if not is_final:
        alike = last is not None and np.shape(last) == np.shape(value)
        run.last[run.site] = np.copy(value), alike and np.abs(value - last).max() < level
    return run.last[run.site][0].copy()


def _exit(value: Any, level: float, run: Run) -> Any:
    run.leaves_loops |= bool(np.abs(value).max() < level)
    return value


def _inside(end: int) -> Kind:
    def change(value: Any, level: float, run: Run) -> Any:
        (field,) = (f for f in run.answer.package.problem.inputs if f.name == run.site.text)
        low, high = field.bounds(run.answer.values)
        step = 1 if field.integer else (high - low) * level
        return np.minimum(value, high - step) if end else np.maximum(value, low + step)

    text = f"kept off its {'upper' if end else 'lower'} bound"
    return Kind(text, [1e-4], change, "", _is("input"), bool(end))


def _margin(sign: int) -> Kind:
    def change(sides: Any, level: float, _: Run) -> Any:
        return sides[0], sides[1] + sign * level

    text = f"with {{}} {'added to' if sign > 0 else 'taken from'} its right side"
    return Kind(text, SMALL, change, "", _is("comparison"), sign < 0)


def _snap(kept: int) -> Kind:
    def change(sides: Any, level: float, _: Run) -> Any:
        near = abs(sides[0] - sides[1]) < level
        return tuple(np.where(near, sides[kept], side)[()] for side in sides)

    text = f"giving its {'second' if kept else 'first'} argument if they are within {{}}"
    return Kind(text, SMALL, change, "nearest zero", _is("choice"), bool(kept))


KINDS = [
    Kind("clipped above at {}", LARGE, lambda x, t, _: np.minimum(x, t), "highest"),
    Kind("clipped below at -{}", LARGE, lambda x, t, _: np.maximum(x, -t), "lowest"),
    Kind("taken for 0 under {}", SMALL, lambda x, t, _: x * (abs(x) >= t), "nearest zero"),
    Kind("kept from 0 by an ε of {}", SMALL, _floored, "above zero", lowers=False),
    Kind("kept from 1 by an ε of {}", SMALL[1::2], _under_one, "below one"),
    Kind("with {} for infinity", MASKS, _masked, "", _is("mask")),
    Kind("over all rows", [0], lambda x, t, _: x * 0 + np.max(x), "", lambda s: s.call == "max"),
    Kind("final once it moves by under {}", SMALL, _settled, "", _is("state"), False),
    Kind(
        "ending the loop once it is under {}",
        SMALL[2::3],
        _exit,
        fits=lambda site: site.near_loop and site.role in NUMBERS,
        lowers=False,
    ),
    *map(_inside, (0, 1)),
    *map(_margin, (+1, -1)),
    *map(_snap, (0, 1)),
]


def guarded(value: Any, guards: list[tuple[Kind, float]], run: Run) -> Any:
    """The value of the run's site, after these guards at these levels."""
    role = run.site.role
    if role == "loop":
        return takewhile(lambda _: not run.leaves_loops, value)
    for kind, level in guards:
        if role not in NUMBERS:
            if role == "mask" or all(map(is_number, value)):
                value = kind.change(value, level, run)
        elif isinstance(value, np.ndarray) and is_number(value):
            value = np.asarray(kind.change(value, level, run), value.dtype)
        elif is_number(value):
            value = type(value)(kind.change(value, level, run))
    return value
