"""DMOJ checker. It gives no feedback, because DMOJ would show that to the contestant."""

from collections.abc import Callable

from mljudge.values.checking import Checker
from mljudge.values.fields import Field
from mljudge.values.text import parse


def dmoj_check(inputs: list[Field], checker: Checker) -> Callable[..., bool]:
    """The function that DMOJ calls."""

    def accepts(
        process_output: bytes, judge_output: bytes, judge_input: bytes, **_: object
    ) -> bool:
        return checker.judge(
            lambda: parse(inputs, judge_input), judge_output, process_output
        ).accepted

    return accepts
