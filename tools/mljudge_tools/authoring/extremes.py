"""Measure how large, how small and how far apart each value of a reference gets on an input."""

from typing import Any, NamedTuple

import numpy as np

from mljudge.problem import Values
from mljudge.values.outputs import Output
from mljudge_tools.authoring.probing import Probe

MOST_STEPS = 20_000  # An input that keeps the reference busy for longer is no use as a corner.
MOST_ENTRIES = 2_000_000  # All that are watched are kept, and a short input can lead to many.
# The measures that are 1 if it happens. Past 709.8 exp overflows, and past -745 it gives 0.
EVENTS = (
    *("zero", "zero row", "zero on top", "falls to zero", "rises from zero"),
    *("tie", "constant row", "exp just overflows", "exp nearly vanishes"),
)
MEASURES = (
    *("highest", "lowest", "all high", "all low", "spread", "rows apart"),
    *("nearest zero", "above zero", "below one", "all near zero", "narrow", "close", "near tie"),
    *("falls", "rises"),
    *EVENTS,
)


class Trace(NamedTuple):
    """The outputs, how many values were computed, and each site's measures (sites, MEASURES).

    A measure is the greatest over a site's rows. Smallness is measured by the reciprocal.
    """

    outputs: list[Output]
    steps: int
    measures: Any


class TooLong(Exception):
    """The reference took more steps than it was given."""


def is_number(value: Any) -> bool:
    """Whether a value is a number or a filled array of them, and not of truth values."""
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "fi" and value.size > 0
    return type(value) in (float, int)


def trace(probe: Probe, values: Values) -> Trace:
    """Watch one run. Raises PackageError if it fails or takes too long."""
    sites: list[int] = []
    seen: list[Any] = []
    steps = entries = 0

    def record(site: int, value: Any) -> Any:
        nonlocal steps, entries
        steps += 1
        if steps > MOST_STEPS or entries > MOST_ENTRIES:
            raise TooLong
        role = probe.sites[site].role
        sides = role in ("comparison", "choice") and all(map(is_number, value))
        if role != "loop" and is_number(watched := value[0] - value[1] if sides else value):
            sites.append(site)
            seen.append(np.array(watched, float, ndmin=1))
            entries += seen[-1].size
        return value

    outputs = probe(values, record)
    measures = np.zeros((len(probe.sites), len(MEASURES)))
    if seen:
        # By site, and each site's rows in the order in which they were computed.
        arrays = [seen[at] for at in np.argsort(sites, kind="stable")]
        rows = [array.size // array.shape[-1] for array in arrays]
        lengths = np.repeat([array.shape[-1] for array in arrays], rows)
        present, firsts = np.unique(np.repeat(sorted(sites), rows), return_index=True)
        with np.errstate(all="ignore"):
            by_row = _row_measures(np.concatenate(arrays, axis=None), lengths, firsts)
            found = np.fmax.reduceat(by_row, firsts, axis=1)
            # The highest entry of all, less the highest entry of the lowest row.
            found[MEASURES.index("rows apart")] += found[MEASURES.index("highest")]
        measures[present] = np.fmax(found.T, 0)
    return Trace(outputs, steps, measures)


def _row_measures(flat: Any, lengths: Any, firsts: Any) -> Any:
    """Each measure of each row, or NaN where it has none. `firsts` are the sites' first rows."""
    starts = np.cumsum(lengths) - lengths
    flat[np.isinf(flat)] = np.nan

    def nearness(distances: Any, counted: Any) -> Any:
        return 1 / np.fmin.reduceat(np.where(counted, abs(distances), np.nan), starts)

    def has(entries: Any) -> Any:
        return np.logical_or.reduceat(entries, starts)

    top, bottom = np.fmax.reduceat(flat, starts), np.fmin.reduceat(flat, starts)
    size, spread = np.fmax(top, -bottom), top - bottom
    gap = np.where(spread > 0, spread, np.nan)
    behind = np.repeat(top, lengths) - flat
    tied = np.add.reduceat(behind == 0, starts) > 1
    before = np.roll(size, 1)
    before[firsts] = np.nan
    return np.array(
        [
            *(top, -bottom, bottom, -top, spread, -top),
            *(nearness(flat, flat != 0), nearness(flat, flat >= 0), nearness(1 - flat, flat <= 1)),
            *(1 / np.where(size > 0, size, np.nan), 1 / gap, size / gap),
            nearness(behind, behind > 0),
            *(before / size, size / before),
            *(has(flat == 0), size == 0, (top == 0) & (bottom < 0)),
            *((before > 0) & (size == 0), (before == 0) & (size > 0)),
            *(tied & (spread > 0), tied & (spread == 0) & (size > 0)),
            *(has(abs(flat - 728) < 17), has(abs(flat + 728) < 17)),
        ]
    )
