from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "exp-overflow",
        "Your program fails where 1 / (1 + exp(−x)) overflows, at very negative x. "
        "There, use exp(x) / (1 + exp(x)).",
        {"[sigmoid(value) for": "[1 / (1 + math.exp(-value)) for"},
        of="plain",
    ),
    Mistake(
        "tanh-overflow",
        "Your output matches building tanh from exp(x) and exp(−x), which overflow and give NaN. "
        "Use the library's tanh.",
        {"np.tanh(x)": "(np.exp(x) - np.exp(-x)) / (np.exp(x) + np.exp(-x))"},
    ),
    Mistake(
        "relu-slope-one-at-zero",
        "Your output matches giving ReLU the derivative 1 at x = 0. It is 0 there.",
        {"1.0 if value > 0": "1.0 if value >= 0"},
        of="plain",
    ),
    Mistake(
        "relu-slope-half-at-zero",
        "Your output matches giving ReLU the derivative 0.5 at x = 0. It is 0 there.",
        {"value > 0 else 0.0": "value > 0 else 0.5 * (value == 0)"},
        of="plain",
    ),
    Mistake(
        "sigmoid-slope-from-input",
        "Your sigmoid derivative matches x(1 − x). It is s(1 − s), where s is the sigmoid of x.",
        {"for s in sigmoids": "for s in x"},
        of="plain",
    ),
    Mistake(
        "tanh-slope-unsquared",
        "Your tanh derivative matches 1 − tanh(x). It is 1 − tanh(x)².",
        {"1 - t * t": "1 - t"},
        of="plain",
    ),
]
