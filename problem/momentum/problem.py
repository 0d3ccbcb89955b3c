from mljudge.problem import *
from optimizer_cases import PATH, optimizer_groups, optimizer_inputs

SAMPLE = Case("sample", steps=3, d=2, lr=0.1, mu=0.5, w=[1, 2], g=[[2, 4], [2, -4], [2, 0]])

PROBLEM = Problem(
    title="Momentum",
    topic="Optimizers",
    order=70,
    difficulty="easy",
    builds_on=["gradient-descent"],
    shortcuts=["torch.optim.SGD", "torch.optim.sgd.sgd"],
    inputs=optimizer_inputs(Real("mu", 0, 0.999, "the momentum coefficient", typical=(0.5, 0.95))),
    outputs=[PATH],
    groups=optimizer_groups(
        SAMPLE, {"lr": 0.01, "mu": 0.9}, [Case("no-momentum", mu=0), Case("steep", g=(-100, 100))]
    ),
)
