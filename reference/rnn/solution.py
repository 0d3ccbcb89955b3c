from layers import Array, cross_entropy
from recurrence import rnn_states


def solve(
    x: Array, h0: Array, wx: Array, wh: Array, b: Array, wy: Array, by: Array, labels: Array
) -> tuple[Array, Array, Array]:
    """The states (n, m), the logits (n, v) and the mean loss of a sequence (n, d)."""
    states = rnn_states(x, h0, wx, wh, b)
    logits = states @ wy.T + by
    return states, logits, cross_entropy(logits, labels)
