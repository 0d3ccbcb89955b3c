from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "wrong-axis",
        "Your training output matches normalizing each example across its features. "
        "Normalize each feature across the batch.",
        {
            "normalize(x, x.mean(axis=0), x.var(axis=0))": (
                "normalize(x, x.mean(axis=1)[:, None], x.var(axis=1)[:, None])"
            ),
        },
    ),
    Mistake(
        "biased-running-variance",
        "Your running variance matches dividing by n. It takes the estimate that divides by n − 1.",
        {"total / (n - 1)": "total / n"},
        of="plain",
    ),
    Mistake(
        "unbiased-batch-variance",
        "Your training output matches dividing the variance by n − 1. "
        "Only the running variance does that.",
        {"total / n for": "total / (n - 1) for"},
        of="plain",
    ),
    Mistake(
        "momentum-reversed",
        "Your output matches weighting the old statistics by the momentum. "
        "It weights the new ones.",
        {"(1 - momentum) * old + momentum * new": "momentum * old + (1 - momentum) * new"},
        of="plain",
    ),
    Mistake(
        "stale-running-statistics",
        "Your evaluation matches using the running statistics from before the batch. "
        "Use the updated ones.",
        {"x_eval, kept_mean, kept_var": "x_eval, run_mean, run_var"},
        of="plain",
    ),
    Mistake(
        "epsilon-outside-root",
        "Your output matches adding ε after the square root. It belongs inside.",
        {"math.sqrt(spread + 1e-5)": "(math.sqrt(spread) + 1e-5)"},
        of="plain",
    ),
    Mistake(
        "one-pass-variance",
        "You likely compute the variance as mean(x²) − mean(x)², which cancels away its digits "
        "when values are large and close. Subtract the mean first, then square.",
        {
            "sum((value - mean) ** 2 for value in column)": (
                "abs(sum(value * value for value in column) - n * mean * mean)"
            ),
        },
        of="plain",
        kind="precision",
    ),
    Mistake(
        "other-epsilon",
        "Your ε is {value}; the statement says 1e-5.",
        {"spread + 1e-5": "spread + VALUE"},
        of="plain",
        parameter=Parameter(1e-6, 1e-30, 1e3),
    ),
]
