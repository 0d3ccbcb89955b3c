from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "log-variance-as-log-deviation",
        "Your codes match scaling the noise by exp(log_var), the variance. Halve log_var first.",
        {"log_var / 2": "log_var"},
        on_plain={"math.sqrt(math.exp(v))": "math.exp(v)"},
    ),
    Mistake(
        "mean-over-pixels",
        "Your reconstruction loss matches the mean over the pixels. Sum over them.",
        {"pixel_losses.sum(": "pixel_losses.mean("},
    ),
    Mistake(
        "kl-summed-over-batch",
        "Your KL term matches the sum over the examples. Take their mean.",
        {".mean() / 2": ".sum() / 2"},
    ),
    Mistake(
        "decodes-the-mean",
        "Your reconstruction loss matches decoding mu. Decode the code z, with its noise.",
        {"z @ w": "mu @ w"},
    ),
    Mistake(
        "log-of-saturated",
        "Your loss matches the log of a probability that has rounded to 0 or 1. Work from the "
        "logits.",
        {
            "np.logaddexp(0, logits) - x * logits": "-x * np.log(p := 1 / (1 + np.exp(-logits))) - "
            "(1 - x) * np.log(1 - p)"
        },
    ),
]
