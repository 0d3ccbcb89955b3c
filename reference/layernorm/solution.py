from layers import Array, layer_norm


def solve(x: Array) -> Array:
    """Normalize one vector (n)."""
    return layer_norm(x)
