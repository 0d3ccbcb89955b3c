"""Output validator. Usage: checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT"""

import os
import sys

from mljudge.values.checking import Checker
from mljudge.values.fields import Field
from mljudge.values.text import parse


def main(inputs: list[Field], checker: Checker) -> int:
    """42 accepts and 43 rejects. The reason quotes the answer, so only the jury is given it."""
    with open(sys.argv[1], "rb") as data, open(sys.argv[2], "rb") as answer:
        output = sys.stdin.buffer.read()
        judgement = checker.judge(lambda: parse(inputs, data.read()), answer.read(), output)
    if judgement.accepted:
        return 42
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w", encoding="utf-8") as message:
        print(judgement.message, file=message)
    return 43
