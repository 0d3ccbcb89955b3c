import math

EPSILON = 1e-5


def solve(x: list[float]) -> list[float]:
    """Normalize a vector to mean 0 and variance just under 1."""
    n = len(x)
    mean = math.fsum(x) / n
    centred = [value - mean for value in x]
    variance = math.fsum([deviation * deviation for deviation in centred]) / n
    root = math.sqrt(variance + EPSILON)
    return [deviation / root for deviation in centred]
