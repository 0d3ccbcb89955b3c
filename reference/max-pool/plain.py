import math

from plain_convolution import framed, pooled
from plain_layers import Matrix


def solve(x: list[Matrix], kh: int, kw: int, stride: int, pad: int) -> list[Matrix]:
    """Pool each channel."""
    return [pooled(framed(channel, pad, -math.inf), kh, kw, stride) for channel in x]
