import math

from plain_layers import Vector


def solve(ops: list[str], args: list[list[int]], x: Vector) -> tuple[Vector, Vector]:
    """Each node notes its users, and later gathers its gradient from them."""
    values = list(x)
    uses: list[list[tuple[int, float]]] = [[] for _ in range(len(x) + len(ops))]
    for op, pair in zip(ops, args):
        a, b = values[pair[0]], values[pair[1]]
        rules: dict[str, Vector] = {
            "add": [a + b, 1, 1],
            "sub": [a - b, 1, -1],
            "mul": [a * b, b, a],
            "tanh": [math.tanh(a), 1 - math.tanh(a) ** 2],
            "relu": [max(a, 0.0), float(a > 0)],
        }
        for source, slope in zip(pair, rules[op][1:]):
            uses[source].append((len(values), slope))
        values.append(rules[op][0])
    grads = [1.0] * len(values)
    for node in reversed(range(len(values) - 1)):
        grads[node] = math.fsum(grads[user] * slope for user, slope in uses[node])
    return values, grads
