from mljudge.problem import Mistake

THROUGH_SOFTMAX = "p * (dp - np.sum(p * dp, axis=3, keepdims=True))"

MISTAKES = [
    Mistake(
        "diagonal-only",
        "Your output matches using p·(1 − p) for softmax. A score changes every weight of its row.",
        {THROUGH_SOFTMAX: "p * (1 - p) * dp"},
    ),
    Mistake(
        "sum-unweighted",
        "Your output matches subtracting the plain sum of a row of dP. Weigh it by P.",
        {"np.sum(p * dp,": "np.sum(dp,"},
    ),
    Mistake(
        "scale-left-out",
        "Your dq and dk match leaving out the scale on the way back. Divide both by √d.",
        {"ds @ k / np.sqrt(d)": "ds @ k", "@ q / np.sqrt(d)": "@ q"},
        on_plain={"scale * p *": "p *"},
    ),
    Mistake(
        "no-mask",
        "Your output matches letting every query see every key. Mask the scores when causal is 1.",
        {"if causal:": "if False:"},
    ),
    Mistake(
        "mask-from-the-end",
        "Your output matches lining the last query up with the last key. Query i sees keys 0 to i.",
        {"np.tri(n, m)": "np.tri(n, m, max(m - n, 0))"},
    ),
]
