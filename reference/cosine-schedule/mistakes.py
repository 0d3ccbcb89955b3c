from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "steps-from-one",
        "Your output matches counting the steps from 1. The first rate is that of step 0.",
        {"np.arange(steps)": "np.arange(steps) + 1"},
    ),
    Mistake(
        "warm-up-one-ahead",
        "Your warm-up matches (t + 1) / warmup. Here it is t / warmup, so step 0 has the rate 0.",
        {"t[:warmup]": "(t[:warmup] + 1)"},
        on_plain={"max_lr * t": "max_lr * (t + 1)"},
    ),
    Mistake(
        "rises-after-the-end",
        "Your output matches following the cosine past its end. After step total, stay at min_lr.",
        {"warmup), 1)": "warmup), np.inf)"},
    ),
    Mistake(
        "decay-too-long",
        "Your output matches a decay that lasts total steps. It lasts total − warmup steps.",
        {"(total - warmup)": "total"},
    ),
    Mistake(
        "floor-as-clip",
        "Your output matches decaying towards 0 and clipping at min_lr. "
        "Scale the cosine to run from max_lr to min_lr.",
        {
            "min_lr + (max_lr - min_lr) *": "np.maximum(min_lr, max_lr *",
            "progress)) / 2": "progress)) / 2)",
        },
    ),
    Mistake(
        "warm-up-from-floor",
        "Your warm-up matches starting from min_lr. It starts from 0.",
        {"rising = max_lr": "rising = min_lr + (max_lr - min_lr)"},
    ),
]
