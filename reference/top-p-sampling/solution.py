import numpy as np

from arrays import Array
from reference.softmax_cross_entropy.solution import softmax


def solve(temperature: float, k: int, p: float, logits: Array, u: Array) -> tuple[Array, Array]:
    """The filtered probabilities (n, v) of the logits, and the tokens (n) drawn from them."""
    ranking = np.argsort(-logits, axis=1, kind="stable")[:, :k]
    top_k = softmax(np.take_along_axis(logits, ranking, axis=1) / temperature)
    before = top_k.cumsum(axis=1) - top_k
    kept = np.where(before < p, top_k, 0)
    probs = np.zeros_like(logits)
    np.put_along_axis(probs, ranking, kept / kept.sum(axis=1, keepdims=True), axis=1)
    return probs, (probs.cumsum(axis=1) > u[:, None]).argmax(axis=1)
