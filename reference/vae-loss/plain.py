import math

from plain_layers import Matrix, Vector, affine, transpose


def surprise(logit: float) -> float:
    """Minus the log of a logit's sigmoid."""
    return max(-logit, 0) + math.log1p(math.exp(-abs(logit)))


def solve(
    n: int, x: Matrix, mu: Matrix, log_var: Matrix, noise: Matrix, w: Matrix, b: Vector
) -> tuple[Matrix, float, float, float]:
    codes, missed, apart = [], 0.0, 0.0
    for pixels, means, logs, draws in zip(x, mu, log_var, noise):
        codes.append([m + math.sqrt(math.exp(v)) * e for m, v, e in zip(means, logs, draws)])
        for on, logit in zip(pixels, affine(transpose(w), codes[-1], b)):
            missed += (on * surprise(logit) + (1 - on) * surprise(-logit)) / n
        apart += sum(m * m + math.expm1(v) - v for m, v in zip(means, logs)) / (2 * n)
    return codes, missed, apart, missed + apart
