from mljudge.problem import *
from optimizer_cases import EPSILON, NEAR_EPSILON, PATH, optimizer_groups, optimizer_inputs

SAMPLE = Case(
    "sample",
    steps=2,
    d=2,
    lr=0.1,
    beta1=0.5,
    beta2=0.75,
    eps=1e-10,
    weight_decay=0.5,
    w=[1, 2],
    g=[[4, 0], [-4, 0]],
)
USUAL = {"lr": 0.001, "beta1": 0.9, "beta2": 0.999, "eps": 1e-8, "weight_decay": 0.01}

PROBLEM = Problem(
    title="AdamW",
    topic="Optimizers",
    order=102,
    difficulty="medium",
    builds_on=["adam", "l1-l2"],
    shortcuts=[
        "torch.optim.Adam",
        "torch.optim.AdamW",
        "torch.optim.adam.adam",
        "torch.optim.adamw.adamw",
    ],
    inputs=optimizer_inputs(
        Real("beta1", 0, 0.99, "the decay of m", typical=(0.5, 0.95)),
        Real("beta2", 0, 0.9999, "the decay of v", typical=(0.9, 0.999)),
        EPSILON,
        Real("weight_decay", 0, 1, "the strength of the weight decay", typical=(0.01, 0.5)),
    ),
    outputs=[PATH],
    groups=optimizer_groups(
        SAMPLE,
        USUAL,
        [
            *NEAR_EPSILON,
            Case("no-decay", weight_decay=0.0),
            Case("faint-decay", weight_decay=5e-5),
            Corners(6),
        ],
    ),
)
