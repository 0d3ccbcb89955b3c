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
        {", ddof=1": ""},
    ),
    Mistake(
        "unbiased-batch-variance",
        "Your training output matches dividing the variance by n − 1. "
        "Only the running variance does that.",
        {"x.var(axis=0))": "x.var(axis=0, ddof=1))"},
    ),
    Mistake(
        "momentum-reversed",
        "Your output matches weighting the old statistics by the momentum. "
        "It weights the new ones.",
        {"    new_mean =": "    momentum = 1 - momentum\n    new_mean ="},
    ),
    Mistake(
        "stale-running-statistics",
        "Your evaluation matches using the running statistics from before the batch. "
        "Use the updated ones.",
        {"x_eval, new_mean, new_var": "x_eval, run_mean, run_var"},
    ),
    Mistake(
        "epsilon-outside-root",
        "Your output matches adding ε after the square root. It belongs inside.",
        {"np.sqrt(variance + EPSILON)": "(np.sqrt(variance) + EPSILON)"},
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
        {"1e-5": "VALUE"},
        parameter=Parameter(1e-6, 1e-30, 1e3),
    ),
]
