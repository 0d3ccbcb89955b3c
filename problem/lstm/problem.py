from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=2,
    d=1,
    m=1,
    x=[1, 0],
    h0=0.5,
    c0=2,
    wx=[1, 0, 0.5, -1],
    wh=[0, 2, 0, 2],
    b=[-1, 0, 0, 0],
)


def gates(name: str, *biases: float) -> Case:
    """Large biases hold gates open or shut."""
    return Case(name, b=lambda m: [bias for bias in biases for _ in range(m)])


PROBLEM = Problem(
    title="LSTM",
    topic="Recurrent",
    order=270,
    difficulty="medium",
    builds_on=["rnn"],
    shortcuts=["torch.nn.LSTM", "torch.nn.LSTMCell", "torch.lstm", "torch.lstm_cell"],
    inputs=[
        Size("n", 1, 40, "the number of steps"),
        Size("d", 1, 8, "the input width", typical=(2, 6)),
        Size("m", 1, 12, "the state width", typical=(2, 5)),
        Reals("x", "n, d", -200, 200, "the input at each step", typical=(-1.5, 1.5)),
        Reals("h0", "m", -1, 1, "the initial hidden state"),
        Reals("c0", "m", -1000, 1000, "the initial cell state", typical=(-2, 2)),
        Reals("wx", "4 * m, d", -5, 5, "the input weights", typical=(-0.8, 0.8)),
        Reals("wh", "4 * m, m", -2, 2, "the recurrent weights", typical=(-0.8, 0.8)),
        Reals("b", "4 * m", -20, 20, "the bias", typical=(-1, 1)),
    ],
    outputs=[
        Reals("hidden", "n, m", doc="the hidden state after each step"),
        Reals("cells", "n, m", doc="the cell state after each step"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [Case("zero-start", 2, h0=0, c0=0), Case("random", 5), Case("square", n=4, d=4, m=4)],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-step", n=1),
                Case("one-unit", m=1),
                Case("no-input", x=0),
                gates("remembers", -20, 20, 0, 0),
                gates("forgets", 20, -20, 0, 0),
                gates("counts", 20, 20, 20, 0),
                gates("silent", 0, 0, 0, -20),
                Case("large-cell", c0=(-1000, 1000)),
                Case("saturated", 2, x=(-200, 200), wx=(-5, 5)),
                LowerBounds(),
                UpperBounds(),
                Corners(28),
            ],
        ),
        Group("large", 20, [Largest(3)]),
    ],
)
