from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=2,
    d=1,
    m=2,
    x=[1, 2],
    h0=[0, 0],
    wx=[0, 0.5],
    wh=[[0, 2], [0, 0]],
    b=[0, -0.5],
    target=[1, 0],
)


def near_identity(name: str, count: int, gain: float, inputs: float, n: int) -> Case:
    """Small inputs keep tanh's slope near 1, so each step scales the gradient by about `gain`."""

    def wh(rng: Random, m: int) -> list[float]:
        return [round(gain * (i % (m + 1) == 0) + rng.uniform(-0.1, 0.1), 3) for i in range(m * m)]

    return Case(name, count, n=n, x=(-inputs, inputs), h0=(-inputs, inputs), wh=wh, b=0)


PROBLEM = Problem(
    title="Backpropagation through time",
    topic="Recurrent",
    order=260,
    difficulty="hard",
    builds_on=["rnn", "backprop"],
    shortcuts=AUTOGRAD,
    inputs=[
        Size("n", 1, 30, "the number of steps"),
        Size("d", 1, 8, "the input width"),
        Size("m", 1, 10, "the state width"),
        Reals("x", "n, d", -10, 10, "the input at each step", typical=(-1, 1)),
        Reals("h0", "m", -1, 1, "the initial state"),
        Reals("wx", "m, d", -5, 5, "the input weights", typical=(-0.5, 0.5)),
        Reals("wh", "m, m", -2, 2, "the recurrent weights", typical=(-0.7, 0.7)),
        Reals("b", "m", -5, 5, "the bias", typical=(-0.3, 0.3)),
        Reals("target", "m", -10, 10, "the wanted last state", typical=(-2, 2)),
    ],
    outputs=[
        Reals("dh", "n + 1, m", doc="the gradient for each state, the initial one first"),
        Reals("dwx", "m, d", doc="the gradient for wx"),
        Reals("dwh", "m, m", doc="the gradient for wh"),
        Reals("db", "m", doc="the gradient for b"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [Case("two-steps", 2, n=2), Case("random", 5), Case("square", 2, n=3, d=3, m=3)],
        ),
        Group(
            "edge",
            30,
            [
                Smallest(),
                Case("one-step", n=1),
                Case("one-unit", m=1),
                Case("no-memory", wh=0),
                Case("at-the-target", x=0, h0=0, b=0, target=0),
                Case("saturated", 2, x=(-10, 10), wx=(-5, 5)),
                LowerBounds(),
                UpperBounds(),
                Corners(28),
            ],
        ),
        Group(
            "long",
            30,
            [
                near_identity("vanishing", 2, gain=0.5, inputs=0.1, n=25),
                near_identity("steady", 1, gain=1, inputs=0.01, n=25),
                near_identity("exploding", 2, gain=1.6, inputs=1e-6, n=24),
                Largest(2),
            ],
        ),
    ],
)
