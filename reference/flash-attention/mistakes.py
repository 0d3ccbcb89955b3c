from mljudge.problem import Mistake, Verdict

MISTAKES = [
    Mistake(
        "full-matrix",
        "You build the whole n×n matrix of scores, which does not fit even in float32. "
        "Work through the queries or the keys in blocks.",
        {"BLOCK = 64": "BLOCK = 12000"},
        verdict=Verdict.MLE,
    ),
    Mistake(
        "sum-not-rescaled",
        "Your output matches keeping the running sum of weights as it is when the maximum rises. "
        "Multiply it by exp(old maximum − new maximum) first.",
        {"total[start:] * shrink": "total[start:]"},
    ),
    Mistake(
        "no-scaling",
        "Your output matches unscaled scores. Divide them by √d before the softmax.",
        {" / np.sqrt(d)": ""},
    ),
]

EQUIVALENT = {
    **dict.fromkeys(["module: BLOCK = 63", "module: BLOCK = 65"], "Any block size is exact."),
    **dict.fromkeys(
        [
            "solve: top, total, mixed = (np.full(n, -np.inf), np.ones(n), np.zeros((dv, n)))",
            "solve: top, total, mixed = (np.full(n, -np.inf), np.zeros(n), np.ones((dv, n)))",
        ],
        "The first block multiplies the starting sums by exp2(-inf), which is 0.",
    ),
}
