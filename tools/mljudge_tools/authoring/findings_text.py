"""A validation as text for a terminal."""

from click import style

from mljudge.results import Report, Verdict
from mljudge.views.terminal import strips
from mljudge.views.text import printable
from mljudge_tools.authoring.findings import Check, Validation

SHOWN_FAULTS = 12


def validation_text(validation: Validation, brief: bool = False) -> str:
    """Each check, then which tests catch which mistake. If `brief`, only what is not fine."""
    name = printable(validation.name)
    words, colour = "is sound", "green"
    if not validation.works:
        words, colour = "is not sound", "red"
    elif not validation.sound:
        words, colour = "works, but evidence is missing", "yellow"
    verdict = style(f"{name} {words}", fg=colour, bold=True)
    if brief:
        checks = [
            check for check in validation.checks if check.faults or check.gaps or check.skipped
        ]
        return "\n".join([verdict, *map(_check, checks)])
    parts = ["\n".join(map(_check, validation.checks)), _table(validation.catches), verdict]
    return "\n\n".join(filter(None, parts))


def _check(check: Check) -> str:
    word, colour = ("skip", "yellow") if check.skipped else ("ok", "green")
    lines = [check.note]
    if found := check.faults or check.gaps:
        word, colour = ("FAIL", "red") if check.faults else ("todo", "yellow")
        lines = list(found[:SHOWN_FAULTS])
        if len(found) > SHOWN_FAULTS:
            lines.append(f"and {len(found) - SHOWN_FAULTS} more")
    text = printable("\n".join(lines)).replace("\n", "\n" + " " * 23)
    return f"{style(word.ljust(5), fg=colour)} {check.name:16} {text}"


def _table(catches: dict[str, Report]) -> str:
    if not catches:
        return ""
    width = max(map(len, catches))
    rows = ["Which tests catch which (a mark for each test, a gap between groups; a dot passes):"]
    for name, report in catches.items():
        strip = " ".join("".join(marks) for marks in strips(report).values())
        caught = sum(result.verdict != Verdict.AC for result in report.tests)
        rows.append(f"{printable(name):{width}} {caught:3}  {strip}")
    return "\n".join(rows)
