"""Output validator. Usage: checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT"""

import os
import sys

from mljudge.values.rules import Rounded, Tolerance, compare


def main(rule: Rounded | Tolerance) -> int:
    """42 accepts and 43 rejects. The reason quotes the answer, so only the jury is given it."""
    with open(sys.argv[2], "rb") as answer:
        mismatch = compare(sys.stdin.buffer.read(), answer.read(), rule)
    if mismatch is None:
        return 42
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
        print(mismatch, file=message)
    return 43
