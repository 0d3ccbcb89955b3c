import numpy as np


def solve(x: np.ndarray) -> np.ndarray:
    return (x - x.mean()) / np.sqrt(x.var(ddof=1) + 1e-5)
