from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-mask",
        "Your output matches attention with no mask. Token i may see only tokens 0 to i.",
        {"causal=True": "causal=False"},
        of="plain",
    ),
    Mistake(
        "diagonal-masked",
        "Your output matches hiding each token from itself. Mask only j > i; keep the diagonal.",
        {"if j <= i else -math.inf": "if j < i else -1e30"},
        of="plain",
    ),
    Mistake(
        "past-masked",
        "Your output matches hiding the earlier tokens. Hide the later ones, where j > i.",
        {"if j <= i else": "if j >= i else"},
        of="plain",
    ),
    Mistake(
        "finite-fill",
        "Your output matches setting hidden scores to a finite number such as −1e9, and real "
        "scores can be lower than that. Use −∞, or leave those tokens out.",
        {"else -math.inf": "else -1e9"},
        of="plain",
    ),
    Mistake(
        "zero-fill",
        "Your output matches setting hidden scores to 0, which still gives them weight. Use −∞.",
        {"else -math.inf": "else 0.0"},
        of="plain",
    ),
    Mistake(
        "mask-after-softmax",
        "Your output matches zeroing weights after the softmax, so that a row sums to less "
        "than 1. Mask the scores before the softmax.",
        {"softmax(np.where(visible, scores, -np.inf))": "softmax(scores) * visible"},
    ),
    Mistake(
        "no-scaling",
        "Your output matches unscaled scores. Divide them by √dk before the softmax.",
        {" / math.sqrt(len(key))": ""},
        of="plain",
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
