from mljudge.problem import *
from optimizer_cases import EPSILON, NEAR_EPSILON, PATH, optimizer_groups, optimizer_inputs

SAMPLE = Case(
    "sample", steps=2, d=3, lr=0.1, alpha=0.75, eps=1e-10, w=[1, 1, 1], g=[[2, -4, 0], [1, 2, 6]]
)

PROBLEM = Problem(
    title="RMSProp",
    topic="Optimizers",
    order=90,
    difficulty="easy",
    builds_on=["adagrad"],
    shortcuts=["torch.optim.RMSprop", "torch.optim.rmsprop.rmsprop"],
    inputs=optimizer_inputs(
        Real("alpha", 0, 0.999, "the decay of the running average", typical=(0.6, 0.99)), EPSILON
    ),
    outputs=[PATH],
    groups=optimizer_groups(SAMPLE, {"lr": 0.01, "alpha": 0.99, "eps": 1e-8}, NEAR_EPSILON),
)
