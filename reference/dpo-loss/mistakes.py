from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "padding-counted",
        "Your output matches summing over every position. Only those where the mask is 1 count.",
        {" * mask": ""},
        on_plain={" if counts)": ")"},
    ),
    Mistake(
        "one-mask-for-both",
        "Your output matches using the chosen response's mask for both. Each has its own.",
        {"rejected_ref, rejected_mask)": "rejected_ref, chosen_mask)"},
    ),
    Mistake(
        "mean-over-tokens",
        "Your output matches the mean over a response's tokens. Take their sum.",
        {"axis=1)": "axis=1) / np.maximum(mask.sum(axis=1), 1)"},
    ),
    Mistake(
        "no-reference",
        "Your output matches the policy alone. Subtract the reference's log-probabilities.",
        {"(logp - ref)": "(logp)"},
    ),
    Mistake(
        "sigmoid-underflow",
        "Your loss matches the log of a sigmoid that has rounded to 0. For a negative margin m, "
        "compute −m + log(1 + exp(m)).",
        {"np.logaddexp(0, -margins)": "-np.log(1 / (1 + np.exp(-margins)))"},
    ),
]
