from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "intercept-penalised",
        "Your output matches penalizing the intercept too. Only the weights are penalized.",
        {
            "x.mean(axis=0), y.mean()": "x.sum(0) / (len(y) + alpha), y.sum() / (len(y) + alpha)",
            "centred.T @ centred": "centred.T @ x",
        },
    ),
    Mistake(
        "penalty-scaled-by-n",
        "Your output matches a penalty of n·α. The errors are summed, not averaged.",
        {"alpha * np": "len(y) * alpha * np"},
        on_plain={"+= alpha": "+= n * alpha"},
    ),
    Mistake(
        "penalty-doubled",
        "Your output matches a penalty of 2α. The 2 from the derivative is on the errors too.",
        {"alpha * np": "2 * alpha * np"},
    ),
    Mistake(
        "not-centred",
        "Your weights match a fit through the origin. Centre the features before you solve.",
        {"centred = x - x_mean": "centred = x"},
    ),
    Mistake(
        "intercept-is-mean",
        "Your intercept matches the mean target. Subtract the weighted sum of the mean features.",
        {"y_mean - x_mean @ w": "y_mean"},
    ),
]

EQUIVALENT = {"solve: b = y_mean - w @ x_mean": "Both are vectors."}
