from mljudge.problem import *

SHAPE = "c_out, c_in * kh * kw"

PROBLEM = Problem(
    title="Xavier and He initialization",
    topic="Stability",
    order=180,
    difficulty="easy",
    inputs=[
        Size("c_out", 1, 10, "the number of output channels", typical=(2, 6)),
        Size("c_in", 1, 8, "the number of input channels", typical=(2, 5)),
        Size("kh", 1, 5, "the kernel's height", typical=(1, 3)),
        Size("kw", 1, 3, "the kernel's width"),
        Reals("u", SHAPE, 0, 1, "one uniform draw for each weight"),
        Reals("z", SHAPE, -6, 6, "one standard normal draw for each weight", typical=(-2.5, 2.5)),
    ],
    outputs=[
        Reals("xavier_uniform", SHAPE, doc="the Xavier uniform weights"),
        Reals("xavier_normal", SHAPE, doc="the Xavier normal weights"),
        Reals("he_uniform", SHAPE, doc="the He uniform weights"),
        Reals("he_normal", SHAPE, doc="the He normal weights"),
    ],
    groups=[
        Group(
            "sample",
            0,
            [
                Case(
                    "sample",
                    c_out=2,
                    c_in=1,
                    kh=1,
                    kw=2,
                    u=[[0, 0.5], [0.75, 1]],
                    z=[[1, -2], [0, 0.5]],
                )
            ],
        ),
        Group("basic", 40, [Case("linear", 4, kh=1, kw=1), Case("convolution", 4)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-output", c_out=1),
                Case("one-input", c_in=1),
                Case("equal-fans", c_out=3, c_in=3),
                Case("square-kernel", kh=3, kw=3),
                Case("row-kernel", kh=1, kw=3),
                Case("column-kernel", kh=5, kw=1),
                Case("central-draws", u=0.5, z=0.0),
                LowerBounds(),
                UpperBounds(),
                Corners(12),
            ],
        ),
        Group("large", 20, [Case("wide-linear", c_out=10, c_in=8, kh=1, kw=1), Largest()]),
    ],
)
