from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-mask",
        "Your output matches attention with no mask. Token i may see only tokens 0 to i.",
        {"np.tril(": "("},
    ),
    Mistake(
        "diagonal-masked",
        "Your output matches hiding each token from itself. Mask only j > i; keep the diagonal.",
        {"bool))": "bool), -1)", "-np.inf": "-1e30"},
    ),
    Mistake(
        "past-masked",
        "Your output matches hiding the earlier tokens. Hide the later ones, where j > i.",
        {"np.tril(": "np.triu("},
    ),
    Mistake(
        "finite-fill",
        "Your output matches setting hidden scores to a finite number such as −1e9, and real "
        "scores can be lower than that. Use −∞, or leave those tokens out.",
        {"-np.inf": "-1e9"},
    ),
    Mistake(
        "zero-fill",
        "Your output matches setting hidden scores to 0, which still gives them weight. Use −∞.",
        {"-np.inf": "0.0"},
    ),
    Mistake(
        "mask-after-softmax",
        "Your output matches zeroing weights after the softmax, so that a row sums to less "
        "than 1. Mask the scores before the softmax.",
        {"softmax(np.where(visible, scores, -np.inf))": "softmax(scores) * visible"},
    ),
    NO_MAX_SHIFT,
]

EQUIVALENT = dict.fromkeys(
    [
        "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))",
    ],
    "Axis 1 of a matrix is its last axis.",
)
