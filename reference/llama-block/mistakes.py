from mljudge.problem import Mistake
from reference.rope.mistakes import SAME_SCORES

MISTAKES = [
    Mistake(
        "post-norm",
        "Your output matches a post-norm block, norm(x + f(x)). "
        "This one is pre-norm: x + f(norm(x)).",
        {
            "normed = rms_norm(x, gain[0], eps)": "normed = x",
            "u = rms_norm(h, gain[1], eps)": "u = rms_norm(h, gain[0], eps)",
            "h + swiglu(u, w_gate, w_up, w_down)": (
                "rms_norm(u + swiglu(u, w_gate, w_up, w_down), gain[1], eps)"
            ),
        },
    ),
    Mistake(
        "values-rotated",
        "Your output matches rotating the values too. Rotate only the queries and the keys.",
        {"grouped_attention(q, k, v))": "grouped_attention(q, k, rope(v, base, 0)))"},
        on_plain={"(q, k, v))]": "(q, k, [rope(one, base, 0) for one in v]))]"},
    ),
    Mistake(
        "no-rotation",
        "Your output matches attention without positions. Rotate the queries and the keys.",
        {"rope(q, base, 0), rope(k, base, 0)": "q, k"},
    ),
    Mistake(
        "residual-normalized",
        "Your output matches adding each branch to its normalized input. Add it to the tokens "
        "from before the RMSNorm.",
        {"h = x + ": "h = normed + ", "h + swiglu": "u + swiglu"},
    ),
    Mistake(
        "second-residual-from-input",
        "Your output matches adding the feed-forward result to the block's input. Add it to h.",
        {"h + swiglu": "x + swiglu"},
    ),
    Mistake(
        "one-gain",
        "Your output matches using the first gain in both RMSNorms. The second has its own.",
        {"gain[1]": "gain[0]"},
    ),
]

EQUIVALENT = {**SAME_SCORES, "rope: positions = np.arange(n)": "The offset is 0."}
