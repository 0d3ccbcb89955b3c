"""What the class gets wrong, problem by problem."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from mljudge.results import Verdict
from mljudge_tools.server.accounts.roles import staff_only
from mljudge_tools.server.judging import reports
from mljudge_tools.server.models import Problem, Round, Submission
from mljudge_tools.server.rounds.access import access_of
from mljudge_tools.server.rounds.frame import page
from mljudge_tools.server.rounds.marks import marked_entries
from mljudge_tools.server.rounds.scoreboard import people


class Mistake(NamedTuple):
    """`name` is a diagnosis's id, or empty for the failures with a `verdict` that have none.

    `latest` is each student's last submission with it. The `stuck` have not solved the problem.
    """

    name: str
    verdict: str
    latest: dict[int, int]
    stuck: set[int]
    example: int

    @property
    def message(self) -> str:
        if not self.name:
            return f"{Verdict(self.verdict).meaning}, with no named mistake."
        stored = Submission.objects.values_list("report", flat=True).get(pk=self.example)
        diagnosis = stored and reports.unpack(stored).diagnosis
        return diagnosis.message if diagnosis else self.name


@dataclass
class Tally:
    """The class on one problem."""

    tried: set[int] = field(default_factory=set)
    solved: set[int] = field(default_factory=set)
    failures: dict[tuple[str, str], dict[int, int]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    examples: dict[str, int] = field(default_factory=dict)  # If possible, with no other mistake.

    @property
    def stuck(self) -> int:
        return len(self.tried - self.solved)

    @property
    def mistakes(self) -> list[Mistake]:
        """The named ones first, and of those the commonest."""
        found = [
            Mistake(*key, latest, latest.keys() - self.solved, self.examples[key[0]])
            for key, latest in self.failures.items()
        ]
        return sorted(
            found, key=lambda one: (not one.name, -len(one.latest), one.name, one.verdict)
        )


def tallies(round: Round, problem: Problem | None = None) -> dict[int, Tally]:
    """By problem. A student counts once, however often they make a mistake."""
    judged = Submission.objects.filter(round=round, counts=True).exclude(
        verdict__in=["", Verdict.JE]
    )
    if problem:
        judged = judged.filter(problem=problem)
    found: dict[int, Tally] = defaultdict(Tally)
    rows = judged.order_by("timestamp").values_list("id", "problem", "user", "verdict", "diagnosis")
    for number, problem_id, user, verdict, diagnosis in rows.iterator():
        tally = found[problem_id]
        tally.tried.add(user)
        if verdict == Verdict.AC:
            tally.solved.add(user)
        else:
            # Mistakes that were made together are joined by plus signs.
            for name in diagnosis.split("+"):
                tally.failures[name, "" if name else verdict][user] = number
                if name == diagnosis or name not in tally.examples:
                    tally.examples[name] = number
    return found


@require_safe
@staff_only
def overview(request: HttpRequest, round: str) -> HttpResponse:
    shown = access_of(request).round(round)
    found = tallies(shown)
    entries = marked_entries(shown, found if shown.is_main else ())
    rows = [(entry, found[entry.problem.pk]) for entry in entries if entry.problem.pk in found]
    return page(request, "course/mistakes", shown, rows=rows)


@require_safe
@staff_only
def of_problem(request: HttpRequest, round: str, slug: str) -> HttpResponse:
    shown, problem = access_of(request).round(round), get_object_or_404(Problem, slug=slug)
    tally, everyone = tallies(shown, problem)[problem.pk], people()
    rows = []
    for mistake in tally.mistakes:
        links = [
            (one, mistake.latest[one.pk], one.pk in mistake.stuck)
            for one in everyone
            if one.pk in mistake.latest
        ]
        rows.append((mistake, sorted(links, key=lambda link: not link[2])))
    return page(request, "course/mistakes_of", shown, problem=problem, tally=tally, rows=rows)
