"""Move between tokens and the heads that attention works on."""

from arrays import Array


def split_heads(tokens: Array, head_dim: int) -> Array:
    """(batch, n, heads * head_dim) as (batch, heads, n, head_dim)."""
    batch, n, width = tokens.shape
    return tokens.reshape(batch, n, width // head_dim, head_dim).swapaxes(1, 2)


def join_heads(parts: Array) -> Array:
    """(batch, heads, n, head_dim) as (batch, n, heads * head_dim)."""
    batch, heads, n, head_dim = parts.shape
    return parts.swapaxes(1, 2).reshape(batch, n, heads * head_dim)
