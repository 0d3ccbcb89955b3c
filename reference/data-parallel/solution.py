import numpy as np

from arrays import Array


def solve(shards: Array, x: Array, y: Array, w: Array) -> tuple[list[Array], Array]:
    """Each shard's gradient (k, d) and the whole batch's (d), for examples (n, d)."""
    each = 2 * (x @ w - y)[:, None] * x
    partial = [shard.mean(axis=0) for shard in np.split(each, np.cumsum(shards)[:-1])]
    return partial, np.average(partial, axis=0, weights=shards)
