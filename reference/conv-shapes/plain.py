def places(side: int, k: int, s: int, p: int) -> int:
    """How many windows fit along one side."""
    return len(range(-p, side + p - k + 1, s))


def solve(
    c: int, h: int, w: int, filters: list[int], kernel: list[int], stride: list[int], pad: list[int]
) -> tuple[list[list[int]], int]:
    """Each layer's channels, height, width and parameters, and the total parameters."""
    summary, total, channels = [], 0, c
    for f, k, s, p in zip(filters, kernel, stride, pad):
        h, w = places(h, k, s, p), places(w, k, s, p)
        weights, biases = f * channels * k**2, f
        if f > 0:
            channels = f
        summary.append([channels, h, w, weights + biases])
        total += weights + biases
    return summary, total
