from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-rescale",
        "Your output matches leaving the kept values unscaled. Divide them by 1 − p.",
        {"1 / (1 - p)": "1"},
        of="plain",
    ),
    Mistake(
        "p-as-keep-rate",
        "Your output matches taking p as the chance of keeping a unit. "
        "It is the chance of dropping.",
        {"1 / (1 - p)": "1 / p if p else 0", "draw >= p": "draw < p"},
        of="plain",
    ),
    Mistake(
        "drops-at-p",
        "Your output matches dropping a unit whose draw equals p. "
        "Drop only when the draw is below p.",
        {"draw >= p": "draw > p"},
        of="plain",
    ),
    Mistake(
        "keeps-low-draws",
        "Your output matches keeping the draws below 1 − p. Here the draws below p are dropped.",
        {"draw >= p": "draw < 1 - p"},
        of="plain",
    ),
    Mistake(
        "scaled-in-evaluation",
        "Your output matches scaling by 1 − p in evaluation. "
        "Divide by 1 − p in training instead, and leave evaluation alone.",
        {
            "1 / (1 - p)": "1",
            "training, x": "training, [[value * (1 - p) for value in row] for row in x]",
        },
        of="plain",
    ),
]
