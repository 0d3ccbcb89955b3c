import numpy as np

from arrays import Array
from heads import join_heads, split_heads
from reference.grouped_query_attention.solution import attend
from reference.rope.solution import rope


def solve(steps: int, heads: int, d: int, base: float, prompt: Array, attn: Array) -> Array:
    """The outputs (batch, steps, d) that follow a prompt (batch, n, d)."""
    m = d // heads
    empty = split_heads(prompt[:, :0], m)
    cache = [(empty, empty)] * len(attn)
    tokens, outputs = prompt, []
    for _ in range(steps):
        x = tokens
        for layer, (wq, wk, wv, wo) in enumerate(attn):
            keys, values = cache[layer]
            cached = keys.shape[2]
            q = rope(split_heads(x @ wq, m), base, cached)
            k = rope(split_heads(x @ wk, m), base, cached)
            v = split_heads(x @ wv, m)
            keys, values = np.concatenate([keys, k], axis=2), np.concatenate([values, v], axis=2)
            cache[layer] = keys, values
            visible = np.tri(q.shape[2], keys.shape[2], cached)
            x = x + join_heads(attend(q, keys, values, visible)) @ wo
        y = x[:, -1:]
        outputs.append(y)
        tokens = np.tanh(y)
    return np.concatenate(outputs, axis=1)
