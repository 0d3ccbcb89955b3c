from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "pre-norm",
        "Your output matches a pre-norm block, x + f(LayerNorm(x)). "
        "This block is post-norm: LayerNorm(x + f(x)).",
        {
            "x = add_norm(x, multi_head(x, x, attn, heads, weigh), gain[0], bias[0])": (
                "z = add_norm(x, 0, gain[0], bias[0])\n"
                "    x = x + multi_head(z, z, attn, heads, weigh)"
            ),
            "add_norm(x, feed_forward(x, w1, b1, w2, b2), gain[1], bias[1])": (
                "x + feed_forward(add_norm(x, 0, gain[1], bias[1]), w1, b1, w2, b2)"
            ),
        },
    ),
    Mistake(
        "no-residuals",
        "Your output matches leaving out both residual connections. "
        "Add each sublayer's input to its output before the LayerNorm.",
        {"x + update": "update"},
    ),
    Mistake(
        "no-second-residual",
        "Your output matches leaving out the residual connection around the feed-forward network.",
        {"add_norm(x, feed_forward": "add_norm(0, feed_forward"},
    ),
    Mistake(
        "residual-from-input",
        "Your output matches adding the block's input to the feed-forward output. "
        "Add the output of the first LayerNorm instead.",
        {"x = add_norm(": "z = add_norm(", "feed_forward(x, w1": "feed_forward(z, w1"},
    ),
    Mistake(
        "no-gain-or-bias",
        "Your output matches LayerNorm with no gain or bias. Multiply by one, then add the other.",
        {" * gain + bias": ""},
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
