from mljudge.problem import *

FITS = (
    "min(accumulate(zip(kernel, stride, pad), initial=min(h, w), "
    "func=lambda side, layer: (side + 2 * layer[2] - layer[0]) // layer[1] + 1)) > 0",
    "each layer's kernel fits inside its padded input",
)


def stack(name: str, c: int, h: int, w: int, *layers: tuple[int, int, int, int]) -> Case:
    """Each layer is its filters, kernel, stride and padding."""
    columns = dict(zip(["filters", "kernel", "stride", "pad"], map(list, zip(*layers))))
    return Case(name, c=c, h=h, w=w, n=len(layers), **columns)


def alternating(n: int) -> list[int]:
    return [0 if layer % 2 else 8 * (layer + 1) for layer in range(n)]


PROBLEM = Problem(
    title="Shapes and parameters of a CNN",
    topic="CNN",
    order=210,
    difficulty="easy",
    builds_on=["image-filter"],
    shortcuts=["torch.nn.Conv2d", "torch.nn.LazyConv2d", "torch.nn.MaxPool2d"],
    inputs=[
        Size("c", 1, 64, "the number of input channels"),
        Size("h", 1, 1000, "the image height", typical=(20, 250)),
        Size("w", 1, 2000, "the image width", typical=(20, 250)),
        Size("n", 1, 12, "the number of layers", typical=(2, 5)),
        Ints("filters", "n", 0, 1024, "each layer's filters, or 0 for pooling", typical=(1, 64)),
        Ints("kernel", "n", 1, 11, "each layer's kernel side", typical=(1, 5)),
        Ints("stride", "n", 1, 4, "each layer's stride", typical=(1, 3)),
        Ints("pad", "n", 0, 5, "each layer's padding", typical=(0, 2), require=FITS),
    ],
    outputs=[
        Ints("summary", "n, 4", doc="each layer's channels, height, width and parameters"),
        Int("total", doc="the parameters of all layers"),
    ],
    groups=[
        Group(
            "sample",
            0,
            [
                stack("sample", 3, 28, 28, (16, 4, 1, 0)),
                stack("sample", 1, 7, 10, (4, 3, 1, 1), (0, 2, 2, 0), (5, 3, 2, 0)),
            ],
        ),
        Group(
            "basic",
            40,
            [
                Case("unpadded", 2, stride=1, pad=0),
                Case("padded", 2, stride=1),
                Case("strided", 3),
                Case("with-pooling", 3, n=(3, 6), filters=alternating),
                stack("wide-first-kernel", 3, 224, 227, (96, 11, 4, 2), (0, 3, 2, 0)),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(filters=1, kernel=1, stride=1, pad=0),
                Case("only-pooling", 2, filters=0),
                Case("pointwise", kernel=1),
                stack("down-to-one-pixel", 2, 9, 8, (3, 3, 2, 0), (0, 3, 4, 0), (7, 1, 1, 0)),
                stack("kernel-beyond-image", 5, 1, 2, (6, 11, 1, 5), (0, 3, 2, 1)),
                LowerBounds(),
                UpperBounds(),
                Corners(12),
            ],
        ),
        Group(
            "large",
            20,
            [
                Largest(2, filters=(0, 1024), stride=(1, 2)),
                Largest(filters=1024, kernel=11, stride=1),
            ],
        ),
    ],
)
