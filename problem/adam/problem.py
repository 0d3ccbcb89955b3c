from mljudge.problem import *
from optimizer_cases import EPSILON, NEAR_EPSILON, PATH, optimizer_groups, optimizer_inputs

SAMPLE = Case(
    "sample",
    steps=2,
    d=3,
    lr=0.1,
    beta1=0.5,
    beta2=0.75,
    eps=1e-10,
    w=[1, 1, 1],
    g=[[2, 4, 0], [2, -4, 1]],
)

SHORTCUTS = [
    "torch.optim.Adam",
    "torch.optim.AdamW",
    "torch.optim.adam.adam",
    "torch.optim.adamw.adamw",
]

PROBLEM = Problem(
    title="Adam",
    topic="Optimizers",
    order=100,
    difficulty="medium",
    builds_on=["momentum", "rmsprop"],
    shortcuts=SHORTCUTS,
    inputs=optimizer_inputs(
        Real("beta1", 0, 0.99, "the decay of m", typical=(0.5, 0.95)),
        Real("beta2", 0, 0.9999, "the decay of v", typical=(0.9, 0.999)),
        EPSILON,
    ),
    outputs=[PATH],
    groups=optimizer_groups(
        SAMPLE, {"lr": 0.001, "beta1": 0.9, "beta2": 0.999, "eps": 1e-8}, NEAR_EPSILON
    ),
)
