from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "residual-not-clipped",
        "Your probabilities match the size of p − q. Where the target has less, the residual is 0.",
        {"np.maximum(p[accepted] - q[accepted], 0)": "abs(p[accepted] - q[accepted])"},
    ),
    Mistake(
        "residual-not-renormalised",
        "Your probabilities match the residual as it is. Divide it by its sum.",
        {" / residual.sum()": ""},
        on_plain={"weight / total for": "weight for"},
    ),
    Mistake(
        "drawn-from-target",
        "Your output matches drawing from the target after a rejection. Draw from the residual.",
        {"if accepted < k": "if False"},
    ),
    Mistake(
        "ratio-inverted",
        "Your output matches accepting by q / p. It is the target's probability over the draft's.",
        {"u < ratio": "u * ratio < 1"},
    ),
    Mistake(
        "goes-on-after-rejection",
        "Your output matches counting every token that passes. Stop at the first that does not.",
        {"np.cumprod(u": "np.array(u"},
    ),
]
