from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "not-renormalised",
        "Your y matches weighting by the probabilities as they are. "
        "Rescale the chosen ones to sum to 1.",
        {" / weights.sum(axis=2, keepdims=True)": ""},
        on_plain={"softmax([logits[e] for e in best])": "[softmax(logits)[e] for e in best]"},
    ),
    Mistake(
        "ties-to-the-last",
        "Your output matches putting the higher number first among equal logits, as reversing an "
        "ascending sort does. The lower number comes first.",
        {'np.argsort(-logits, kind="stable")': 'np.argsort(logits, kind="stable")[..., ::-1]'},
    ),
    Mistake(
        "ranked-by-probability",
        "Your output matches ranking by probabilities, which tie once they underflow. "
        "Rank by the logits.",
        {"argsort(-logits": "argsort(-p"},
    ),
    Mistake(
        "counts-over-tokens",
        "Your loss matches dividing the counts by the number of tokens. Divide by top_k as well.",
        {"/ chosen.size": "/ chosen.size * top_k"},
    ),
    Mistake(
        "first-choice-only",
        "Your loss matches counting only each token's best expert. Count all that it chose.",
        {"chosen.ravel()": "chosen[..., 0].repeat(top_k)"},
    ),
    Mistake(
        "loss-not-scaled",
        "Your loss matches the dot product of f and P. Multiply it by the number of experts.",
        {"experts * np.dot": "np.dot"},
    ),
]
