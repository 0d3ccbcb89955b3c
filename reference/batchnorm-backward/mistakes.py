from mljudge.problem import Mistake, Parameter

MISTAKES = [
    Mistake(
        "each-image-alone",
        "Your output matches statistics for each image. Take them over the whole batch.",
        {"mean(axis=AXES": "mean(axis=(2, 3)"},
    ),
    Mistake(
        "each-pixel-alone",
        "Your output matches statistics for each pixel. Take them over rows and columns too.",
        {"mean(axis=AXES": "mean(axis=0"},
    ),
    Mistake(
        "constant-statistics",
        "Your dx matches taking the mean and the variance as constants. Both depend on x.",
        {" - through_mean - through_sigma": ""},
        on_plain={"(a - b)": "a"},
    ),
    Mistake(
        "no-variance-term",
        "Your dx matches taking the variance as a constant. It depends on its whole channel.",
        {" - through_sigma": ""},
    ),
    Mistake(
        "unbiased-variance",
        "Your output matches dividing the variance by M − 1. Training normalizes with M.",
        {
            "(centred**2)": "(centred**2) / (1 - len(gain) / x.size)",
            "(g * x_hat)": "(g * x_hat) / (1 - len(gain) / x.size)",
        },
    ),
    Mistake(
        "other-epsilon",
        "Your ε is {value}; the statement says 1e-5.",
        {"1e-5": "VALUE"},
        parameter=Parameter(1e-6, 1e-30, 1e3),
    ),
]
