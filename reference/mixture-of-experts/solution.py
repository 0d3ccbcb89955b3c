import numpy as np

from arrays import Array
from reference.activations.solution import relu
from reference.softmax_cross_entropy.solution import softmax


def solve(
    experts: int, top_k: int, x: Array, router: Array, w1: Array, w2: Array
) -> tuple[Array, ...]:
    """The chosen experts (batch, n, top_k), the output (batch, n, d) and the balance loss."""
    logits = x @ router
    p = softmax(logits)
    chosen = np.argsort(-logits, kind="stable")[..., :top_k]
    weights = np.take_along_axis(p, chosen, axis=2)
    weights = weights / weights.sum(axis=2, keepdims=True)
    hidden = relu(np.einsum("bnd,bnkdh->bnkh", x, w1[chosen]))
    results = np.einsum("bnkh,bnkhd->bnkd", hidden, w2[chosen])
    y = np.einsum("bnk,bnkd->bnd", weights, results)
    f = np.bincount(chosen.ravel(), minlength=experts) / chosen.size
    mean_p = p.mean(axis=(0, 1))
    return chosen, y, experts * np.dot(f, mean_p)
