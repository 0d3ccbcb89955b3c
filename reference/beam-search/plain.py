import heapq

from plain_layers import Matrix, Vector


def solve(
    steps: int, width: int, start: int, eos: int, alpha: float, logp: list[Matrix]
) -> tuple[list[list[int]], Vector]:
    """Works with costs, the negated totals, on paths that begin with `start`."""
    alive: dict[tuple[int, ...], float] = {(start,): 0.0}
    ended = []
    for t in range(steps):
        queue = [
            (cost - gain, (*path, j))
            for path, cost in alive.items()
            for j, gain in enumerate(logp[t][path[-1]])
        ]
        alive = {}
        for cost, path in heapq.nsmallest(width, queue):
            if path[-1] == eos or t + 1 == steps:
                ended.append((cost / (t + 1) ** alpha, [*path[1:], *[-1] * steps][:steps]))
            else:
                alive[path] = cost
    top = heapq.nsmallest(width, ended)
    return [path for _, path in top], [0 - cost for cost, _ in top]
