import numpy as np

from arrays import Array


def solve(
    r: int, alpha: float, x: Array, w: Array, a: Array, b: Array, dy: Array
) -> tuple[Array, ...]:
    """The output, the gradients for x, a (r, d_in) and b (d_out, r), and the merged weights."""
    scale = alpha / r
    h = x @ a.T
    y = x @ w.T + scale * h @ b.T
    dh = scale * dy @ b
    dx = dy @ w + dh @ a
    da = np.einsum("bnr,bni->ri", dh, x)
    db = scale * np.einsum("bno,bnr->or", dy, h)
    merged = w + scale * b @ a
    return y, dx, da, db, merged
