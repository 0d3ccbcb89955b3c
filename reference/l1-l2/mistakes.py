from mljudge.problem import Mistake

SHRINK = "max(-reach, min(u, reach))"

MISTAKES = [
    Mistake(
        "no-factor-two",
        "Your L2 step matches adding λw to the gradient. The derivative of λw² is 2λw.",
        {"2 * reach": "reach"},
        of="plain",
    ),
    Mistake(
        "half-penalty",
        "Your output matches the L2 penalty λ/2 · Σw². Here it has no half.",
        {"2 * reach": "reach", "dot(w, w)": "dot(w, w) / 2"},
        of="plain",
    ),
    Mistake(
        "overshoots-zero",
        "Your L1 step matches always moving by the full lr · λ, even past 0. Stop at 0.",
        {SHRINK: "reach * ((u > 0) - (u < 0))"},
        of="plain",
    ),
    Mistake(
        "subgradient-step",
        "Your L1 step matches adding λ · sign(w) to the gradient, which jumps over 0. "
        "Take the gradient step first, then shrink the result towards 0.",
        {SHRINK: "reach * ((weight > 0) - (weight < 0))"},
        of="plain",
    ),
    Mistake(
        "threshold-without-rate",
        "Your L1 step matches shrinking by λ. Shrink by lr · λ.",
        {SHRINK: "max(-strength, min(u, strength))"},
        of="plain",
    ),
    Mistake(
        "hard-threshold",
        "Your L1 step zeroes small weights but leaves the others unshrunk. "
        "Move those by lr · λ too.",
        {SHRINK: "(u if abs(u) <= reach else 0)"},
        of="plain",
    ),
]
