"""What validating a package found."""

from collections.abc import Sequence
from typing import NamedTuple

from mljudge.results import Report


class Check(NamedTuple):
    """One claim about a package. `note` says what was tried.

    `faults` are what is broken. `gaps` are what further evidence is missing.
    """

    name: str
    note: str
    faults: list[str]
    skipped: bool = False
    gaps: Sequence[str] = ()


class Validation(NamedTuple):
    """All the checks, and the report on each wrong solution by its name."""

    name: str
    checks: list[Check]
    catches: dict[str, Report]

    @property
    def works(self) -> bool:
        """Whether nothing is broken."""
        return not any(check.faults for check in self.checks)

    @property
    def sound(self) -> bool:
        """Whether it works, and no evidence is missing."""
        return self.works and not any(check.gaps for check in self.checks)
