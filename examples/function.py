import numpy as np


def solve(x):
    return (x - x.mean()) / np.sqrt(x.var() + 1e-5)
