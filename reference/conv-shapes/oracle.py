import torch


def solve(
    c: int, h: int, w: int, filters: list[int], kernel: list[int], stride: list[int], pad: list[int]
) -> tuple[list[list[int]], int]:
    # An empty batch has a shape but needs no arithmetic, and meta weights need no memory.
    x, summary = torch.empty(0, c, h, w), []
    for f, k, s, p in zip(filters, kernel, stride, pad):
        x, parameters = torch.nn.functional.pad(x, [p] * 4), 0
        if f:
            layer = torch.nn.Conv2d(x.shape[1], f, k, device="meta")
            parameters = sum(tensor.numel() for tensor in layer.parameters())
            x = torch.conv2d(x, torch.empty(layer.weight.shape), stride=s)
        else:
            x = torch.max_pool2d(x, k, s)
        summary.append([*x.shape[1:], parameters])
    return summary, sum(row[3] for row in summary)
