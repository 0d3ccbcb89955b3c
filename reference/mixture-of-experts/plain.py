from plain_layers import Matrix, add, matmul, relu, softmax


def solve(
    experts: int, top_k: int, x: list[Matrix], router: Matrix, w1: list[Matrix], w2: list[Matrix]
) -> tuple[list[list[list[int]]], list[Matrix], float]:
    chosen: list[list[list[int]]] = [[] for _ in x]
    y: list[Matrix] = [[] for _ in x]
    mass, picks = [0.0] * experts, []
    for at, tokens in enumerate(x):
        for token, logits in zip(tokens, matmul(tokens, router)):
            best = sorted(range(experts), key=logits.__getitem__, reverse=True)[:top_k]
            weights = softmax([logits[e] for e in best])
            results = [matmul([relu(matmul([token], w1[e])[0])], w2[e])[0] for e in best]
            chosen[at].append(best)
            y[at] += matmul([weights], results)
            mass = add(mass, softmax(logits))
            picks += best
    return chosen, y, experts * sum(mass[e] for e in picks) * top_k / len(picks) ** 2
