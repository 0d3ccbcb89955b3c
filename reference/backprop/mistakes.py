from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-activation-derivative",
        "Your first layer's gradients match leaving out the activation's derivative. "
        "Multiply by it on the way back.",
        {"back * slope for": "back for"},
        of="plain",
    ),
    Mistake(
        "no-batch-factor",
        "Your gradients match those of the summed loss. The loss is a mean, so divide by n.",
        {"(j == label)) / n": "(j == label))"},
        of="plain",
    ),
    Mistake(
        "bias-averaged-twice",
        "Your bias gradients match dividing by n twice. Once the gradient at the logits is "
        "divided by n, sum over the examples.",
        {"sum(unit) for": "sum(unit) / len(unit) for"},
        of="plain",
    ),
    Mistake(
        "relu-slope-one-at-zero",
        "Your output matches giving ReLU the derivative 1 at 0. It is 0 there.",
        {"float(value > 0)": "float(value >= 0)"},
        of="plain",
    ),
    Mistake(
        "tanh-applied-twice",
        "Your output matches the derivative 1 − tanh(a)², but a is already tanh(z). Use 1 − a².",
        {"1 - out * out": "1 - math.tanh(out) ** 2"},
        of="plain",
    ),
]

EQUIVALENT = dict.fromkeys(
    [
        "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))",
    ],
    "The logits are a matrix, so axis 1 is the last axis.",
)
