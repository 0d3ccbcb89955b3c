from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "no-max-shift",
        "Your output matches taking exp of the raw logits, which overflows or underflows. "
        "Subtract each row's maximum first.",
        {"scores - scores.max(axis=-1, keepdims=True)": "scores"},
    ),
    Mistake(
        "one-shift-for-all-rows",
        "Your output matches subtracting the maximum of the whole matrix, so a low row underflows. "
        "Subtract each row's own maximum.",
        {"scores.max(axis=-1, keepdims=True)": "scores.max()"},
    ),
    Mistake(
        "log-of-underflow",
        "Your loss matches taking the log of a probability that has underflowed to 0. "
        "Compute it from the shifted logits instead.",
        {"-log_softmax(logits)[": "-np.log(softmax(logits))["},
    ),
    Mistake(
        "epsilon-in-log",
        "Your loss matches adding {value} to each probability before the log. "
        "Add nothing, and compute the loss from the shifted logits.",
        {"-log_softmax(logits)[": "-np.log(softmax(logits) + VALUE)["},
        parameter=Parameter(1e-12, 1e-30, 1e-3),
    ),
    Mistake(
        "sum-for-mean",
        "Your output matches summing the loss over the examples. Average it: divide both the loss "
        "and the gradient by n.",
        {"labels].mean()": "labels].sum()", "[labels]) / n": "[labels])"},
    ),
    Mistake(
        "summed-loss",
        "Your loss matches the sum of the examples' losses. Take their mean.",
        {"labels].mean()": "labels].sum()"},
    ),
    Mistake(
        "gradient-not-averaged",
        "Your gradient matches that of the summed loss. Divide it by n, like the loss.",
        {"[labels]) / n": "[labels])"},
        on_plain={"(j == label)) / n": "(j == label))"},
    ),
]

EQUIVALENT = dict.fromkeys(
    [
        "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))",
    ],
    "The logits are a matrix, so axis 1 is the last axis.",
)
