import torch


def solve(image: list[list[list[int]]], ops: list[int]) -> tuple[int, int, torch.Tensor]:
    pixels = torch.tensor(image)
    for op in ops:
        pixels = pixels.flip(-1 - op) if op < 2 else pixels.rot90(1 if op == 2 else 3, (-2, -1))
    return pixels.shape[-2], pixels.shape[-1], pixels
