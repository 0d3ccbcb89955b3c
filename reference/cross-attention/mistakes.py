from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-scaling",
        "Your output matches unscaled scores. Divide them by √dk before the softmax.",
        {" / math.sqrt(len(key))": ""},
        of="plain",
    ),
    Mistake(
        "scaled-by-value-width",
        "Your output matches dividing the scores by √dv. Use √dk, the width of a key.",
        {"sqrt(len(key))": "sqrt(len(columns))"},
        of="plain",
    ),
    Mistake(
        "scaled-by-input-width",
        "Your output matches dividing the scores by √dx. Use √dk, the width after projection.",
        {"attention(x @ wq,": "attention(x @ wq * np.sqrt(wq.shape[1] / len(wq)),"},
    ),
    Mistake(
        "no-root",
        "Your output matches dividing the scores by dk. Divide by its square root.",
        {"math.sqrt(len(key))": "len(key)"},
        of="plain",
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
