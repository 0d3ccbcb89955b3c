"""Who is judged next, and what becomes of a job that goes wrong."""

import time

import pytest

from mljudge.errors import UserError
from mljudge_tools.server import config
from mljudge_tools.server.judging import jobs, queueing, runs
from mljudge_tools.server.judging.jobs import Job, Work
from mljudge_tools.server.judging.turns import MachineTurns
from mljudge_tools.server.judging.verdicts import MAX_ATTEMPTS
from mljudge_tools.server.models import Problem, Submission
from server.programs import RIGHT, SUM, sum_package


def send(visitor, count=1):
    return [visitor.send(RIGHT).json()["id"] for _ in range(count)]


def due():
    return [(job.work, job.number) for job in jobs.verdicts() + jobs.chores()]


def test_chores_wait_until_every_user_with_a_new_submission_is_served(site):
    early, late = site.user("early"), site.user("late")
    rejudged, located = send(early, 2)
    Submission.objects.update(pending=False, locating=True)
    jobs.rejudge(Submission.objects.filter(pk=rejudged))
    adam = Problem.objects.get(slug="adam")
    jobs.draw_ahead([adam])
    verdicts = [(Work.JUDGE, number) for number in send(late, 2)]
    assert due() == verdicts

    Submission.objects.filter(pk=verdicts[0][1]).update(attempts=1)
    assert due() == [
        *verdicts,
        (Work.JUDGE, rejudged),
        (Work.DRAW, adam.pk),
        (Work.LOCATE, located),
    ]
    assert jobs.verdicts_wait(late.user.pk) and not jobs.verdicts_wait(early.user.pk)


def test_a_damaged_queue_is_named(tmp_path, monkeypatch):
    (tmp_path / config.QUEUE_FILE).write_text("not a database, and long enough to tell")
    monkeypatch.setattr(config, "current", lambda: config.Config(str(tmp_path)))
    with pytest.raises(UserError, match=r"queue\.sqlite3: file is not a database"):
        queueing.create()


def test_the_faulty_line_follows_the_verdict_in_turns_that_are_shown(site, monkeypatch):
    learner = site.user()
    result = site.judged(learner, RIGHT.replace("(value - mean) **", "(value + mean) **"))
    assert (result["verdict"], result["locating"], result["location"]) == ("WA", True, None)
    secrecies, taking = [], MachineTurns.taking
    noting = lambda turns, secret: secrecies.append(secret) or taking(turns, secret)  # noqa: E731
    monkeypatch.setattr(MachineTurns, "taking", noting)
    site.work(locate=True)
    later = learner.api(f"submissions/{result['id']}").json()
    assert (later["locating"], later["location"]["lines"]) == (False, [3])
    assert later["tests"] == result["tests"] and set(secrecies) == {False}

    site.set_practice(feedback="diagnosis")
    assert learner.api(f"submissions/{result['id']}").json()["location"] is None
    site.judged(learner, "print(0)")
    assert not Submission.objects.filter(locating=True).exists()


def test_a_repeated_or_outdated_job_changes_nothing(site, monkeypatch):
    number = site.judged(site.user(), "print(")["id"]
    Submission.objects.update(source=RIGHT)
    site.judge.do(Job(Work.JUDGE, number))
    assert Submission.objects.get().verdict == "CE"

    def overtaken(*arguments, report_on=runs.report_on):
        jobs.rejudge(Submission.objects.all())
        return report_on(*arguments)

    monkeypatch.setattr(runs, "report_on", overtaken)
    jobs.rejudge(Submission.objects.all())
    for rejudges in 0, 1:
        site.judge.do(Job(Work.JUDGE, number, rejudges))
    assert Submission.objects.values_list("verdict", "pending", "rejudges").get() == ("CE", True, 2)


@pytest.mark.parametrize("recovers", [True, False])
def test_a_failure_of_the_machine_is_a_judge_error_that_is_tried_again(
    site, tmp_path, monkeypatch, recovers
):
    site.tasks.task(site.add_problem(sum_package(tmp_path)).pk)
    with monkeypatch.context() as broken:
        broken.setenv("TMPDIR", "/proc")  # No folder can be made there.
        assert site.judged(site.user(), SUM, problem="sum")["verdict"] == "JE"
        assert Submission.objects.get().retry_at > time.time() - 60
        while not recovers and Submission.objects.exclude(retry_at=None).update(retry_at=0):
            site.work()
    Submission.objects.exclude(retry_at=None).update(retry_at=0)
    site.work()
    outcome = ("AC", 3, None) if recovers else ("JE", MAX_ATTEMPTS, None)
    assert Submission.objects.values_list("verdict", "attempts", "retry_at").get() == outcome
