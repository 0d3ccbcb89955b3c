"""Outputs that are right up to sign or order."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from mljudge.values.outputs import Output
from mljudge.values.shapes import chunks


def aligned(got: Output, expected: Output, same: Callable[[Any, Any], bool]) -> list[Any]:
    """The entries of `got`, with the signs or in the order that its field allows and that fit best.

    The two have one shape, and `same` compares an entry with an expected one.
    """
    field, shape, flat = got
    if not (field.up_to and flat):
        return flat
    length = math.prod(shape[1:] if field.up_to == "order" else shape[-1:])
    rows, wanted = chunks(flat, length), chunks(expected.flat, length)

    def alike(row: list[Any], other: list[Any]) -> bool:
        return all(map(same, row, other))

    if field.up_to == "order":
        rows = _paired(rows, wanted, alike)
    else:
        rows = [
            [-entry for entry in row]
            if not alike(row, other) and sum(a * b for a, b in zip(row, other)) < 0
            else row
            for row, other in zip(rows, wanted)
        ]
    return [entry for row in rows for entry in row]


def _paired(rows: list[Any], wanted: list[Any], alike: Callable[[Any, Any], bool]) -> list[Any]:
    """The rows in an order in which each is like its wanted one, if there is such an order."""
    places = range(len(rows))
    ranked = sorted(places, key=wanted.__getitem__)
    rows = [row for _, row in sorted(zip(ranked, sorted(rows)))]

    def fits(at: int) -> bool:
        return alike(rows[at], wanted[at])

    # Sorting may cross rows that start alike. A chain of exchanges mends each such place.
    for start in (at for at in places if not fits(at)):
        chains, seen = [[start]], {start}
        for chain in chains:
            givers = [at for at in places if alike(rows[at], wanted[chain[-1]])]
            spare = [at for at in givers if not fits(at)][:1]
            if spare:
                break
            chains += [[*chain, at] for at in givers if at not in seen]
            seen.update(givers)
        else:
            break
        cycle = list(dict.fromkeys(chain + spare))
        for at, row in zip(cycle, [rows[at] for at in cycle[1:] + cycle[:1]]):
            rows[at] = row
    return rows
