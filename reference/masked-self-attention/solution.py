from layers import Array
from transformer import attention, causal_softmax


def solve(x: Array, wq: Array, wk: Array, wv: Array) -> Array:
    """Each token (n, d) gathers values (n, dv) from itself and the tokens before it."""
    return attention(x @ wq, x @ wk, x @ wv, causal_softmax)
