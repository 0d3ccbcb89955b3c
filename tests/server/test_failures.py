"""With 200 submissions in flight, something dies. Each must still get its one right verdict."""

import sqlite3
import time
from contextlib import closing
from itertools import cycle

import psycopg
import pytest

from commands import judge
from mljudge.errors import JudgeError
from server.outside import Session, wait_for
from server.programs import RIGHT, SUM, sum_package

pytestmark = pytest.mark.slow
IN_FLIGHT = 200
PROGRAMS = [(SUM, "AC"), ("print(3)", "WA"), ("raise SystemExit(1)", "RE"), ("print(", "CE")]
# Slow enough to be caught in a worker's hands.
SLOW = "import time\ntime.sleep(1)\n" + SUM


class Load:
    def __init__(self, server, folder, connect):
        admin = Session(server.url)
        admin.allow_a_flood()
        admin.post("/admin/server/problem/add/", path=sum_package(folder))
        self.client, self.connect, self.expected = admin.client(), connect, {}
        self.senders = cycle([self.client, admin.import_user("learner").client()])
        self.rows("update server_problem set in_practice = true returning id")

    def send(self, source, verdict, problem="sum"):
        number = next(self.senders).submit(problem=problem, source=source, language="python")["id"]
        self.expected[number] = verdict
        return number

    def fill(self, slow=0):
        for _ in range(slow):
            self.send(SLOW, "AC")
        while (missing := IN_FLIGHT - self.count("pending")) > 0:
            for at in range(missing + 4):
                self.send(*PROGRAMS[at % len(PROGRAMS)])

    def rows(self, query):
        with closing(self.connect()) as connection, connection:
            return connection.execute(query).fetchall()

    def count(self, condition):
        return self.rows(f"select count(*) from server_submission where {condition}")[0][0]

    def assert_all_judged_rightly(self):
        wait_for(lambda: not self.count("pending"), seconds=300)
        stored = self.rows("select id, verdict from server_submission")
        assert sorted(stored) == sorted(self.expected.items())


@pytest.fixture
def cluster(postgres, processes, tmp_path):
    """A server that does not judge, and 200 submissions waiting for workers."""
    server = processes.serve("--database", postgres.url, "--workers", 0)
    load = Load(server, tmp_path, lambda: psycopg.connect(postgres.url))
    load.fill(slow=4)

    def start_workers():
        options = "worker", "--database", postgres.url, "--workers", 1
        workers = [processes.start(*options) for _ in range(2)]
        wait_for(lambda: load.count("pending and attempts > 0") == 2)
        return workers

    return server, load, start_workers


def test_a_dead_workers_job_moves_on_within_30_seconds(cluster):
    _, load, start_workers = cluster
    doomed, _ = start_workers()
    (process,) = doomed.workers()

    def caught_with_a_job():
        process.suspend()
        held = load.rows(
            "select id from server_submission join dbos.workflow_status"
            " on workflow_uuid = 'judge-' || id || '-0'"
            f" where pending and status = 'PENDING' and executor_id like '%-{process.pid}-%'"
        )
        return held or process.resume()

    [(number,)] = wait_for(caught_with_a_job)
    doomed.kill()
    wait_for(lambda: load.count(f"id = {number} and not pending"), seconds=30)
    load.send(RIGHT, "AC", "layernorm")
    load.assert_all_judged_rightly()


def test_killing_the_server_or_postgresql_loses_nothing(cluster, processes, postgres):
    server, load, start_workers = cluster
    start_workers()
    server.kill()
    processes.serve("--database", postgres.url, "--workers", 0, port=server.port)
    load.fill()
    postgres.crash()
    with pytest.raises(JudgeError, match="The database does not answer"):
        load.send(SUM, "AC")
    time.sleep(3)  # The jobs in hand end meanwhile, with nowhere to write their verdicts.
    postgres.start()
    last = load.send(SUM, "AC")
    assert load.client.wait(load.client.submission(last))["verdict"] == "AC"
    load.assert_all_judged_rightly()


def test_a_backup_of_postgresql_is_restored_whole_and_a_remote_worker_carries_on(
    postgres, processes, tmp_path
):
    server = processes.serve("--database", postgres.url, "--workers", 1)
    load = Load(server, tmp_path, lambda: psycopg.connect(postgres.url))
    load.send(RIGHT, "AC", "layernorm")
    load.assert_all_judged_rightly()
    tests = "select tests from server_bundle where tests is not null order by problem_id"
    drawn = load.rows(tests)
    for _ in range(4):
        load.send(SLOW, "AC")
    postgres.run("pg_dump", "--format=custom", "--file=backup.dump", postgres.url)
    server.kill()

    postgres.url = postgres.create("restored")
    postgres.run("pg_restore", "--no-owner", f"--dbname={postgres.url}", "backup.dump")
    options = "--database", postgres.url, "--data", "new", "--workers", 0
    server = processes.serve(*options, port=server.port, password="")
    assert "Password" not in server.log.read_text() and load.rows(tests) == drawn
    assert "learner" in Session(server.url).get("/scoreboard/")
    load.send(RIGHT, "AC", "layernorm")
    processes.start("worker", "--workers", 1, MLJUDGE_DATABASE=postgres.url)
    load.assert_all_judged_rightly()


def test_a_worker_needs_a_site(postgres):
    result = judge("worker", "--database", postgres.url)
    assert result.returncode == 2 and "run `judge serve` on it first" in result.stderr


def test_on_sqlite_a_killed_worker_and_a_killed_server_lose_nothing(processes, tmp_path):
    server = processes.serve("--workers", 2)
    data = tmp_path / "mljudge-data"
    load = Load(server, tmp_path, lambda: sqlite3.connect(data / "site.sqlite3"))
    load.fill(slow=8)
    doomed = server.workers()[0]
    doomed.kill()
    wait_for(lambda: len({worker.pid for worker in server.workers()} - {doomed.pid}) == 2)
    server.kill()
    assert load.count("pending") > IN_FLIGHT / 2
    processes.serve("--workers", 2)
    load.assert_all_judged_rightly()
