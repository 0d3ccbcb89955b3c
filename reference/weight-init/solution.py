import numpy as np

from arrays import Array


def solve(c_out: int, c_in: int, kh: int, kw: int, u: Array, z: Array) -> list[Array]:
    """Xavier's and then He's weights, uniform and normal, in the shape of the draws."""
    fan_in, fan_out = c_in * kh * kw, c_out * kh * kw
    xavier, he = np.sqrt(2 / (fan_in + fan_out)), np.sqrt(2 / fan_in)
    uniform = np.sqrt(3) * (2 * u - 1)
    return [xavier * uniform, xavier * z, he * uniform, he * z]
