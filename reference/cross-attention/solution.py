from layers import Array
from transformer import attention


def solve(x: Array, context: Array, wq: Array, wk: Array, wv: Array) -> Array:
    """Tokens (n, dx) gather values (n, dv) from a context (m, dc)."""
    return attention(x @ wq, context @ wk, context @ wv)
