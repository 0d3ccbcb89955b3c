from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "no-mean-term",
        "Your dx matches taking the mean as a constant. It depends on every entry of its row.",
        {" - through_mean": ""},
        on_plain={"dgap + dmean / d": "dgap"},
    ),
    Mistake(
        "no-variance-term",
        "Your dx matches taking the variance as a constant. It depends on every entry of its row.",
        {" - through_sigma": ""},
    ),
    Mistake(
        "gain-applied-last",
        "Your dx matches multiplying by the gain at the end. Multiply dy by it before any mean.",
        {"g = gain * dy": "g = dy", "dx = (": "dx = gain * ("},
    ),
    Mistake(
        "parameters-averaged",
        "Your gradients for the gain and the bias match a mean over the rows. Sum over them.",
        {"x_hat).sum(": "x_hat).mean(", "dy.sum(": "dy.mean("},
    ),
    Mistake(
        "gain-from-raw-input",
        "Your gradient for the gain matches using x. The gain multiplies the normalized x.",
        {"(dy * x_hat)": "(dy * x)"},
    ),
    Mistake(
        "other-epsilon",
        "Your ε is {value}; the statement says 1e-5.",
        {"1e-5": "VALUE"},
        parameter=Parameter(1e-6, 1e-30, 1e3),
    ),
]
