from mljudge.problem import Mistake, Verdict
from reference.rope.mistakes import SAME_SCORES

MISTAKES = [
    Mistake(
        "recomputed",
        "You likely run the whole text through the model at every step. "
        "Keep each layer's keys and values, and run only the new token.",
        {
            "keys, values = cache[layer]": "keys, values = empty, empty",
            "tokens = np.tanh(y)": "tokens = np.concatenate([tokens, np.tanh(y)], axis=1)",
        },
        verdict=Verdict.TLE,
    ),
    Mistake(
        "mask-not-offset",
        "Your output matches a causal mask that takes the new token for token 0, so that it sees "
        "only the first key. It sees the whole cache, and itself.",
        {"keys.shape[2], cached)": "keys.shape[2])"},
    ),
    Mistake(
        "position-restarts",
        "Your output matches giving each new token the position 0. "
        "Its position is the number of tokens before it.",
        {"wq, m), base, cached": "wq, m), base, 0", "wk, m), base, cached": "wk, m), base, 0"},
    ),
    Mistake(
        "prompt-not-masked",
        "Your output matches running the prompt with no mask. "
        "Its tokens see only earlier ones too.",
        {"np.tri(q.shape[2], keys.shape[2], cached)": "True"},
    ),
    Mistake(
        "keys-cached-unrotated",
        "Your output matches caching each key before its rotation. Cache the rotated key.",
        {
            "cache[layer] = keys, values": "cache[layer] = "
            "np.concatenate([cache[layer][0], split_heads(x @ wk, m)], axis=2), values"
        },
    ),
]

EQUIVALENT = {
    **SAME_SCORES,
    "solve: return np.concatenate(outputs, axis=2)": "The numbers keep their order.",
}
