from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-activation-derivative",
        "Your first layer's gradients match leaving out the activation's derivative. "
        "Multiply by it on the way back.",
        {" * (1 - a**2 if activation else z > 0)": ""},
    ),
    Mistake(
        "no-batch-factor",
        "Your gradients match those of the summed loss. The loss is a mean, so divide by n.",
        {"[labels]) / n": "[labels])"},
        on_plain={"(j == label)) / n": "(j == label))"},
    ),
    Mistake(
        "bias-averaged-twice",
        "Your bias gradients match dividing by n twice. Once the gradient at the logits is "
        "divided by n, sum over the examples.",
        {"dz.sum(": "dz.mean(", "dlogits.sum(": "dlogits.mean("},
    ),
    Mistake(
        "relu-slope-one-at-zero",
        "Your output matches giving ReLU the derivative 1 at 0. It is 0 there.",
        {"z > 0": "z >= 0"},
    ),
    Mistake(
        "tanh-applied-twice",
        "Your output matches the derivative 1 − tanh(a)², but a is already tanh(z). Use 1 − a².",
        {"a**2": "np.tanh(a) ** 2"},
    ),
]

EQUIVALENT = dict.fromkeys(
    [
        "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))",
    ],
    "The logits are a matrix, so axis 1 is the last axis.",
)
