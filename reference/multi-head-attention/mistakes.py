from layer_mistakes import NO_MAX_SHIFT
from mljudge.problem import Mistake

MISTAKES = [
    Mistake(
        "scaled-by-model-width",
        "Your output matches dividing the scores by √d. Use the width of one head: √(d / heads).",
        {"attention(q, k, v, weigh) for": "attention(q / np.sqrt(heads), k, v, weigh) for"},
    ),
    Mistake(
        "split-without-transposing",
        "Your output matches reshaping (n, d) straight to (heads, n, d / heads), which mixes "
        "tokens. Reshape to (n, heads, d / heads), then swap the first two axes.",
        {"np.hsplit(whole, heads)": "whole.reshape(heads, len(whole), -1)"},
    ),
    Mistake(
        "joined-without-transposing",
        "Your output matches reshaping (heads, n, d / heads) straight to (n, d), which mixes "
        "tokens. Swap the first two axes before you reshape.",
        {"np.hstack(results)": "np.reshape(results, x.shape)"},
    ),
    Mistake(
        "interleaved-heads",
        "Your output matches dealing the columns out to the heads in turn. "
        "Each head takes d / heads neighbouring columns.",
        {
            "np.hsplit(whole, heads)": "[whole[:, h::heads] for h in range(heads)]",
            "np.hstack(results)": "np.stack(results, axis=-1).reshape(x.shape)",
        },
    ),
    Mistake(
        "no-output-projection",
        "Your output matches the joined heads. Multiply them by wo.",
        {" @ wo": ""},
    ),
    Mistake(
        "transposed-weights",
        "Your output matches x·Wᵀ, as nn.Linear computes it. Here each projection is x·W.",
        {"wo = attn": "wo = (w.T for w in attn)"},
    ),
    NO_MAX_SHIFT,
]

EQUIVALENT = dict.fromkeys(
    [
        "log_softmax: shifted = scores - scores.max(axis=1, keepdims=True)",
        "log_softmax: return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))",
    ],
    "Axis 1 of a matrix is its last axis.",
)
