from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "initial-state-as-query",
        "Your output matches scoring with s0 at every step. Use the previous step's state.",
        {"keys @ state": "keys @ s0"},
    ),
    Mistake(
        "new-state-as-query",
        "Your weights match scoring with the state after each step. Step t attends with the "
        "state before it.",
        {
            "weights.append(attention)": "weights.append(softmax(keys @ state))",
            "contexts.append(context)": "contexts.append(weights[-1] @ memory)",
        },
    ),
    Mistake(
        "softmax-axis",
        "Your weights are all 1, which matches a softmax along an axis of length 1. Normalize "
        "over the encoder states.",
        {"softmax(keys @ state)": "softmax(keys @ state[:, None]).ravel()"},
    ),
    Mistake(
        "scaled-scores",
        "Your output matches dividing the scores by √k. This attention does not scale them.",
        {"softmax(keys @ state)": "softmax(keys @ state / np.sqrt(len(state)))"},
    ),
    Mistake(
        "context-not-fed",
        "Your output matches leaving the context out of the state's update. Add wc times it.",
        {" + wc @ context": ""},
    ),
    NO_MAX_SHIFT,
]

EQUIVALENT = dict.fromkeys(
    [
        "log_softmax: shifted = scores - scores.max(axis=-0, keepdims=True)",
        "log_softmax: shifted = scores - scores.max(axis=-1, keepdims=False)",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=-0, keepdims=True))",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=False))",
    ],
    "The scores are a vector: its only axis is 0, and a scalar broadcasts over it.",
)
