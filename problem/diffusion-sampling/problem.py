from random import Random

from mljudge.problem import *


def rising(rng: Random, steps: int) -> list[float]:
    first, last = rng.uniform(0.001, 0.02), rng.uniform(0.1, 0.3)
    return [round(first + (last - first) * t / steps, 4) for t in range(steps)]


SAMPLE = Case(
    "sample", steps=2, n=1, d=1, betas=[0.36, 0.36], x0=[1], noise=[0], w=[0], b=[0, 0], z=[1, 1]
)

PROBLEM = Problem(
    title="Sampling from a diffusion model",
    topic="Generative",
    order=770,
    difficulty="hard",
    builds_on=["vae-loss"],
    shortcuts=["diffusers.DDPMScheduler"],
    inputs=[
        Size("steps", 1, 20, "the number of steps", typical=(3, 7)),
        Size("n", 1, 5, "the number of examples", typical=(2, 3)),
        Size("d", 1, 6, "the size of an example", typical=(2, 5)),
        Reals("betas", "steps", 1e-6, 0.9, "the variance that each step adds", typical=(0.01, 0.4)),
        Reals("x0", "n, d", -100, 100, "the clean examples", typical=(-1, 1)),
        Reals("noise", "n, d", -5, 5, "the draws that noise them", typical=(-2, 2)),
        Reals("w", "d, d", -2, 2, "the model's weights", typical=(-0.7, 0.7)),
        Reals("b", "steps, d", -5, 5, "the model's bias at each step", typical=(-1, 1)),
        Reals("z", "steps, n, d", -5, 5, "the draws of each step back", typical=(-2, 2)),
    ],
    outputs=[
        Reals("noisy", "n, d", doc="the examples after all the noise"),
        Reals("path", "steps, n, d", doc="the examples after each step back, in the order taken"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("rising", 5, betas=rising), Case("random", 3)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-step", steps=1),
                Case("no-draws", noise=0.0, z=0.0),
                Case("silent-model", w=0.0, b=0.0),
                Case("tiny-betas", 2, betas=(1e-6, 1e-5)),
                Case("huge-betas", betas=(0.8, 0.9)),
                LowerBounds(),
                UpperBounds(),
                Corners(28),
            ],
        ),
        Group("large", 20, [Largest(2, betas=rising)]),
    ],
)
