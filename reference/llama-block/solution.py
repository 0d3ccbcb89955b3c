from arrays import Array
from heads import join_heads, split_heads
from reference.grouped_query_attention.solution import grouped_attention
from reference.rmsnorm.solution import rms_norm
from reference.rope.solution import rope
from reference.swiglu.solution import swiglu


def solve(
    head_dim: int,
    eps: float,
    base: float,
    x: Array,
    gain: Array,
    wq: Array,
    wk: Array,
    wv: Array,
    wo: Array,
    w_gate: Array,
    w_up: Array,
    w_down: Array,
) -> Array:
    """One pre-norm block on tokens (batch, n, d)."""
    normed = rms_norm(x, gain[0], eps)
    q, k, v = (split_heads(normed @ w, head_dim) for w in (wq, wk, wv))
    q, k = rope(q, base, 0), rope(k, base, 0)
    h = x + join_heads(grouped_attention(q, k, v)) @ wo
    u = rms_norm(h, gain[1], eps)
    return h + swiglu(u, w_gate, w_up, w_down)
