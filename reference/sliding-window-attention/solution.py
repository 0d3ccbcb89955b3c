import numpy as np

from arrays import Array
from reference.grouped_query_attention.solution import attend


def solve(n: int, window: int, q: Array, k: Array, v: Array) -> Array:
    """Attention (batch, heads, n, d) to the last `window` tokens."""
    i, j = np.indices((n, n))
    visible = (i - window < j) & (j <= i)
    return attend(q, k, v, visible)
