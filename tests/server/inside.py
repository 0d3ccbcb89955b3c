"""Drive the site that runs inside the test process."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from mljudge_tools.server.accounts.pages import issue_token
from mljudge_tools.server.judging.verdicts import judge_submission
from mljudge_tools.server.models import Contest, Problem, Site, Submission, User

PASSWORD = "correct horse"


class Visitor(Client):
    def __init__(self, **options):
        super().__init__(SERVER_NAME="localhost", **options)

    def text(self, path):
        response = self.get(path)
        assert response.status_code == 200, response.content
        return response.content.decode()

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
    def __init__(self, tasks):
        self.tasks = tasks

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
        return self.user("organiser", is_staff=True)

    def set(self, **settings):
        Site.objects.update(**settings)

    def contest(self, start=-60, end=60, slugs=("layernorm",), **fields):
        """A contest whose start and end are given in minutes from now."""
        now = timezone.now()
        start, end = (now + timedelta(minutes=minutes) for minutes in (start, end))
        contest = Contest.objects.create(title="Final", start=start, end=end, **fields)
        contest.problems.set(Problem.objects.filter(slug__in=slugs))
        return contest

    def work(self):
        """Do what workers would."""
        while waiting := list(Submission.objects.filter(pending=True).values_list("id", "round")):
            judge_submission(self.tasks, *waiting[0])

    def judged(self, visitor, source, **fields):
        response = visitor.send(source, **fields)
        assert response.status_code == 201, response.content
        self.work()
        return visitor.api(f"submissions/{response.json()['id']}").json()
