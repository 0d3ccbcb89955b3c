from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "crossing-token-dropped",
        "Your output matches dropping the token that takes the sum past p. It is the last one "
        "kept.",
        {"before < p": "(before + top_k <= p) | (before == 0) | (p == 1)"},
    ),
    Mistake(
        "top-p-before-top-k",
        "Your output matches top-p on the probabilities of all tokens. Take them after top-k.",
        {
            "    kept =": "    every = softmax(-np.sort(-logits) / temperature)\n"
            "    before = (every.cumsum(axis=1) - every)[:, :k]\n    kept ="
        },
    ),
    Mistake(
        "temperature-last",
        "Your output matches applying the temperature after top-p. It comes first.",
        {
            "before = top_k.cumsum(axis=1) - top_k": "warm = softmax(np.take_along_axis(logits, "
            "ranking, axis=1))\n    before = warm.cumsum(axis=1) - warm"
        },
    ),
    Mistake(
        "temperature-multiplied",
        "Your output matches multiplying the logits by the temperature. Divide them by it.",
        {"/ temperature": "* temperature"},
        on_plain={"/ temperature": "* temperature"},
    ),
    Mistake(
        "tie-to-highest",
        "Your output matches ranking the higher of two equal tokens first. The lower comes first.",
        {'-logits, axis=1, kind="stable")': 'logits, kind="stable")[:, ::-1]'},
    ),
    Mistake(
        "drawn-by-rank",
        "Your tokens match adding up the probabilities by rank. Add them from token 0 onwards.",
        {
            "(probs.cumsum(axis=1) > u[:, None]).argmax(axis=1)": "[r[(q[r].cumsum() > "
            "d).argmax()] for q, r, d in zip(probs, ranking, u)]"
        },
    ),
]

EQUIVALENT = {
    "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)": "Axis 1 of a matrix is "
    "its last axis.",
    "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))": "Axis 1 of "
    "a matrix is its last axis.",
    "solve: kept = np.where(before <= p, top_k, 0)": "The constraints rule a tie out.",
    "solve: return (probs, (probs.cumsum(axis=1) >= u[:, None]).argmax(axis=1))": "The constraints "
    "rule a tie out.",
}
