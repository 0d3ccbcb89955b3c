from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "scale-without-rank",
        "Your output matches scaling the adapter by α. The scale is α / r.",
        {"alpha / r": "alpha"},
        on_plain={"alpha / r": "alpha"},
    ),
    Mistake(
        "factors-swapped",
        "Your merged weights match adding AᵀBᵀ, which is the correction transposed. "
        "Add the scaled BA.",
        {"scale * b @ a": "scale * a.T @ b.T"},
    ),
    Mistake(
        "gradients-unscaled",
        "Your gradients match leaving out the scale α / r. It is part of the backward pass too.",
        {"dh = scale * ": "dh = ", "db = scale * ": "db = "},
    ),
    Mistake(
        "no-gradient-through-w",
        "Your dx matches going back through the adapter alone. "
        "W is frozen, but still passes a gradient.",
        {"dy @ w + ": ""},
    ),
    Mistake(
        "merged-unscaled",
        "Your merged weights match W + BA. Multiply BA by α / r.",
        {"w + scale * b": "w + b"},
    ),
    Mistake(
        "gradients-averaged",
        "Your da and db match a mean over the tokens. Sum over them.",
        {"return y, dx, da, db": "return y, dx, da / x[..., 0].size, db / x[..., 0].size"},
    ),
]
