"""Rotary positions and the attention layer that uses them, in PyTorch, for the oracles."""

import torch

from torch_training import Tensor


def torch_rope(x: Tensor, base: float, offset: int = 0) -> Tensor:
    """Multiply each pair of (batch, heads, n, d) by a complex number of length 1."""
    n, d = x.shape[-2:]
    frequencies = torch.logspace(0, -1, d // 2 + 1, base, dtype=torch.float64)[:-1]
    angles = torch.arange(offset, offset + n)[:, None] * frequencies
    pairs = torch.view_as_complex(x.unflatten(-1, (-1, 2)).contiguous())
    return torch.view_as_real(pairs * torch.exp(1j * angles)).flatten(-2)


def torch_heads(x: Tensor, weights: Tensor, head_dim: int) -> list[Tensor]:
    """The projection of tokens (batch, n, d) by each matrix, as (batch, heads, n, head_dim)."""
    return [(x @ w).unflatten(-1, (-1, head_dim)).transpose(1, 2) for w in weights]


def torch_attention(q: Tensor, k: Tensor, v: Tensor, causal: bool = True) -> Tensor:
    """Attention with shared keys, and its heads side by side."""
    attend = torch.nn.functional.scaled_dot_product_attention
    return attend(q, k, v, is_causal=causal, enable_gqa=True).transpose(1, 2).flatten(2)
