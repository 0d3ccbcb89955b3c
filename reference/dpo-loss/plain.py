import math

from plain_layers import Matrix, Vector


def solve(
    b: int,
    beta: float,
    chosen: Matrix,
    chosen_ref: Matrix,
    chosen_mask: Matrix,
    rejected: Matrix,
    rejected_ref: Matrix,
    rejected_mask: Matrix,
) -> tuple[Vector, float]:
    def total(rows: Matrix, masks: Matrix, i: int) -> float:
        return math.fsum(value for value, counts in zip(rows[i], masks[i]) if counts)

    margins = []
    for i in range(b):
        policy = total(chosen, chosen_mask, i) - total(rejected, rejected_mask, i)
        frozen = total(chosen_ref, chosen_mask, i) - total(rejected_ref, rejected_mask, i)
        margins.append(beta * (policy - frozen))
    return margins, sum(max(-m, 0) + math.log1p(math.exp(-abs(m))) for m in margins) / b
