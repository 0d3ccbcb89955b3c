from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-scaling",
        "Your output matches unscaled scores. Before the softmax, divide them by the square "
        "root of a key's width.",
        {" / np.sqrt(k.shape[1])": ""},
    ),
    Mistake(
        "scaled-by-value-width",
        "Your output matches dividing the scores by √dv. Use √dk, the width of a key.",
        {"k.shape[1]": "v.shape[1]"},
    ),
    Mistake(
        "scaled-by-input-width",
        "Your output matches dividing the scores by √dx. Use √dk, the width after projection.",
        {"= x @ wq,": "= x @ wq * np.sqrt(wq.shape[1] / len(wq)),"},
    ),
    Mistake(
        "no-root",
        "Your output matches dividing the scores by a key's width. Divide by its square root.",
        {"np.sqrt(k.shape[1])": "k.shape[1]"},
    ),
    Mistake(
        "softmax-over-queries",
        "Your output matches a softmax down each column of the scores. Take it along each row, "
        "so that one query's weights sum to 1.",
        {"weigh(scores) @ v": "weigh(scores.T).T @ v"},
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
