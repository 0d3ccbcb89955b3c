from random import Random

from mljudge.problem import *


def black_and_white(rng: Random, n: int, d: int) -> list[float]:
    return rng.choices([0.0, 1.0], k=n * d)


SAMPLE = Case(
    "sample", n=1, k=1, d=2, x=[1, 0], mu=[1], log_var=[0], noise=[0.5], w=[2, 0], b=[-3, 0]
)

PROBLEM = Problem(
    title="The loss of a variational autoencoder",
    topic="Generative",
    order=760,
    difficulty="medium",
    builds_on=["softmax-cross-entropy", "activations"],
    shortcuts=["torch.distributions.kl_divergence", "torch.distributions.kl.kl_divergence"],
    inputs=[
        Size("n", 1, 16, "the number of examples"),
        Size("k", 1, 8, "the size of a code", typical=(2, 5)),
        Size("d", 1, 20, "the number of pixels", typical=(3, 9)),
        Reals("x", "n, d", 0, 1, "the pixels"),
        Reals("mu", "n, k", -20, 20, "the encoder's means", typical=(-2, 2)),
        Reals("log_var", "n, k", -30, 10, "the logarithms of its variances", typical=(-2, 1)),
        Reals("noise", "n, k", -5, 5, "standard normal draws", typical=(-2, 2)),
        Reals("w", "k, d", -10, 10, "the decoder's weights", typical=(-1, 1)),
        Reals("b", "d", -10, 10, "the decoder's bias", typical=(-1, 1)),
    ],
    outputs=[
        Reals("z", "n, k", doc="the codes"),
        Real("reconstruction", doc="the mean reconstruction loss"),
        Real("kl", doc="the mean KL divergence"),
        Real("loss", doc="their sum"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("grey", 5), Case("black-and-white", 3, x=black_and_white)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("at-the-prior", mu=0.0, log_var=0.0),
                Case("no-noise", noise=0.0),
                Case("narrow", log_var=(-30, -20)),
                Case("saturated", 3, log_var=(8, 10), w=(-10, 10), x=black_and_white),
                LowerBounds(),
                UpperBounds(),
                Corners(30),
            ],
        ),
        Group("large", 20, [Largest(2)]),
    ],
)
