from layers import Array
from transformer import multi_head


def solve(heads: int, x: Array, wq: Array, wk: Array, wv: Array, wo: Array) -> Array:
    """Self-attention on tokens (n, d), with d / heads columns for each head."""
    return multi_head(x, x, (wq, wk, wv, wo), heads)
