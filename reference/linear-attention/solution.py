import numpy as np

from arrays import Array


def phi(x: Array) -> Array:
    return np.maximum(x, 0) + np.exp(np.minimum(x, 0))


def solve(repeats: int, q: Array, k: Array, v: Array) -> Array:
    """The mean results (batch, heads, n, dv). Each repeat goes on from the sums of the last."""
    phi_q, phi_k = phi(q), phi(k)
    s = np.cumsum(np.einsum("bhnd,bhne->bhnde", phi_k, v), axis=2)
    z = np.cumsum(phi_k, axis=2)
    s_step, z_step = s[:, :, -1:], z[:, :, -1:]
    results = []
    for _ in range(repeats):
        numerator = np.einsum("bhnd,bhnde->bhne", phi_q, s)
        denominator = np.einsum("bhnd,bhnd->bhn", phi_q, z)
        y = numerator / denominator[..., None]
        results.append(y)
        s, z = s + s_step, z + z_step
    return np.mean(results, axis=0)
