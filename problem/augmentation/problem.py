from mljudge.problem import *

SHORTCUTS = [
    "numpy.rot90",
    "numpy.flip",
    "numpy.fliplr",
    "numpy.flipud",
    "torch.rot90",
    "torch.flip",
    "torch.fliplr",
    "torch.flipud",
    "torch.Tensor.rot90",
    "torch.Tensor.flip",
    "torch.Tensor.fliplr",
    "torch.Tensor.flipud",
    "scipy.ndimage.rotate",
]

PROBLEM = Problem(
    title="Flips and rotations",
    topic="Regularization",
    order=130,
    difficulty="easy",
    shortcuts=SHORTCUTS,
    inputs=[
        Size("c", 1, 3, "the number of channels"),
        Size("h", 1, 32, "the image's height"),
        Size("w", 1, 24, "the image's width"),
        Size("k", 1, 20, "the number of operations"),
        Ints("image", "c, h, w", 0, 255, "the pixels"),
        Ints(
            "ops",
            "k",
            0,
            3,
            "the operations: 0 flips left-right, 1 flips top-bottom, 2 turns left, 3 turns right",
        ),
    ],
    outputs=[
        Int("height", doc="the result's height"),
        Int("width", doc="the result's width"),
        Ints("pixels", "c, h * w", doc="each channel of the result, row after row"),
    ],
    groups=[
        Group(
            "sample", 0, [Case("sample", c=1, h=2, w=3, k=2, image=[1, 2, 3, 4, 5, 6], ops=[0, 3])]
        ),
        Group(
            "basic",
            40,
            [
                Case("left-right", k=1, ops=0),
                Case("top-bottom", k=1, ops=1),
                Case("turn-left", k=1, ops=2),
                Case("turn-right", k=1, ops=3),
                Case("flip-then-turn", k=2, ops=[1, 2]),
                Case("turn-then-flip", k=2, ops=[3, 0]),
                Case("mixed", 5),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-row", h=1, k=3, ops=(2, 3)),
                Case("one-column", w=1, k=3, ops=(2, 3)),
                Case("square", h=4, w=4),
                Case("half-turn", k=2, ops=2),
                Case("full-turn", k=4, ops=3),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(3)]),
    ],
)
