from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "sides-unweighted",
        "Your output matches the plain mean of the two sides. Weigh each by its size.",
        {"len(left) * gini": "gini", "len(right) * gini(right)) / n": "gini(right)) / 2"},
    ),
    Mistake(
        "between-equal-values",
        "Your output matches splitting between equal values. No threshold can part them.",
        {
            "np.unique(column)": "np.sort(column)",
            "for threshold in (values[:-1] + values[1:]) / 2": (
                "for at, threshold in enumerate((values[:-1] + values[1:]) / 2, 1)"
            ),
            "y[column <= threshold], y[column > threshold]": (
                "np.split(y[np.lexsort((y, column))], [at])"
            ),
        },
        on_plain={"value < following and ": ""},
    ),
    Mistake(
        "value-for-midpoint",
        "Your threshold matches the last value on the left. Go halfway to the next one.",
        {"(values[:-1] + values[1:]) / 2": "values[:-1]"},
    ),
    Mistake(
        "tie-to-last",
        "Your output matches the last of the best splits. The lowest feature and threshold win.",
        {"in splits if": "in splits[::-1] if"},
    ),
    Mistake(
        "entropy",
        "Your output matches the entropy in bits. Use the Gini impurity.",
        {"1 - p @ p": "-p[p > 0] @ np.log2(p[p > 0])"},
    ),
]

BETWEEN = "A threshold equals no value."
APART = "Different impurities are more than 5e-7 apart."
EQUIVALENT = {
    "solve: left, right = (y[column < threshold], y[column > threshold])": BETWEEN,
    "solve: left, right = (y[column <= threshold], y[column >= threshold])": BETWEEN,
    "solve: best = (split for split in splits if split[2] - least <= 1e-09)": APART,
    "solve: best = (split for split in splits if split[2] - least < 1e-08)": APART,
    "solve: best = (split for split in splits if split[2] - least < 5e-10)": APART,
}
