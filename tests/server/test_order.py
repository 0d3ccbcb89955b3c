"""The order in which real workers get jobs from the queue, and jobs that the queue has lost."""

import sqlite3
from contextlib import ExitStack, closing
from itertools import combinations, product

import psycopg
import pytest

from mljudge_tools.server.judging import queueing, reports
from server.outside import Postgres, Processes, Session, paused, queue_of, wait_for
from server.programs import CLOCKED, ON_SECRET, RIGHT, overlap, span, sum_package

QUICK = CLOCKED.format(seconds=0)


class Site:
    def __init__(self, stack, folder, database, workers):
        self.url = stack.enter_context(Postgres()).url if database == "postgres" else ""
        self.data, self.processes = folder / "mljudge-data", Processes(folder)
        stack.callback(self.processes.stop_all)
        admin = Session(self.processes.serve("--database", self.url, "--workers", workers).url)
        admin.allow_a_flood()
        admin.post("/admin/server/problem/add/", path=sum_package(folder))
        self.rows("update server_problem set in_practice = true returning id")
        self.users = admin.client(), admin.import_user("learner").client()
        self.queue = queue_of(self.data, self.url)
        stack.callback(self.queue.destroy)

    def rows(self, query):
        path = self.data / "site.sqlite3"
        connection = psycopg.connect(self.url) if self.url else sqlite3.connect(path, timeout=30)
        with closing(connection), connection:
            return connection.execute(query).fetchall()

    def send(self, user, count, source=QUICK, **fields):
        fields = {"problem": "sum", "source": source, "language": "python", **fields}
        return [self.users[user].submit(**fields)["id"] for _ in range(count)]

    def spans(self, numbers):
        """When each submission's stored run began and ended, once all is judged."""
        wait_for(lambda: not self.rows("select 1 from server_submission where pending"))
        stored = dict(self.rows("select id, report from server_submission"))
        found = [reports.unpack(stored[number]) for number in numbers]
        return [span((one.first_failure or one.tests[0]).execution.stderr) for one in found]

    def waiting(self):
        return [job.workflow_id for job in self.queue.list_workflows(status="ENQUEUED")]

    def held(self):
        return [job.workflow_id for job in self.queue.list_workflows(status="PENDING")]

    def most_held(self):
        """The most jobs that workers are seen to have at once, until no work is left."""
        counts, left = [], "select 1 from server_submission where pending or locating"
        wait_for(lambda: counts.append(len(self.held())) or not self.rows(left))
        return max(counts)

    def wait_for_share(self, share):
        wait_for(lambda: self.queue.retrieve_queue(queueing.QUEUE).partition_concurrency == share)


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def lone(request, tmp_path_factory):
    """A site with one worker."""
    with ExitStack() as stack:
        yield Site(stack, tmp_path_factory.mktemp("order"), request.param, workers=1)


def test_a_pile_does_not_starve_another_user(lone):
    with paused(lone.queue):
        pile, (other,) = lone.send(0, 20), lone.send(1, 1)
        wait_for(lambda: len(lone.waiting()) == 21)
    *piled, single = lone.spans([*pile, other])
    assert piled == sorted(piled) and single < piled[-1]  # By chance it is last once in 2 ** 20.


def test_new_submissions_go_before_rejudges_that_are_already_queued(lone):
    lone.spans(old := lone.send(0, 4))
    with paused(lone.queue):
        change = "update server_submission set pending = true, attempts = 0, rejudges = 1"
        lone.rows(f"{change} where id in {tuple(old)} returning id")
        wait_for(lambda: lone.waiting())
        new = lone.send(1, 6)
    assert max(lone.spans(new)) < min(lone.spans(old))


def test_a_lost_job_is_made_again(lone):
    with paused(lone.queue):
        sent = lone.send(0, 1)
        (job,) = wait_for(lone.waiting)
        lone.queue.delete_workflow(job)
    assert lone.spans(sent)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_neither_a_user_nor_the_chores_hold_both_of_two_workers(tmp_path, database):
    with ExitStack() as stack:
        site = Site(stack, tmp_path, database, workers=2)
        wait_for(lambda: len(site.rows("select 1 from server_worker")) == 2)
        slow = CLOCKED.format(seconds=0.3)
        rejudge = "update server_submission set pending = true, attempts = 0, rejudges = 1"

        site.spans(site.send(0, 1, slow))
        site.rows(f"{rejudge} returning id")
        wait_for(lambda: site.rows("select 1 from server_submission where attempts > 0"))
        site.send(0, 1, slow)
        assert site.most_held() == 1

        site.spans(site.send(1, 1, slow))
        site.rows(f"{rejudge} + rejudges returning id")
        assert site.most_held() == 1

        (wrong,) = site.send(0, 1, RIGHT.replace("- mean) **", "+ mean) **"), problem="layernorm")
        wait_for(
            lambda: site.rows(
                f"select 1 from server_submission where id = {wrong} and attempts > 1"
            )
        )
        site.send(0, 1, slow)
        assert site.most_held() == 1


@pytest.mark.slow
def test_a_server_and_a_worker_on_one_machine_share_out_jobs_and_take_turns(tmp_path):
    with ExitStack() as stack:
        site = Site(stack, tmp_path, "postgres", workers=1)
        site.processes.start("worker", "--database", site.url, "--workers", 1)
        wait_for(lambda: len(site.rows("select 1 from server_worker")) == 2)
        with paused(site.queue):
            secret = site.send(0, 6, ON_SECRET)
            shown = site.send(1, 6, CLOCKED.format(seconds=0.2), kind="samples")
        assert not any(overlap(*pair) for pair in product(site.spans(secret), site.spans(shown)))

        site.processes.start("worker", "--database", site.url, "--workers", 1)
        site.wait_for_share(2)
        pile = site.spans(site.send(0, 9, CLOCKED.format(seconds=0.5), kind="samples"))
        together = [[overlap(*pair) for pair in combinations(t, 2)] for t in combinations(pile, 3)]
        assert any(map(any, together)) and not any(map(all, together))
