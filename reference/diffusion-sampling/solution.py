import numpy as np

from arrays import Array


def solve(
    steps: int, betas: Array, x0: Array, noise: Array, w: Array, b: Array, z: Array
) -> tuple[Array, list[Array]]:
    """The noisy examples (n, d), and the examples after each step back (steps, n, d)."""
    alphas = 1 - betas
    products = np.cumprod(alphas)
    x = noisy = np.sqrt(products[-1]) * x0 + np.sqrt(1 - products[-1]) * noise
    path = []
    for t in reversed(range(steps)):
        epsilon_hat = np.tanh(x @ w + b[t])
        mean = (x - betas[t] / np.sqrt(1 - products[t]) * epsilon_hat) / np.sqrt(alphas[t])
        x = mean + np.sqrt(betas[t]) * z[t] if t else mean
        path.append(x)
    return noisy, path
