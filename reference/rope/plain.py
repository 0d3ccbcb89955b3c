import math

from plain_layers import Matrix


def rope(tokens: Matrix, base: float, offset: int) -> Matrix:
    rotated = []
    for position, row in enumerate(tokens, offset):
        turned = []
        for at in range(0, len(row), 2):
            angle = position / base ** (at / len(row))
            pair = complex(row[at], row[at + 1]) * complex(math.cos(angle), math.sin(angle))
            turned += [pair.real, pair.imag]
        rotated.append(turned)
    return rotated


def solve(offset: int, base: float, x: list[list[Matrix]]) -> list[list[Matrix]]:
    return [[rope(head, base, offset) for head in sequence] for sequence in x]
