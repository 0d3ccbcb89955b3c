"""Doing once in the server what nearly every Python run does.

The first use of a method or of a NumPy operation fills caches. In a forked child each such write
copies a page, and would do so again for every test.
"""

import os
import sys


def rehearse() -> None:
    """Read, compute and print some numbers, leaving no trace but warm caches."""
    streams = sys.stdin, sys.stdout
    source, feed = os.pipe()
    os.write(feed, b"1 2.5\n3\n4\n")
    os.close(feed)
    with open(source) as sys.stdin, open(os.devnull, "w") as sys.stdout:
        words = input().split() + sys.stdin.readline().strip().split() + sys.stdin.read().split()
        numbers = list(map(float, words))
        if np := sys.modules.get("numpy"):
            for _ in range(8):  # After that many calls Python specialises a function's code.
                x = np.array(words, dtype=float).reshape(2, 2)
                x = np.exp(x - x.max(axis=1, keepdims=True)) @ x.T * x.sum() + x**2
                numbers += list((x / np.sqrt(x.var() + 1.0) - x.mean())[0])
        print(*[f"{number:.4f}" for number in numbers], " ".join(words), flush=True)
    sys.stdin, sys.stdout = streams
