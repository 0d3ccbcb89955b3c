from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "tiled-heads",
        "Your output matches copying the key and value heads in the order 0, 1, 0, 1. "
        "Neighbouring query heads share, so the order is 0, 0, 1, 1.",
        {
            "np.repeat(k, g, axis=1)": "np.tile(k, (1, g, 1, 1))",
            "np.repeat(v, g, axis=1)": "np.tile(v, (1, g, 1, 1))",
        },
        on_plain={"head * len(k) // len(q)": "head % len(k)"},
    ),
    Mistake(
        "no-mask",
        "Your output matches attention with no mask. Token i may see only tokens 0 to i.",
        {"np.tri(q.shape[2])": "True"},
    ),
    Mistake(
        "no-scaling",
        "Your output matches unscaled scores. Divide them by the square root of a head's width.",
        {" / np.sqrt(q.shape[3])": ""},
    ),
    Mistake(
        "scaled-by-all-heads",
        "Your output matches dividing the scores by the root of the width of all heads together. "
        "Use the width of one head.",
        {"np.sqrt(q.shape[3])": "np.sqrt(q.shape[1] * q.shape[3])"},
    ),
    Mistake(
        "finite-fill",
        "Your output matches setting hidden scores to a number such as −10000, and real scores "
        "can be lower than that. Use −∞.",
        {"-np.inf": "-1e4"},
    ),
]
