import math

from plain_convolution import flat
from plain_layers import Matrix, Vector, dot

Images = list[list[Matrix]]


def solve(x: Images, gain: Vector, dy: Images) -> tuple[Images, Vector, Vector]:
    """Finds the parameters' gradients of each channel, and from them the input's."""
    channels, dgain, dbias = [], [], []
    for k, scale in enumerate(gain):
        values, slopes = flat([image[k] for image in x]), flat([image[k] for image in dy])
        count = len(values)
        mean = math.fsum(values) / count
        gaps = [value - mean for value in values]
        inverse = (dot(gaps, gaps) / count + 1e-5) ** -0.5
        dgain.append(dot(slopes, gaps) * inverse)
        dbias.append(math.fsum(slopes))
        shared = [(dbias[k] + gap * inverse * dgain[k]) / count for gap in gaps]
        channels.append(iter([scale * inverse * (a - b) for a, b in zip(slopes, shared)]))
    dx = [
        [[[next(found) for _ in row] for row in plane] for plane, found in zip(image, channels)]
        for image in x
    ]
    return dx, dgain, dbias
