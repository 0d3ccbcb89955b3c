"""Who is judged next, and what becomes of a job that goes wrong."""

import time

import pytest
from django.db.models import F

from mljudge_tools.server.judging import jobs, runs
from mljudge_tools.server.judging.jobs import Job, Work
from mljudge_tools.server.judging.turns import MachineTurns
from mljudge_tools.server.judging.verdicts import MAX_ATTEMPTS
from mljudge_tools.server.models import Problem, Submission, Worker
from server.programs import RIGHT, SUM, sum_package


def send(visitor, count=1):
    return [visitor.send(RIGHT).json()["id"] for _ in range(count)]


def taken_by(*names):
    for name in names:
        jobs.beat(name)
    return [job and job.number for job in map(jobs.take, names)]


def test_one_user_never_holds_every_worker(site):
    hog = send(site.user("hog"), 3)
    assert taken_by("a", "b", "c") == [hog[0], hog[1], None]
    assert taken_by("c") == [None]
    assert send(site.user("other")) == taken_by("c")


def test_a_lone_worker_takes_users_in_turn_and_rejudges_last(site):
    old = site.judged(site.user("early"), "print(")["id"]
    jobs.rejudge(Submission.objects.all())
    hog, other = send(site.user("hog"), 2), send(site.user("other"))
    order = []
    while number := taken_by("a")[0]:
        order.append(number)
        Submission.objects.filter(pk=number).update(pending=False)
    assert order == [hog[0], other[0], hog[1], old]


def test_a_job_is_free_again_once_its_worker_is_silent(site):
    (number,) = send(site.user())
    assert taken_by("a", "b") == [number, None]
    Worker.objects.filter(name="a").update(seen=F("seen") - jobs.DEAD_AFTER)
    assert taken_by("b") == [number]


def test_other_work_waits_behind_verdicts_and_leaves_a_worker_free(site):
    located = [send(site.user(name))[0] for name in ("one", "two")]
    Submission.objects.update(pending=False, locating=True)
    (waiting,) = send(site.user("three"))
    assert taken_by("a", "b") == [waiting, located[1]]
    Submission.objects.update(pending=False)
    jobs.draw_ahead(Problem.objects.filter(slug="adam"))
    assert taken_by("a") == [None]
    assert jobs.take("b") == Job(Work.DRAW, Problem.objects.get(slug="adam").pk)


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
    site.judge.do(Job(Work.JUDGE, number))
    assert Submission.objects.values_list("verdict", "pending").get() == ("CE", True)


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
