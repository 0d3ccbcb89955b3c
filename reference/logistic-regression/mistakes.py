from mljudge.problem import Mistake

LOSS = "np.logaddexp(0, z) - y * z"

MISTAKES = [
    Mistake(
        "loss-overflows",
        "Your loss overflows for a large logit. Use max(z, 0) + log(1 + exp(−|z|)) − y·z.",
        {LOSS: "np.log(1 + np.exp(z)) - y * z"},
        kind="precision",
    ),
    Mistake(
        "probability-clipped",
        "Your loss matches keeping probabilities away from 0. Compute it from the logits instead.",
        {LOSS: "-np.log(np.maximum(sigmoid((2 * y - 1) * z), 1e-15))"},
    ),
    Mistake(
        "gradient-summed",
        "Your steps match the gradient of the summed loss. The loss is a mean: divide by n.",
        {"(p - y) / n": "p - y"},
        on_plain={"(sigmoid(z) - label) / n": "sigmoid(z) - label"},
    ),
    Mistake(
        "loss-summed",
        "Your losses match a sum over the examples. Take the mean.",
        {"np.mean(": "np.sum("},
    ),
    Mistake(
        "bias-not-trained",
        "Your output matches leaving the bias as it was. It takes a step too.",
        {"b - lr * dz.sum()": "b"},
    ),
    Mistake(
        "slope-kept",
        "Your steps match multiplying the error by p·(1 − p). The logarithm cancels that factor.",
        {"(p - y) / n": "(p - y) * p * (1 - p) / n"},
    ),
]
