from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "reshape-without-permuting",
        "Your output matches reshaping the image straight into patches, which cuts strips and not "
        "squares. Reshape to (c, rows, s, cols, s), then move rows and cols to the front.",
        {".transpose(1, 3, 0, 2, 4)": ""},
    ),
    Mistake(
        "channels-last",
        "Your output matches flattening a patch with the channel changing fastest. "
        "Flatten by channel, then row, then column.",
        {"transpose(1, 3, 0, 2, 4)": "transpose(1, 3, 2, 4, 0)"},
    ),
    Mistake(
        "causal-mask",
        "Your output matches a causal mask. In a ViT every patch sees every other.",
        {"weigh(scores)": "weigh(np.where(np.tri(len(q)), scores, -np.inf))"},
    ),
    Mistake(
        "no-positions",
        "Your output matches leaving out the positions. Add row_pos and col_pos to each patch.",
        {" + row_pos[:, None] + col_pos": ""},
    ),
    Mistake(
        "first-token",
        "Your output matches classifying from the first token. This model has no class token: "
        "take the mean of all tokens.",
        {"x.mean(axis=0) @": "x[0] @"},
    ),
    Mistake(
        "pooled-after-softmax",
        "Your output matches averaging each patch's probabilities. "
        "Average the tokens first, then project and take the softmax.",
        {"softmax(x.mean(axis=0) @ w_out + b_out)": "softmax(x @ w_out + b_out).mean(axis=0)"},
    ),
    NO_MAX_SHIFT,
]

EQUIVALENT = dict.fromkeys(
    [
        "layer_norm: centred = x - x.mean(axis=1, keepdims=True)",
        "layer_norm: variance = np.mean(centred ** 2, axis=1, keepdims=True)",
    ],
    "Axis 1 of a matrix is its last axis.",
)
