from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "cross-attention-masked",
        "Your output matches a causal mask in cross-attention. "
        "Every target position sees the whole source.",
        {"cross, heads)": "cross, heads, causal_softmax)"},
    ),
    Mistake(
        "targets-not-shifted",
        "Your output matches feeding the decoder the target itself. "
        "Feed it the start token, then the target without its last token.",
        {"[start, *target[:-1]]": "target"},
    ),
    Mistake(
        "decoder-not-masked",
        "Your output matches decoder self-attention with no mask. "
        "Position i may see only positions 0 to i.",
        {"attn, heads, causal_softmax)": "attn, heads)"},
    ),
    Mistake(
        "encoder-masked",
        "Your output matches a causal mask in the encoder. Each source token sees all of them.",
        {"block(memory, weights, heads)": "block(memory, weights, heads, causal_softmax)"},
    ),
    Mistake(
        "scaled-embedding",
        "Your output matches multiplying the embeddings by √d. This model does not scale them.",
        {"return x + np.where": "return x * np.sqrt(x.shape[1]) + np.where"},
    ),
    Mistake(
        "unpaired-frequencies",
        "Your output matches giving each column of the position vectors its own frequency. "
        "Columns 2i and 2i+1 share the exponent 2i/d.",
        {"(j - j % 2)": "j"},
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
