from mljudge.problem import *
from optimizer_cases import EPSILON, NEAR_EPSILON, PATH, optimizer_groups, optimizer_inputs

SAMPLE = Case("sample", steps=2, d=3, lr=0.5, eps=1e-10, w=[1, 1, 1], g=[[3, -30, 0], [4, 40, 2]])

PROBLEM = Problem(
    title="AdaGrad",
    topic="Optimizers",
    order=80,
    difficulty="easy",
    builds_on=["gradient-descent"],
    shortcuts=["torch.optim.Adagrad", "torch.optim.adagrad.adagrad"],
    inputs=optimizer_inputs(EPSILON),
    outputs=[PATH],
    groups=optimizer_groups(SAMPLE, {"lr": 0.01, "eps": 1e-10}, NEAR_EPSILON),
)
