"""When a program may run. Two runs at one time can signal to each other, whatever confines them."""

from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """Never makes a program wait. A site's own keeps runs on secret tests apart from all others.

    Compiling needs no turn, since a compiler runs none of the program's code.
    """

    @contextmanager
    def taking(self, secret: bool) -> Iterator[None]:
        """Wait until runs of this kind may go. None of them may outlive the block."""
        yield

    def wanted(self) -> bool:
        """Whether to end the block after the run in hand, and take a new turn for the rest."""
        return False


AT_ONCE = Turns()


class AllShown(Turns):
    """Turns for tests of which none is secret, whatever their groups are called."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns

    @contextmanager
    def taking(self, secret: bool) -> Iterator[None]:
        with self._turns.taking(False):
            yield

    def wanted(self) -> bool:
        return self._turns.wanted()
