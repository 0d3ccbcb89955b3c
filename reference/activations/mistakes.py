from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "exp-overflow",
        "Your program fails where 1 / (1 + exp(−x)) overflows, at very negative x. "
        "There, use exp(x) / (1 + exp(x)).",
        {"np.exp(-np.logaddexp(0, -x))": "np.vectorize(lambda v: 1 / (1 + np.e ** -float(v)))(x)"},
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
        {"x > 0": "x >= 0"},
        on_plain={"1.0 if value > 0": "1.0 if value >= 0"},
    ),
    Mistake(
        "relu-slope-half-at-zero",
        "Your output matches giving ReLU the derivative 0.5 at x = 0. It is 0 there.",
        {"1.0, 0.0)": "1.0, 0.5 * (x == 0))"},
    ),
    Mistake(
        "sigmoid-slope-from-input",
        "Your sigmoid derivative matches x(1 − x). It is s(1 − s), where s is the sigmoid of x.",
        {"s * (1 - s)": "x * (1 - x)"},
    ),
    Mistake(
        "tanh-slope-unsquared",
        "Your tanh derivative matches 1 − tanh(x). It is 1 − tanh(x)².",
        {"t**2": "t"},
    ),
]
