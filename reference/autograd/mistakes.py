from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "shared-node-overwritten",
        "Your gradients match keeping one use of each node. Add up all of its uses.",
        {
            "grads[i] +=": "grads[i] =",
            "grads[j] += grads[node] * db": (
                "grads[j] = grads[j] if ops[node - n] in ('tanh', 'relu') else grads[node] * db"
            ),
        },
    ),
    Mistake(
        "forward-order",
        "Your gradients match visiting the operations from first to last. Go from the last.",
        {"reversed(tape)": "tape"},
        on_plain={"reversed(range(len(values) - 1))": "range(len(values) - 1)"},
    ),
    Mistake(
        "same-argument-once",
        "Your gradients match counting a node once when it is both arguments. It gets both parts.",
        {"grads[node] * db": "grads[node] * db * (i != j)"},
    ),
    Mistake(
        "sub-sign",
        "Your gradients match a derivative of 1 for both arguments of sub. The second has −1.",
        {"a - b, 1, -1": "a - b, 1, 1"},
    ),
    Mistake(
        "relu-slope-at-zero",
        "Your gradients match a derivative of 1 for relu at 0. It is 0 there.",
        {"a > 0": "a >= 0"},
    ),
    Mistake(
        "tanh-slope-from-input",
        "Your gradients match 1 − a² for tanh. Square its output, not its argument.",
        {"np.tanh(a) ** 2": "a**2"},
    ),
]
