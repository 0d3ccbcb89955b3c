"""DMOJ checker. It gives no feedback, because DMOJ would show that to the contestant."""

from collections.abc import Callable

from mljudge.values.rules import Rounded, Tolerance, compare


def checker(rule: Rounded | Tolerance) -> Callable[..., bool]:
    """The function that DMOJ calls."""

    def accepts(process_output: bytes, judge_output: bytes, **_: object) -> bool:
        return compare(process_output, judge_output, rule) is None

    return accepts
