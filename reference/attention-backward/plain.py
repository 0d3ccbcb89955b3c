from plain_layers import Matrix, dot, matmul, matvec, softmax, transpose

Heads = list[list[Matrix]]


def one_head(causal: int, q: Matrix, k: Matrix, v: Matrix, dy: Matrix) -> list[Matrix]:
    scale, weights, slopes = len(q[0]) ** -0.5, [], []
    for i, (query, above) in enumerate(zip(q, dy)):
        seen = k[: i + 1] if causal else k
        row = softmax([scale * dot(query, key) for key in seen]) + [0.0] * (len(k) - len(seen))
        shared = dot(above, matvec(transpose(v), row))
        weights.append(row)
        slopes.append([scale * p * (dot(above, value) - shared) for p, value in zip(row, v)])
    return [matmul(slopes, k), matmul(transpose(slopes), q), matmul(transpose(weights), dy)]


def solve(causal: int, q: Heads, k: Heads, v: Heads, dy: Heads) -> tuple[Heads, ...]:
    found = [[one_head(causal, *head) for head in zip(*sequence)] for sequence in zip(q, k, v, dy)]
    return tuple([[head[at] for head in sequence] for sequence in found] for at in range(3))
