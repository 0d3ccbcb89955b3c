import numpy as np

from arrays import Array


def solve(
    x: Array, mu: Array, log_var: Array, noise: Array, w: Array, b: Array
) -> tuple[Array, ...]:
    """The codes (n, k), both terms of the loss on the pixels (n, d), and their sum."""
    sigma = np.exp(log_var / 2)
    z = mu + sigma * noise
    logits = z @ w + b
    # This is each pixel's cross-entropy, in a form that cannot overflow.
    pixel_losses = np.logaddexp(0, logits) - x * logits
    reconstruction = pixel_losses.sum(axis=1).mean()
    kl = np.sum(mu**2 + np.exp(log_var) - log_var - 1, axis=1).mean() / 2
    return z, reconstruction, kl, reconstruction + kl
