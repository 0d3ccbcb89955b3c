"""Who may see and do what. Pages and the API both ask here."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from mljudge.results import Verdict
from mljudge_tools.server.models import Contest, Feedback, Problem, Site, Submission, User


class Refusal(Exception):
    """A request that cannot be met, with a sentence for the user and an HTTP status."""

    def __init__(self, message: str, status: int = 400, retry_seconds: int | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_seconds = status, retry_seconds


class Access(NamedTuple):
    """One visitor's view of the site. `contest` is None in practice."""

    site: Site
    contest: Contest | None
    user: User | None

    @property
    def organiser(self) -> bool:
        return self.user is not None and self.user.is_staff

    def problems(self) -> QuerySet[Problem]:
        """The problems that are listed."""
        if self.contest is None:
            return Problem.objects.filter(in_practice=True)
        if self.organiser or (self.user and self.contest.started):
            return self.contest.problems.all()
        return Problem.objects.none()

    def problem(self, slug: str) -> Problem:
        """A problem that the visitor may read. A hidden one looks like one that does not exist."""
        problems = Problem.objects.all() if self.organiser else self.problems()
        if problem := problems.filter(slug=slug).first():
            return problem
        raise Http404

    def submission(self, number: int) -> Submission:
        """A submission that the visitor may read."""
        found = Submission.objects.filter(pk=number).select_related("problem", "contest").first()
        if found and self.user and (self.organiser or found.user_id == self.user.pk):
            return found
        raise Http404

    def history(self) -> QuerySet[Submission]:
        """The visitor's graded submissions: during a contest, only those made in it."""
        if self.user is None:
            return Submission.objects.none()
        own = Submission.objects.filter(user=self.user, kind=Submission.Kind.GRADED)
        return own.filter(contest=self.contest) if self.contest else own

    def closed_because(self) -> str | None:
        """Why the visitor cannot submit now, or None."""
        if self.contest and not self.organiser:
            if not self.contest.started:
                return "The contest has not started."
            if self.contest.over:
                return "The contest is over."
        return None

    def may_read_editorial(self, problem: Problem) -> bool:
        if self.organiser:
            return True
        if self.contest:
            return self.contest.over
        if self.site.editorials == Site.Editorials.SOLVED:
            return self.history().filter(problem=problem, verdict=Verdict.AC).exists()
        return self.site.editorials == Site.Editorials.ALWAYS

    def feedback(self, submission: Submission) -> Feedback:
        """How much of a submission's result its author sees."""
        return Feedback((submission.contest or self.site).feedback)

    def shows_score(self, submission: Submission) -> bool:
        """Under ICPC rules a partial score would say more than the verdict does."""
        contest = submission.contest
        return submission.kind == Submission.Kind.GRADED and (
            self.organiser
            or contest is None
            or (contest.scoring, contest.feedback) != (Contest.Scoring.ICPC, Feedback.VERDICT)
        )


def access_for(user: User | None) -> Access:
    """The site as a user sees it now."""
    contest = Contest.objects.filter(active=True).first()
    return Access(Site.objects.get(), contest, user)


def access_of(request: HttpRequest) -> Access:
    """The site as the user of a session sees it now."""
    return access_for(request.user if isinstance(request.user, User) else None)
