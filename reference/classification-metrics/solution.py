import numpy as np

from arrays import Array


def ratio(top: Array, bottom: Array) -> Array:
    return np.array([a / b if b else 0.0 for a, b in zip(top, bottom)])


def roc_auc(positives: Array, negatives: Array) -> Array:
    gaps = positives[:, None] - negatives
    return np.mean((1 + np.sign(gaps)) / 2) if gaps.size else 0.5


def solve(classes: int, y: Array, scores: Array) -> tuple[Array, ...]:
    """Measure scores (n, classes) against the true classes (n)."""
    predicted = scores.argmax(axis=1)
    tp = np.bincount(y[predicted == y], minlength=classes)
    fp = np.bincount(predicted, minlength=classes) - tp
    fn = np.bincount(y, minlength=classes) - tp
    precision, recall = ratio(tp, tp + fp), ratio(tp, tp + fn)
    f1 = ratio(2 * tp, 2 * tp + fp + fn)
    macro_f1 = f1.mean()
    micro_f1 = np.sum(2 * tp) / np.sum(2 * tp + fp + fn)
    auc = [roc_auc(scores[y == c, c], scores[y != c, c]) for c in range(classes)]
    return precision, recall, f1, macro_f1, micro_f1, auc
