import math
from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *

OPS = ["add", "sub", "mul", "tanh", "relu"]
Pairs = list[list[int]]


def are_known(ops: list[str]) -> bool:
    return set(ops) <= set(OPS)


def are_earlier(n: int, args: Pairs) -> bool:
    return all(max(pair) < node for node, pair in enumerate(args, n))


def is_tame(ops: list[str], args: Pairs, x: list[float]) -> bool:
    nodes = [(value, False) for value in x]  # With whether a tanh has gone into the value.
    for op, (i, j) in zip(ops, args):
        (a, a_rounded), (b, b_rounded) = nodes[i], nodes[j]
        value = [a + b, a - b, a * b, math.tanh(a), max(a, 0)][OPS.index(op)]
        if abs(value) > 1000 or (op == "relu" and a_rounded and abs(a) < 1e-9):
            return False
        nodes.append((value, op == "tanh" or a_rounded or (op != "relu" and b_rounded)))
    return True


def any_ops(rng: Random, m: int) -> list[str]:
    return rng.choices(OPS, [3, 3, 4, 2, 1], k=m)


def without_tanh(rng: Random, m: int) -> list[str]:
    return rng.choices(["add", "sub", "mul", "relu"], k=m)


def any_earlier(rng: Random, n: int, m: int) -> Pairs:
    return [rng.choices(range(node), k=2) for node in range(n, n + m)]


def connected(rng: Random, n: int, m: int) -> Pairs:
    """One argument is the node just before, so that most nodes reach the result."""
    return [rng.sample([node - 1, rng.randrange(node)], 2) for node in range(n, n + m)]


def doubled(n: int, m: int) -> Pairs:
    return [[node - 1] * 2 for node in range(n, n + m)]


def whole(rng: Random, n: int) -> list[int]:
    return [rng.randint(-1, 2) for _ in range(n)]


TAME = (
    "no node's value exceeds 1000 in size, and an argument of `relu` that depends on a `tanh` is "
    "at least $10^{-9}$ from 0"
)
GRAPH = {"ops": any_ops, "args": connected}
SAMPLE = Case("sample", n=2, m=3, ops=["mul", "add", "mul"], args=[0, 1, 2, 0, 3, 2], x=[2, 3])

PROBLEM = Problem(
    title="Automatic differentiation",
    topic="Backward",
    order=550,
    difficulty="medium",
    builds_on=["backprop"],
    shortcuts=AUTOGRAD,
    inputs=[
        Size("n", 1, 6, "the number of inputs", typical=(2, 4)),
        Size("m", 1, 40, "the number of operations", typical=(5, 12)),
        Tokens(
            "ops",
            "m",
            3,
            4,
            "the operations",
            require=(are_known, "each operation is `add`, `sub`, `mul`, `tanh` or `relu`"),
        ),
        Ints(
            "args",
            "m, 2",
            0,
            "n + m - 2",
            "the two nodes that each one reads",
            require=(are_earlier, "an operation reads only nodes before its own"),
        ),
        Reals("x", "n", -10, 10, "the inputs", typical=(-2, 2), require=(is_tame, TAME)),
    ],
    outputs=[
        Reals("values", "n + m", doc="each node's value"),
        Reals("grads", "n + m", doc="the result's derivative by each node"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 8, **GRAPH)]),
        Group(
            "edge",
            40,
            [
                Smallest(**GRAPH),
                Case("unused-nodes", 2, ops=any_ops, args=any_earlier),
                Case("squares", m=3, ops="mul", args=doubled, x=(1, 2)),
                Case("minus-itself", m=2, ops="sub", args=doubled),
                Case("relu-at-zero", 2, m=(1, 3), ops="relu", args=doubled, x=0.0),
                Case("relu-near-zero", m=2, ops="relu", args=doubled, x=1e-13),
                Case("whole-numbers", 3, ops=without_tanh, args=connected, x=whole),
                Case("saturated", m=2, ops="tanh", args=doubled, x=(4, 6)),
                LowerBounds(**GRAPH),
                UpperBounds(**GRAPH),
                Corners(20, m=(1, 10), **GRAPH),
            ],
        ),
        Group(
            "large",
            20,
            [Largest(2, **GRAPH), Case("many-paths", m=40, ops="add", args=doubled, x=1e-10)],
        ),
    ],
)
