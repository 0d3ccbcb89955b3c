"""What validating a package found."""

from typing import NamedTuple

from mljudge.results import Report


class Check(NamedTuple):
    """One claim about a package. It holds if `faults` is empty; `note` says what was tried."""

    name: str
    note: str
    faults: list[str]
    skipped: bool = False


class Validation(NamedTuple):
    """All the checks, and the report on each wrong solution by its name."""

    name: str
    checks: list[Check]
    catches: dict[str, Report]

    @property
    def sound(self) -> bool:
        return not any(check.faults for check in self.checks)
