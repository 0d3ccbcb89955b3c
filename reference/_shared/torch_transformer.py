"""PyTorch's attention and Transformer modules in float64, loaded with an input's weights."""

from typing import Any

import torch


def double(values: Any) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.float64)


def later_tokens(n: int) -> torch.Tensor:
    return torch.nn.Transformer.generate_square_subsequent_mask(n, dtype=torch.float64)


def attention_state(attn: Any, prefix: str = "") -> dict[str, torch.Tensor]:
    """PyTorch stores each matrix transposed, and the first three as one."""
    matrices = double(attn).mT
    d = matrices.shape[-1]
    return {
        f"{prefix}in_proj_weight": matrices[:3].flatten(0, 1),
        f"{prefix}in_proj_bias": torch.zeros(3 * d),
        f"{prefix}out_proj.weight": matrices[3],
        f"{prefix}out_proj.bias": torch.zeros(d),
    }


def torch_block(weights: tuple[Any, ...], heads: int, cross: tuple[Any, ...] = ()) -> Any:
    """An encoder layer, or a decoder layer if given cross-attention's weights, gain and bias."""
    attn, w1, b1, w2, b2, gain, bias = weights
    state = attention_state(attn, "self_attn.")
    norms = list(zip(gain, bias))
    if cross:
        state |= attention_state(cross[0], "multihead_attn.")
        norms.insert(1, cross[1:])
    for number, (w, b) in enumerate([(w1, b1), (w2, b2)], 1):
        state |= {f"linear{number}.weight": double(w).T, f"linear{number}.bias": double(b)}
    for number, (g, b) in enumerate(norms, 1):
        state |= {f"norm{number}.weight": double(g), f"norm{number}.bias": double(b)}
    kind = torch.nn.TransformerDecoderLayer if cross else torch.nn.TransformerEncoderLayer
    layer = kind(len(b2), heads, len(b1), dropout=0.0, dtype=torch.float64)
    layer.load_state_dict(state)
    return layer
