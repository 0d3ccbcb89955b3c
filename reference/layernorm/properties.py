"""Laws of LayerNorm. Each takes the reference's `solve` and the inputs that it names."""

from collections.abc import Callable

import numpy as np

from arrays import Array

Solve = Callable[[Array], Array]
NOISE = 1e-6


def shift_changes_nothing(solve: Solve, x: Array) -> bool:
    return np.allclose(solve(x - x[0]), solve(x), rtol=0, atol=NOISE)


def permuting_permutes(solve: Solve, x: Array) -> bool:
    order = np.argsort(np.sin(np.arange(len(x))))
    return np.allclose(solve(x[order]), solve(x)[order], rtol=0, atol=NOISE)


def negating_negates(solve: Solve, x: Array) -> bool:
    return np.allclose(solve(-x), -solve(x), rtol=0, atol=NOISE)


def mean_is_zero(solve: Solve, x: Array) -> bool:
    return bool(abs(solve(x).mean()) <= NOISE)


def no_value_exceeds_root_of_n_minus_one(solve: Solve, x: Array) -> bool:
    return bool(np.abs(solve(x)).max() <= np.sqrt(len(x) - 1) + NOISE)


def constant_vector_gives_zeros(solve: Solve, x: Array) -> bool:
    return np.allclose(solve(np.full_like(x, x[0])), 0, rtol=0, atol=NOISE)
