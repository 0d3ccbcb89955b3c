import torch

from plain_layers import Vector
from torch_training import tensor


def solve(ops: list[str], args: list[list[int]], x: Vector) -> tuple[Vector, Vector]:
    nodes = [tensor(value, trainable=True) for value in x]
    for op, pair in zip(ops, args):
        used = pair[:1] if op in ("tanh", "relu") else pair
        nodes.append(getattr(torch, op)(*(nodes[at] for at in used)))
    slopes = torch.autograd.grad(nodes[-1], nodes, materialize_grads=True)
    return [node.item() for node in nodes], [slope.item() for slope in slopes]
