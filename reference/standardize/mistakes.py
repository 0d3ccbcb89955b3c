from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "own-statistics",
        "Your output matches standardizing each set by its own statistics. "
        "Use the training set's for all.",
        {"transpose(x_train)": "transpose(rows)"},
        of="plain",
    ),
    Mistake(
        "pooled-statistics",
        "Your output matches taking statistics from all three sets together. "
        "Use the training set alone.",
        {"transpose(x_train)": "transpose(x_train + x_valid + x_test)"},
        of="plain",
    ),
    Mistake(
        "sample-deviation",
        "Your output matches dividing the squared deviations by n − 1. Divide by n.",
        {"in column) / count": "in column) / (count - 1)"},
        of="plain",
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
        {"spread >= 1e-4": "spread > 0"},
        of="plain",
    ),
    Mistake(
        "constant-zeroed",
        "Your output matches printing 0 for a constant feature in every set. "
        "Subtract its mean and divide by 1.",
        {"else 1.0": "else math.inf"},
        of="plain",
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
