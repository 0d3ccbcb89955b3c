from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "initial-state-ignored",
        "Your output matches starting from a state of zeros. Start from the given h0.",
        {"= h0, np": "= 0 * h0, np"},
    ),
    Mistake(
        "recurrent-matrix-transposed",
        "Your output matches the transpose of wh. Row i of wh holds the weights of new entry i.",
        {"wh @ h": "h @ wh"},
    ),
    Mistake(
        "state-not-carried",
        "Your output matches using h0 at every step. Each step uses the previous step's state.",
        {"wh @ h ": "wh @ h0 "},
        on_plain={"history[-1]": "h0"},
    ),
    Mistake(
        "logits-from-old-state",
        "Your logits match the state before each step. Update the state first, then use it.",
        {"states @ wy": "np.vstack([h0, states[:-1]]) @ wy"},
    ),
    Mistake(
        "summed-loss",
        "Your loss matches the sum over the steps. Print the mean.",
        {"labels].mean()": "labels].sum()"},
    ),
    Mistake(
        "last-step-loss",
        "Your loss matches the last step alone. Average the losses of all the steps.",
        {"cross_entropy(logits, labels)": "cross_entropy(logits[-1:], labels[-1:])"},
    ),
]

EQUIVALENT = dict.fromkeys(
    [
        "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))",
    ],
    "The logits are a matrix, whose last axis is axis 1.",
)
