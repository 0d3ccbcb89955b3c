from plain_layers import Matrix, matmul
from plain_transformer import attention


def solve(x: Matrix, wq: Matrix, wk: Matrix, wv: Matrix) -> Matrix:
    return attention(matmul(x, wq), matmul(x, wk), matmul(x, wv), causal=True)
