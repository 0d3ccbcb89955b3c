import numpy as np

from arrays import Array


def operate(op: str, a: float, b: float) -> tuple[float, float, float]:
    """An operation's value, and its derivatives by a and by b."""
    if op == "add":
        return a + b, 1, 1
    if op == "sub":
        return a - b, 1, -1
    if op == "mul":
        return a * b, b, a
    if op == "tanh":
        return np.tanh(a), 1 - np.tanh(a) ** 2, 0
    return (a, 1, 0) if a > 0 else (0, 0, 0)


def solve(n: int, m: int, ops: list[str], args: Array, x: Array) -> tuple[list[float], Array]:
    """The value and the gradient of each of the n + m nodes."""
    values, tape = list(x), []
    for op, (i, j) in zip(ops, args):
        value, da, db = operate(op, values[i], values[j])
        tape.append((len(values), i, j, da, db))
        values.append(value)
    grads = np.zeros(n + m)
    grads[-1] = 1
    for node, i, j, da, db in reversed(tape):
        grads[i] += grads[node] * da
        grads[j] += grads[node] * db
    return values, grads
