"""Attention and the Transformer block, gathered for setters from the problems that teach them."""

from arrays import Array
from reference.activations.solution import relu
from reference.cross_attention.solution import Weigh, attention
from reference.layernorm.solution import layer_norm
from reference.masked_self_attention.solution import causal_softmax
from reference.multi_head_attention.solution import multi_head
from reference.softmax_cross_entropy.solution import softmax
from reference.transformer_block.solution import add_norm, block, feed_forward

__all__ = [
    "Array",
    "Weigh",
    "add_norm",
    "attention",
    "block",
    "causal_softmax",
    "feed_forward",
    "layer_norm",
    "multi_head",
    "relu",
    "softmax",
]
