"""Who may see and do what. Pages and the API both ask here."""

from datetime import datetime
from functools import cached_property

from django.db.models import Max, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone

from mljudge.results import Verdict, tidy
from mljudge_tools.server.models import (
    Extension,
    Feedback,
    Problem,
    Round,
    RoundProblem,
    Site,
    Submission,
    User,
)
from mljudge_tools.server.refusal import Refusal


class Access:
    """One visitor's view of the site, for one request. Nothing is read until it is needed."""

    def __init__(self, user: User | None) -> None:
        self.user = user
        self.staff = user is not None and user.is_staff
        self.organiser = user is not None and user.is_organiser

    @cached_property
    def site(self) -> Site:
        return Site.objects.get()

    @cached_property
    def _all(self) -> list[Round]:
        rounds = Round.objects.annotate(extended_to=Max("extensions__end"))
        return list(rounds.order_by(*Round._meta.ordering or ()))

    @cached_property
    def _extensions(self) -> dict[int, Extension]:
        own = Extension.objects.filter(user=self.user) if self.user else ()
        return {extension.round_id: extension for extension in own}

    @cached_property
    def _attended(self) -> set[int]:
        own = Submission.objects.filter(user=self.user, counts=True)
        return set(own.order_by().values_list("round", flat=True).distinct())

    def _belongs(self, round: Round) -> bool:
        """Someone who moves to another section keeps the rounds that they took part in."""
        if self.user is None:
            return round.visible and not round.sections
        return round.visible and (round.is_for(self.user.section) or round.pk in self._attended)

    @cached_property
    def _binding(self) -> list[Round]:
        """The running rounds whose rules bind the visitor. Logging out escapes none of them."""
        running = [] if self.staff else [one for one in self._all if one.visible and one.running]
        return [one for one in running if self.user is None or self._belongs(one)]

    @cached_property
    def _binding_problems(self) -> set[tuple[int, int]]:
        return set(
            RoundProblem.objects.filter(round__in=self._binding).values_list("round", "problem")
        )

    def _holding(self, problem_id: int) -> list[Round]:
        return [one for one in self._binding if (one.pk, problem_id) in self._binding_problems]

    @cached_property
    def confined_to(self) -> list[Round]:
        """The rounds that now hide all else from the visitor."""
        return [one for one in self._binding if one.exclusive and self.is_open(one)]

    @cached_property
    def rounds(self) -> list[Round]:
        """The rounds that the visitor may know of, the earliest first."""
        return [one for one in self.confined_to or self._all if self.staff or self._belongs(one)]

    @property
    def practice(self) -> Round | None:
        return next((one for one in self.rounds if one.is_main), None)

    def round(self, slug: str) -> Round:
        """A round that the visitor may know of. A hidden one looks like one that does not exist."""
        if found := next((one for one in self.rounds if one.slug == slug), None):
            return found
        raise self._missing()

    def _missing(self) -> Exception:
        if self.user and self.confined_to:
            return Refusal(f"{self.confined_to[0]} hides everything else while it runs.", 404)
        return Http404()

    def deadlines(self, round: Round) -> tuple[datetime | None, datetime | None]:
        """The visitor's own due and closing times."""
        return round.deadlines(self._extensions.get(round.pk) if round.end else None)

    def is_open(self, round: Round) -> bool:
        end = self.deadlines(round)[1]
        return round.started and (end is None or timezone.now() < end)

    def may_enter(self, round: Round) -> bool:
        """Whether the visitor may see which problems a round has."""
        return self.staff or (round.started and (self.user is not None or round.end is None))

    def problem(self, round: Round, slug: str) -> Problem:
        """A problem that the visitor may read. Staff try hidden ones in practice."""
        problems = Problem.objects.all() if self.staff and round.is_main else round.problems()
        if self.may_enter(round) and (problem := problems.filter(slug=slug).first()):
            return problem
        raise Http404

    def rounds_with(self, slug: str) -> list[Round]:
        """Where the visitor would work on a problem if they named no round.

        That is the rounds with a deadline that are open, or else practice, or else the latest
        round that had it.
        """
        listing = set(
            RoundProblem.objects.filter(problem__slug=slug).values_list("round", flat=True)
        )
        mine = [one for one in self.rounds if one.pk in listing and self.may_enter(one)]
        if open_now := [one for one in mine if one.end and one.visible and self.is_open(one)]:
            return open_now
        practice = self.practice
        if practice and (self.staff or practice.problems().filter(slug=slug).exists()):
            return [practice]
        return mine[-1:]

    def find(self, round: str | None, slug: str) -> tuple[Round, Problem]:
        """The round and the problem that an address names."""
        for found in [self.round(round)] if round else self.rounds_with(slug):
            return found, self.problem(found, slug)
        raise self._missing()

    def moved_to(self, round: Round, problem: Problem) -> Round | None:
        """The open round that takes a problem out of practice, where tries would cost nothing."""
        holding = self._holding(problem.pk) if self.user and round.end is None else []
        return next(filter(self.is_open, holding), None)

    def closed_because(self, round: Round) -> str | None:
        """Why the visitor cannot submit to a round now, or None."""
        if self.staff or self.is_open(round):
            return None
        return f"The {round.kind} {'is over' if round.started else 'has not started'}."

    def check_open(self, round: Round, problem: Problem) -> None:
        """Raise Refusal unless the visitor may submit now."""
        if reason := self.closed_because(round):
            raise Refusal(reason, 403)
        if other := self.moved_to(round, problem):
            raise Refusal(f"This problem is now part of {other}. Open it there to submit.", 403)

    def submission(self, number: int) -> Submission:
        """A submission that the visitor may read."""
        readable = Submission.objects.all() if self.staff else self._own()
        if found := readable.filter(pk=number).select_related("problem", "round").first():
            return found
        raise self._missing()

    def _own(self) -> QuerySet[Submission]:
        if self.user is None:
            return Submission.objects.none()
        own = Submission.objects.filter(user=self.user)
        return own.filter(round__in=self.confined_to) if self.confined_to else own

    def history(self) -> QuerySet[Submission]:
        """The visitor's graded submissions."""
        return self._own().filter(kind=Submission.Kind.GRADED)

    def may_see_scoreboard(self, round: Round) -> bool:
        return self.staff or round.scoreboard

    def feedback(self, round: Round, problem_id: int) -> Feedback:
        """How much the visitor is told: no more than any running round with the problem allows."""
        if self.staff:
            return Feedback.LINE
        levels = [Feedback(one.feedback) for one in (round, *self._holding(problem_id))]
        return min(levels, key=lambda feedback: feedback.level)

    def may_read_editorial(self, round: Round, problem: Problem) -> bool:
        def allows(one: Round) -> bool:
            if one.editorials == Round.Editorials.SOLVED:
                solved = self.history().filter(problem=problem, verdict=Verdict.AC)
                return solved.filter(round=one).exists() if one.end else solved.exists()
            if one.editorials == Round.Editorials.ENDED:
                return one.over
            return one.editorials == Round.Editorials.ALWAYS

        return self.staff or all(map(allows, (round, *self._holding(problem.pk))))

    def may_ask_reference(self, round: Round, problem: Problem) -> bool:
        """Whether the reference answers the visitor's own input."""
        return all(
            one.kind == Round.Kind.PRACTICE
            or (
                one.kind == Round.Kind.HOMEWORK
                and Feedback(one.feedback).includes(Feedback.DIAGNOSIS)
            )
            for one in (round, *self._holding(problem.pk))
        )

    @cached_property
    def _weights(self) -> dict[tuple[int, int], float]:
        items = RoundProblem.objects.exclude(round__scoring=Round.Scoring.ICPC)
        rows = items.values_list("round", "problem", "weight")
        return {(round, problem): weight for round, problem, weight in rows}

    def scale(self, submission: Submission) -> float:
        """What each of the problem's own points is worth in the submission's round."""
        if submission.round.is_main or not submission.max_score:
            return 1
        place = submission.round_id, submission.problem_id
        return self._weights.get(place, submission.max_score) / submission.max_score

    def score(self, submission: Submission) -> float | None:
        """In the round's points, before any late penalty. None if the visitor is not told."""
        shown = not submission.pending and self._shows_score(submission)
        return tidy(submission.score * self.scale(submission)) if shown else None

    def _shows_score(self, submission: Submission) -> bool:
        """Under ICPC rules a partial score would say more than the verdict does."""
        rounds = submission.round, *self._holding(submission.problem_id)
        withheld = any(one.icpc and one.feedback == Feedback.VERDICT for one in rounds)
        return submission.kind == Submission.Kind.GRADED and (self.staff or not withheld)


def access_of(request: HttpRequest) -> Access:
    """The site as the user of a session sees it now."""
    if "access" not in vars(request):
        vars(request)["access"] = Access(request.user if isinstance(request.user, User) else None)
    access: Access = vars(request)["access"]
    return access


def frame(request: HttpRequest) -> dict[str, object]:
    """What every template is given."""
    access = access_of(request)
    return {"access": access, "site": access.site}
