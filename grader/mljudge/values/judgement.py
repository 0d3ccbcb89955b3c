"""What a check says of one output."""

from typing import NamedTuple


class Judgement(NamedTuple):
    """`score` is the share of the test's worth that the output earns, from 0 to 1.

    `message` says what is wrong, and may quote the test's data.
    """

    score: float
    message: str = ""

    @property
    def accepted(self) -> bool:
        return self.score >= 1


RIGHT = Judgement(1)
