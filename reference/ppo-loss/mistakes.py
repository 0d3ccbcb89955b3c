from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "max-for-min",
        "Your output matches the greater of the two products. The objective takes the smaller.",
        {"np.minimum(": "np.maximum("},
    ),
    Mistake(
        "minimum-of-ratios",
        "Your output matches taking the smaller ratio, which is wrong for a negative advantage. "
        "Multiply first, then take the minimum.",
        {"ratio * advantages, clipped * advantages)": "ratio, clipped) * advantages"},
    ),
    Mistake(
        "always-clipped",
        "Your output matches always using the clipped ratio. Take the minimum with the unclipped.",
        {"minimum(ratio *": "minimum(clipped *"},
    ),
    Mistake(
        "gradient-not-clipped",
        "Your gradient matches that of the unclipped objective. A clipped term has none.",
        {"np.where(objective == unclipped, -objective / n, 0)": "-unclipped / n"},
    ),
    Mistake(
        "sign-flipped",
        "Your output matches the objective. The loss is its negative.",
        {"-objective.mean": "objective.mean", "-objective / n": "objective / n"},
        on_plain={"-advantage *": "advantage *"},
    ),
]
