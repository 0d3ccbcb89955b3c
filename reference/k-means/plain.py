from plain_layers import Matrix, Vector


def nearest(point: Vector, centres: Matrix) -> tuple[float, int]:
    """The least squared distance, and the first centre that has it."""
    return min((sum((a - b) ** 2 for a, b in zip(point, c)), j) for j, c in enumerate(centres))


def solve(steps: int, x: Matrix, centres: Matrix) -> tuple[Matrix, list[int], float]:
    for _ in range(steps):
        clusters: list[Matrix] = [[] for _ in centres]
        for point in x:
            clusters[nearest(point, centres)[1]].append(point)
        centres = [
            [sum(column) / len(cluster) for column in zip(*cluster)] or centre
            for cluster, centre in zip(clusters, centres)
        ]
    squares, labels = zip(*(nearest(point, centres) for point in x))
    return centres, list(labels), sum(squares)
