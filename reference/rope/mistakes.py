from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "halves-for-pairs",
        "Your output matches pairing entry i with entry i + d/2, as rotate_half does. "
        "Here the pairs are neighbours: entries 2i and 2i + 1.",
        {
            "x[..., 0::2], x[..., 1::2]": "np.split(x, 2, axis=-1)",
            "np.stack(turned": "np.concatenate(turned",
        },
    ),
    Mistake(
        "turned-backwards",
        "Your output matches rotating by minus the angle. A pair (1, 0) turns to (cos, sin).",
        {"np.sin(angles)": "-np.sin(angles)"},
        on_plain={"math.sin(angle)": "-math.sin(angle)"},
    ),
    Mistake(
        "exponent-halved",
        "Your output matches the frequencies base^(−i/d). Pair i has base^(−2i/d).",
        {"np.arange(0, d, 2)": "np.arange(d // 2)"},
    ),
    Mistake(
        "exponent-positive",
        "Your output matches frequencies that rise from pair to pair. The exponent is negative.",
        {"-np.arange(0, d, 2)": "np.arange(0, d, 2)"},
    ),
    Mistake(
        "offset-ignored",
        "Your output matches positions that start at 0. The first token is at offset.",
        {"positions = offset + ": "positions = "},
    ),
    Mistake(
        "fixed-base",
        "Your output matches a fixed base of 10000. Use the base in the input.",
        {"theta = base": "theta = 10000.0"},
    ),
]

# For the problems that rotate queries and keys only to take their dot products.
SAME_SCORES = dict.fromkeys(
    [
        "rope: turned = (second * sin - first * cos, first * sin + second * cos)",
        "rope: return np.stack(turned, axis=-2).reshape(x.shape)",
    ],
    "Negating or reordering the same entries of queries and keys changes no score.",
)
