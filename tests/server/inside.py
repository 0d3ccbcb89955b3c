"""Drive the site that runs inside the test process."""

import csv
import io
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from mljudge_tools.server.accounts.pages import issue_token
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Bundle, Problem, Round, Site, Submission, User
from mljudge_tools.server.problems import importing, storing

PASSWORD = "correct horse"


def minutes(count):
    """The time so many minutes from now."""
    return timezone.now() + timedelta(minutes=count)


class Visitor(Client):
    def __init__(self, **options):
        super().__init__(SERVER_NAME="localhost", **options)

    def text(self, path):
        response = self.get(path)
        assert response.status_code == 200, response.content
        return response.content.decode()

    def table(self, path):
        """The rows of a CSV download."""
        return list(csv.DictReader(io.StringIO(self.text(path).removeprefix("\ufeff"))))

    def api(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        if body is None:
            return self.get(f"/api/{path}", headers=headers)
        return self.post(f"/api/{path}", body, "application/json", headers=headers)

    def send(self, source, problem="layernorm", **fields):
        body = {"problem": problem, "source": source, "language": "python", **fields}
        return self.api("submissions", body)

    def everything_about(self, number):
        """Every answer that the site gives about a submission."""
        path = f"/submissions/{number}/"
        fragment = self.get(path, headers={"Accept": "application/json"}).json()["html"]
        return self.text(path) + fragment + self.api(f"submissions/{number}").content.decode()


class Inside:
    def __init__(self, judge):
        self.judge, self.tasks = judge, judge.tasks

    def anonymous(self, **options):
        return Visitor(**options)

    def user(self, username="learner", **fields):
        visitor = Visitor()
        visitor.user = User(username=username, **fields)
        visitor.user.set_password(PASSWORD)
        visitor.user.save()
        visitor.token = issue_token(visitor.user)
        visitor.force_login(visitor.user)
        return visitor

    def organiser(self):
        return self.user("organiser", role="organiser")

    def assistant(self):
        return self.user("assistant", role="assistant")

    def set(self, **settings):
        Site.objects.update(**settings)

    def set_practice(self, **rules):
        Round.objects.filter(slug=Round.PRACTICE).update(**rules)

    def round(self, kind, start=-60, end=60, due=None, slugs=("layernorm",), **fields):
        """A round whose times are given in minutes from now. `slugs` may map to weights."""
        times = {"start": start, "due": end if due is None else due, "end": end}
        if kind != "homework":
            del times["due"]
        fields = {"title": kind.capitalize(), "slug": kind, **fields}
        round = Round.new(kind, **{name: minutes(at) for name, at in times.items()}, **fields)
        round.save()
        weights = slugs if isinstance(slugs, dict) else dict.fromkeys(slugs)
        round.set_problems({Problem.objects.get(slug=slug): one for slug, one in weights.items()})
        return round

    def contest(self, **fields):
        return self.round("contest", **fields)

    def record(self, round, *results):
        """Store (username, minutes after the start, slug, verdict, score) rows."""
        for username, minute, slug, verdict, score in results:
            Submission.objects.create(
                user=User.objects.get_or_create(username=username)[0],
                problem=Problem.objects.get(slug=slug),
                round=round,
                timestamp=(round.start.timestamp() if round.start else 0) + 60 * minute,
                language="python",
                pending=not verdict,
                verdict=verdict,
                score=score,
            )

    def add_problem(self, path):
        """Store a package, open for practice."""
        (copy,) = importing.load(str(path)).copies
        copy.problem.in_practice = True
        storing.save(copy)
        return copy.problem

    def work(self, locate=False):
        """Do what a worker would, but draw no tests ahead."""
        Bundle.objects.update(wanted=False)
        works = [jobs.Work.JUDGE] + [jobs.Work.LOCATE] * locate
        while due := [job for job in jobs.verdicts() + jobs.chores() if job.work in works]:
            self.judge.do(due[0])

    def judged(self, visitor, source, **fields):
        response = visitor.send(source, **fields)
        assert response.status_code == 201, response.content
        self.work()
        return visitor.api(f"submissions/{response.json()['id']}").json()
