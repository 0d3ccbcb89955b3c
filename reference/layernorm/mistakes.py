from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "sample-variance",
        "Your output matches dividing by n−1. LayerNorm divides by n.",
        {"variance = np": "variance = x.shape[-1] / np.float64(x.shape[-1] - 1) * np"},
        on_plain={"centred]) / n": "centred]) / (n - 1)"},
    ),
    Mistake(
        "no-epsilon",
        "Your output matches leaving ε out. Add 1e-5 to the variance before taking the root.",
        {"variance + EPSILON": "variance"},
    ),
    Mistake(
        "epsilon-outside-root",
        "Your output matches adding ε after the square root. It belongs inside: √(σ² + ε).",
        {"np.sqrt(variance + EPSILON)": "(np.sqrt(variance) + EPSILON)"},
    ),
    Mistake(
        "other-epsilon",
        "Your ε is {value}; the statement says 1e-5.",
        {"EPSILON = 1e-5": "EPSILON = VALUE"},
        parameter=Parameter(1e-6, 1e-30, 1e3),
    ),
    Mistake(
        "epsilon-as-floor",
        "Your output matches taking the larger of σ² and ε. LayerNorm adds them.",
        {"variance + EPSILON": "np.maximum(variance, EPSILON)"},
    ),
    Mistake(
        "no-mean",
        "Your output matches RMSNorm, which never subtracts the mean. LayerNorm centres x first.",
        {"x - x.mean(axis=-1, keepdims=True)": "x"},
    ),
    Mistake(
        "no-root",
        "Your output matches dividing by σ² + ε. Divide by its square root.",
        {"np.sqrt(": "("},
    ),
    Mistake(
        "sum-of-squares",
        "Your output matches using the sum of squared deviations. The variance is their mean.",
        {"np.mean(": "np.sum("},
    ),
    Mistake(
        "one-pass-variance",
        "You likely compute the variance as mean(x²) − mean(x)², which cancels away its digits "
        "when values are large and close. Subtract the mean first, then square.",
        {
            "math.fsum([deviation * deviation for deviation in centred]) / n": (
                "max(sum([value * value for value in x]) / n - mean * mean, 0)"
            )
        },
        of="plain",
        kind="precision",
        only_group="precision",
    ),
    Mistake(
        "float32",
        "You likely compute in single precision (float32), which cannot tell large, close values "
        "apart. Use double precision throughout.",
        {"    centred = x -": "    x = x.astype(np.float32)\n    centred = x -"},
        kind="precision",
        only_group="precision",
    ),
    Mistake(
        "truncated",
        "Your values are cut off after 4 decimals. Round them instead.",
        {"[deviation / root for": "[math.trunc(deviation / root * 1e4) / 1e4 for"},
        of="plain",
        kind="form",
    ),
    Mistake(
        "unrounded",
        "Your values are right but not rounded. Print 4 decimals.",
        {'show(y, ".4f")': "print(*y)"},
        of="plain",
        kind="form",
    ),
]

EQUIVALENT = dict.fromkeys(
    [
        "layer_norm: centred = x - x.mean(axis=-0, keepdims=True)",
        "layer_norm: centred = x - x.mean(axis=-1, keepdims=False)",
        "layer_norm: variance = np.mean(centred ** 2, axis=-0, keepdims=True)",
        "layer_norm: variance = np.mean(centred ** 2, axis=-1, keepdims=False)",
    ],
    "A vector has one axis, and its mean broadcasts with or without it.",
)
