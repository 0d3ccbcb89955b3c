"""The order in which a fault is looked for: by a cure, by a step forward, by the trace alone."""

from collections.abc import Sequence

from mljudge.diagnosis.locate.code import Code, Edit
from mljudge.diagnosis.locate.findings import (
    MOST_LINES,
    Finding,
    changed_lines,
    line_before,
    one_line_fix,
    suspects,
)
from mljudge.diagnosis.locate.lab import Lab
from mljudge.diagnosis.locate.probes import is_scored
from mljudge.diagnosis.locate.search import Judge, Search
from mljudge.diagnosis.locate.study import Study
from mljudge.diagnosis.locate.suspicion import Suspicion
from mljudge.diagnosis.locate.wording import evidence
from mljudge.packages.native.package import Package
from mljudge.results import Location, Test
from mljudge.submissions.submission import Submission

SECOND_SHARE = 0.25  # Of the budget, for a second fault.
FAR = 3.0
_VERDICTS = {
    "edit": "Proven: one small change {here} passes {tests}.",
    "two edits": "Proven: two small changes {here} pass {tests}.",
    "partial edit": "Likely: a small change {here} makes more values right, though not all.",
    "trace": "Likely: the fault is {here}. No small change was found that cures it.",
}


def find(
    package: Package, text: str, tests: Sequence[Test], lab: Lab, judge: Judge
) -> Finding | None:
    """Where a program goes wrong, as far as these tests show it."""
    search, code = Search(package, tests, lab, judge), Code(text.removesuffix("\n") + "\n")
    if not (study := search.study(code)):
        return None
    outcome = search.run(study)
    if outcome.cure:
        fix = one_line_fix(code, code.edited(outcome.cure))
        return Finding(tuple(changed_lines(code, outcome.cure)), "edit", study, fix)
    if forward := not is_scored(package) and search.forward(outcome):
        found = _second_fault(search, study, forward)
    else:
        found = Finding(tuple(suspects(study)), "trace", study)
    return found if found.lines else None


def _second_fault(search: Search, study: Study, forward: Edit) -> Finding:
    code, better = study.code, Code(study.code.edited(forward))
    lines, again = changed_lines(code, forward), search.study(better)
    if again and (cure := search.run(again, SECOND_SHARE).cure):
        more = [line_before(code, better, line) for line in changed_lines(better, cure)]
        both = list(dict.fromkeys([lines[0], more[0], *lines, *more]))[:MOST_LINES]
        return Finding(tuple(both), "two edits", study, one_line_fix(code, better.edited(cure)))
    # Far from where a telling trace points, an edit has more likely helped by chance.
    if study.is_telling and Suspicion(study).distances[code.statement_at(lines[0])] > FAR:
        return Finding(tuple(suspects(study)), "trace", study)
    return Finding(tuple(suspects(study, lines[0])), "partial edit", study)


def location_of(finding: Finding, submission: Submission, secret: bool) -> Location:
    """A finding in words, on the lines as their author sees them."""
    lines = sorted(finding.lines)
    verdict = _VERDICTS[finding.method].format(
        here="here" if lines[1:] else "on this line",
        tests="every test that is not secret" if secret else "every test",
    )
    if submission.source.extra and verdict.startswith("Likely"):
        verdict += " It may also be in a module of yours that is called from here."
    message = "\n".join(filter(None, [" ".join(evidence(finding.study, lines)), verdict]))
    code = tuple(finding.study.code.lines[line - 1] for line in lines)
    places = [submission.place(line) for line in lines]
    cells = tuple(place.cell for place in places if place.cell is not None)
    return Location(tuple(place.line for place in places), message, finding.fix, code, cells)
