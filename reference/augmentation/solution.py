import numpy as np

from arrays import Array


def solve(image: Array, ops: Array) -> tuple[int, int, Array]:
    """The height, width and pixels of an image (c, h, w) after the operations (k)."""
    for op in ops:
        if op == 0:
            image = np.flip(image, axis=2)
        elif op == 1:
            image = np.flip(image, axis=1)
        else:
            image = np.rot90(image, 1 if op == 2 else -1, axes=(1, 2))
    channels, height, width = image.shape
    return height, width, image.reshape(channels, height * width)
