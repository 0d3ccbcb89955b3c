"""Attention and the Transformer block on lists. A matrix has one row for each token."""

import math
from typing import Any

from plain_layers import Matrix, Vector, add, dot, matmul, matvec, relu, softmax, transpose

EPSILON = 1e-5


def attention(q: Matrix, k: Matrix, v: Matrix, causal: bool = False) -> Matrix:
    columns = transpose(v)
    result = []
    for i, query in enumerate(q):
        scores = [dot(query, key) / math.sqrt(len(key)) for key in k]
        if causal:
            scores = [score if j <= i else -math.inf for j, score in enumerate(scores)]
        result.append(matvec(columns, softmax(scores)))
    return result


def multi_head(x: Matrix, memory: Matrix, attn: list[Matrix], heads: int, causal: bool) -> Matrix:
    wq, wk, wv, wo = attn
    projected = matmul(x, wq), matmul(memory, wk), matmul(memory, wv)
    width = len(wq) // heads
    joined: Matrix = [[] for _ in x]
    for head in range(heads):
        share = slice(head * width, (head + 1) * width)
        q, k, v = ([row[share] for row in whole] for whole in projected)
        for row, part in zip(joined, attention(q, k, v, causal)):
            row.extend(part)
    return matmul(joined, wo)


def linear(x: Matrix, weights: Matrix, bias: Vector) -> Matrix:
    return [add(row, bias) for row in matmul(x, weights)]


def feed_forward(x: Matrix, w1: Matrix, b1: Vector, w2: Matrix, b2: Vector) -> Matrix:
    return linear([relu(row) for row in linear(x, w1, b1)], w2, b2)


def add_norm(x: Matrix, update: Matrix, gain: Vector, bias: Vector) -> Matrix:
    result = []
    for row in map(add, x, update):
        mean = math.fsum(row) / len(row)
        variance = math.fsum((value - mean) ** 2 for value in row) / len(row)
        root = math.sqrt(variance + EPSILON)
        result.append([(value - mean) / root * g + b for value, g, b in zip(row, gain, bias)])
    return result


def block(x: Matrix, weights: tuple[Any, ...], heads: int, causal: bool) -> Matrix:
    attn, w1, b1, w2, b2, gain, bias = weights
    x = add_norm(x, multi_head(x, x, attn, heads, causal), gain[0], bias[0])
    return add_norm(x, feed_forward(x, w1, b1, w2, b2), gain[1], bias[1])
