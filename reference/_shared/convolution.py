"""Sliding windows over images, gathered for setters from the problems that teach them."""

from arrays import Array
from reference.conv2d.solution import convolve, padded, windows
from reference.max_pool.solution import max_pool

__all__ = ["Array", "convolve", "max_pool", "padded", "windows"]
