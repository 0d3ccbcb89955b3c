from plain_layers import Matrix
from plain_transformer import multi_head


def solve(heads: int, x: Matrix, wq: Matrix, wk: Matrix, wv: Matrix, wo: Matrix) -> Matrix:
    return multi_head(x, x, [wq, wk, wv, wo], heads, causal=False)
