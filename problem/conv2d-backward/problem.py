from library_calls import AUTOGRAD
from mljudge.problem import *

FITS = ("kh <= h + 2 * pad and kw <= w + 2 * pad", "the kernel fits inside the padded image")
MAPS = "n, f, (h + 2 * pad - kh) // stride + 1, (w + 2 * pad - kw) // stride + 1"
SAMPLE = Case(
    "sample",
    n=1,
    c=1,
    h=1,
    w=3,
    f=1,
    kh=1,
    kw=2,
    stride=1,
    pad=0,
    x=[1, 2, 3],
    kernels=[4, 5],
    bias=[0],
    dy=[1, 10],
)

PROBLEM = Problem(
    title="Convolution layer, backward",
    topic="Backward",
    order=530,
    difficulty="hard",
    builds_on=["conv2d", "backprop"],
    shortcuts=[
        *AUTOGRAD,
        "torch.nn.grad.conv2d_input",
        "torch.nn.grad.conv2d_weight",
        "torch.nn.functional.conv_transpose2d",
        "torch.nn.ConvTranspose2d",
        "torch.ops.aten.convolution_backward",
    ],
    inputs=[
        Size("n", 1, 3, "the number of images", typical=(2, 2)),
        Size("c", 1, 3, "the number of input channels", typical=(1, 2)),
        Size("h", 1, 7, "the image height", typical=(3, 5)),
        Size("w", 1, 8, "the image width", typical=(3, 6)),
        Size("f", 1, 3, "the number of filters"),
        Size("kh", 1, 4, "the kernel height", typical=(2, 3)),
        Size("kw", 1, 5, "the kernel width", typical=(2, 3)),
        Int("stride", 1, 3, "the step between windows", typical=(1, 2)),
        Int("pad", 0, 2, "the padding on each side", typical=(0, 1), require=FITS),
        Reals("x", "n, c, h, w", -100, 100, "the images", typical=(-5, 5)),
        Reals("kernels", "f, c, kh, kw", -10, 10, "the weights", typical=(-1, 1)),
        Reals("bias", "f", -10, 10, "the bias of each filter", typical=(-2, 2)),
        Reals("dy", MAPS, -10, 10, "the gradient at the layer's output", typical=(-2, 2)),
    ],
    outputs=[
        Reals("dx", "n, c, h, w", doc="the gradient for x", gradient="x"),
        Reals("dkernels", "f, c, kh, kw", doc="the gradient for the kernels", gradient="kernels"),
        Reals("dbias", "f", doc="the gradient for the bias", gradient="bias"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("unpadded", 2, stride=1, pad=0),
                Case("padded", 2, stride=1, pad=1),
                Case("strided", 2, stride=2),
                Case("square", c=2, f=2, h=4, w=4, kh=3, kw=3, pad=1),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(stride=1, pad=0),
                Case("padding-beyond-kernel", kh=1, kw=2, stride=2, pad=2),
                Case("one-window", h=3, w=4, kh=3, kw=4, pad=0),
                Case("kernel-beyond-image", h=2, w=1, kh=4, kw=5, pad=2),
                Case("stride-beyond-kernel", h=5, w=7, kh=2, kw=1, stride=3),
                Case("leftover-cells", h=6, w=8, kh=3, kw=3, stride=2, pad=0),
                Case("leftover-padding", h=5, w=6, kh=3, kw=3, stride=3, pad=1),
                Case("blank-images", stride=1, pad=1, x=0.0, dy=(5, 10)),
                Case("edge-filter", c=1, f=1, kh=1, kw=2, stride=1, kernels=[1, -1], dy=10.0),
                LowerBounds(),
                UpperBounds(),
                Corners(16, n=(1, 2), c=(1, 2), h=(1, 4), w=(1, 4), f=(1, 2), pad=(0, 1)),
            ],
        ),
        Group("large", 20, [Largest(stride=1, pad=1)]),
    ],
)
