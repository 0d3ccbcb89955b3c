from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "epochs-from-one",
        "Your output matches counting epochs from 1. The first epoch is 0, and uses lr itself.",
        {"times = range(epochs)": "times = range(1, epochs + 1)"},
        of="plain",
    ),
    Mistake(
        "drop-one-epoch-early",
        "Your step schedule drops one epoch early. Its first drop is in epoch t = period.",
        {"t // period": "(t + 1) // period"},
        of="plain",
    ),
    Mistake(
        "no-staircase",
        "Your step schedule matches using t / period as a real number. Round it down.",
        {"t // period": "t / period"},
        of="plain",
    ),
    Mistake(
        "natural-exponential",
        "Your exponential schedule matches lr · exp(−factor · t). "
        "It is lr times factor to the power t.",
        {"math.pow(factor, t)": "math.exp(-factor * t)"},
        of="plain",
    ),
    Mistake(
        "inverse-compounded",
        "Your inverse-time schedule matches dividing the previous epoch's rate by 1 + kt. "
        "Divide the initial rate.",
        {"lr / (1 + k * t)": "lr / math.prod(1 + k * s for s in range(t + 1))"},
        of="plain",
    ),
]
