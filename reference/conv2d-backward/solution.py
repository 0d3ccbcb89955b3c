import numpy as np

from arrays import Array


def solve(
    h: int, w: int, kh: int, kw: int, stride: int, pad: int, x: Array, kernels: Array, dy: Array
) -> tuple[Array, Array, Array]:
    """The gradients for x (n, c, h, w), the kernels (f, c, kh, kw) and the bias (f)."""
    padded = np.pad(x, [(0, 0), (0, 0), (pad, pad), (pad, pad)])
    dpadded, dkernels = np.zeros_like(padded), np.zeros_like(kernels)
    for u, v in np.ndindex(kh, kw):
        # The pixels that this cell of the kernel meets, one for each output.
        rows = stride * np.arange(dy.shape[2])[:, None] + u
        columns = stride * np.arange(dy.shape[3]) + v
        dkernels[:, :, u, v] = np.einsum("nfij,ncij->fc", dy, padded[:, :, rows, columns])
        dpadded[:, :, rows, columns] += np.einsum("nfij,fc->ncij", dy, kernels[:, :, u, v])
    dx = dpadded[:, :, pad : pad + h, pad : pad + w]
    dbias = dy.sum(axis=(0, 2, 3))
    return dx, dkernels, dbias
