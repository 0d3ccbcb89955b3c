from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "dampened",
        "Your output matches scaling the gradient by 1 − μ. Here the velocity is μv + g.",
        {"speed + slope": "speed + (1 - mu) * slope"},
        of="plain",
    ),
    Mistake(
        "nesterov",
        "Your output matches Nesterov momentum, which steps along g + μv. Step along v itself.",
        {"lr * speed": "lr * (slope + mu * speed)"},
        of="plain",
    ),
    Mistake(
        "stale-velocity",
        "Your output matches moving the weights before updating the velocity. Update it first.",
        {
            "speed = mu * speed + slope": "old, speed = speed, mu * speed + slope",
            "lr * speed": "lr * old",
        },
        of="plain",
    ),
    Mistake(
        "previous-gradient-only",
        "Your output matches remembering only the previous gradient. "
        "Remember the previous velocity.",
        {
            "speed = mu * speed + slope": "step, speed = mu * speed + slope, slope",
            "lr * speed": "lr * step",
        },
        of="plain",
    ),
    Mistake(
        "no-momentum",
        "Your output matches plain gradient descent. Keep the velocity from step to step.",
        {"mu * speed + slope": "slope"},
        of="plain",
    ),
]
