from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "own-statistics",
        "Your output matches standardizing each set by its own statistics. "
        "Use the training set's for all.",
        {
            "    mean, deviation =": "    if x_valid is not x_train:\n"
            "        return [solve(x, x, x)[0] for x in (x_train, x_valid, x_test)]\n"
            "    mean, deviation ="
        },
    ),
    Mistake(
        "pooled-statistics",
        "Your output matches taking statistics from all three sets together. "
        "Use the training set alone.",
        {
            "    mean, deviation = x_train.": "    pool = np.vstack([x_train, x_valid, x_test])\n"
            "    mean, deviation = pool.",
            "x_train.std": "pool.std",
        },
    ),
    Mistake(
        "sample-deviation",
        "Your output matches dividing the squared deviations by n − 1. Divide by n.",
        {"std(axis=0)": "std(axis=0, ddof=1)"},
        on_plain={"in column) / count": "in column) / (count - 1)"},
    ),
    Mistake(
        "constant-unguarded",
        "Your output matches dividing a constant feature by its zero or tiny deviation. "
        "Below 1e-4, use the scale 1.",
        {"np.where(deviation < CONSTANT_BELOW, 1, deviation)": "deviation"},
    ),
    Mistake(
        "constant-only-at-zero",
        "Your output matches using the scale 1 only when the deviation is exactly 0. "
        "Use it below 1e-4.",
        {"< CONSTANT_BELOW": "== 0"},
    ),
    Mistake(
        "constant-zeroed",
        "Your output matches printing 0 for a constant feature in every set. "
        "Subtract its mean and divide by 1.",
        {"1, deviation)": "np.inf, deviation)"},
    ),
    Mistake(
        "one-pass-variance",
        "You likely compute the variance as mean(x²) − mean(x)², which cancels away its digits "
        "when values are large and close. Subtract the mean first, then square.",
        {
            "x_train.std(axis=0)": (
                "abs((x_train**2).mean(axis=0) - x_train.mean(axis=0) ** 2) ** 0.5"
            ),
        },
        kind="precision",
    ),
]
