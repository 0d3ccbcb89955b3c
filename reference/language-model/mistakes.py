from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "no-mask",
        "Your output matches blocks with no mask, in which a position sees the token it is to "
        "predict. Position i may see only positions 0 to i.",
        {"heads, causal_softmax)": "heads)"},
    ),
    Mistake(
        "no-positions",
        "Your output matches leaving out the position vectors. Add them to the embeddings.",
        {" + positions": ""},
    ),
    Mistake(
        "scaled-embedding",
        "Your output matches multiplying the embeddings by √d. This model does not scale them.",
        {"embedding[tokens] +": "embedding[tokens] * np.sqrt(len(w_out)) +"},
    ),
    Mistake(
        "blocks-not-chained",
        "Your output matches applying only the last block. Feed each block's output to the next.",
        {"x = block(x,": "y = block(x,", "softmax(x @": "softmax(y @"},
    ),
    Mistake(
        "tied-weights",
        "Your output matches projecting with the embedding table. Use w_out.",
        {"x @ w_out": "x @ embedding.T"},
    ),
    Mistake(
        "logits",
        "Your output matches the logits. Apply a softmax to each row to get probabilities.",
        {"return softmax(x @": "return (x @"},
    ),
    NO_MAX_SHIFT,
]

EQUIVALENT = dict.fromkeys(
    [
        "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))",
        "layer_norm: centred = x - x.mean(axis=1, keepdims=True)",
        "layer_norm: variance = np.mean(centred ** 2, axis=1, keepdims=True)",
    ],
    "Axis 1 of a matrix is its last axis.",
)
