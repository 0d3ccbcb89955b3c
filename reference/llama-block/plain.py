from plain_layers import Matrix, add, matmul
from reference.grouped_query_attention.plain import grouped_attention
from reference.rmsnorm.plain import rms_norm
from reference.rope.plain import rope
from reference.swiglu.plain import swiglu


def split(rows: Matrix, width: int) -> list[Matrix]:
    return [[row[at : at + width] for row in rows] for at in range(0, len(rows[0]), width)]


def solve(
    head_dim: int,
    eps: float,
    base: float,
    x: list[Matrix],
    gain: Matrix,
    wq: Matrix,
    wk: Matrix,
    wv: Matrix,
    wo: Matrix,
    w_gate: Matrix,
    w_up: Matrix,
    w_down: Matrix,
) -> list[Matrix]:
    y = []
    for sequence in x:
        normed = rms_norm(sequence, gain[0], eps)
        q, k, v = (split(matmul(normed, w), head_dim) for w in (wq, wk, wv))
        q, k = ([rope(head, base, 0) for head in heads] for heads in (q, k))
        joined = [[c for part in parts for c in part] for parts in zip(*grouped_attention(q, k, v))]
        h = list(map(add, sequence, matmul(joined, wo)))
        y.append(list(map(add, h, swiglu(rms_norm(h, gain[1], eps), w_gate, w_up, w_down))))
    return y
