"""One real server with two workers: turns, held requests, a full disk and malformed requests."""

import resource
import sqlite3
import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import combinations, product

import pytest

from mljudge_tools.server.judging import reports
from server.outside import Processes, Session, wait_for
from server.programs import CLOCKED, ON_SECRET, SUM, overlap, span, sum_package

ON_SAMPLE = CLOCKED.format(seconds=0.1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    processes = Processes(folder := tmp_path_factory.mktemp("running"))
    try:
        server = processes.serve("--workers", 2)
        admin = Session(server.url)
        admin.allow_a_flood()
        admin.post("/admin/server/problem/add/", path=sum_package(folder))
        server.database = folder / "mljudge-data/site.sqlite3"
        stored(server, "update server_problem set in_practice = true")
        server.clients = admin.client(), admin.import_user("learner").client()
        yield server
    finally:
        processes.stop_all()


def stored(server, query, *arguments):
    with closing(sqlite3.connect(server.database, timeout=30)) as connection, connection:
        return connection.execute(query, arguments).fetchall()


def send(client, source, **fields):
    return client.submit(problem="sum", source=source, language="python", **fields)


def when(server, submission):
    server.clients[0].wait(submission)
    query = "select report from server_submission where id = ?"
    report = reports.unpack(stored(server, query, submission["id"])[0][0])
    return span((report.first_failure or report.tests[0]).execution.stderr)


@pytest.mark.parametrize(
    "way",
    [{}, {"kind": "samples"}, {"kind": "input", "input": "1"}],
    ids=["graded", "samples", "own"],
)
def test_one_accounts_shown_runs_never_overlap_anothers_secret_ones(server, way):
    one, other = server.clients
    wait_for(lambda: len(stored(server, "select 1 from server_worker")) == 2)
    sent = [(send(one, ON_SECRET), send(other, ON_SAMPLE, **way)) for _ in range(2)]

    secret, shown = ([when(server, pair[kind]) for pair in sent] for kind in (0, 1))
    assert not any(overlap(*pair) for pair in product(secret, shown))


def test_one_user_never_holds_both_workers(server):
    wait_for(lambda: len(stored(server, "select 1 from server_worker")) == 2)
    pile = [send(server.clients[0], ON_SAMPLE, kind="samples") for _ in range(4)]
    spans = [when(server, submission) for submission in pile]
    assert not any(overlap(*pair) for pair in combinations(spans, 2))


def test_a_request_can_wait_for_its_verdict(server):
    client = server.clients[1]
    submission, requests = send(client, "import time; time.sleep(0.2)\n" + SUM), 0
    while submission["status"] != "done":
        submission, requests = client.submission(submission["id"], wait=True), requests + 1
    assert submission["verdict"] == "AC" and requests < 6


@pytest.mark.slow
def test_jobs_finish_by_themselves_once_the_disk_has_room_again(server):
    client, workers = server.clients[0], server.workers()
    held = [send(one, "import time; time.sleep(0.5)\n" + SUM) for one in server.clients]
    wait_for(lambda: stored(server, "select 1 from server_submission where pending and attempts"))
    room = workers[0].rlimit(resource.RLIMIT_FSIZE)
    for worker in workers:
        worker.rlimit(resource.RLIMIT_FSIZE, (1 << 14, room[1]))  # Their log is shorter than this.
    held.append(send(client, SUM))
    server.printed("disk I/O error|disk is full")
    time.sleep(4)  # So that the runs under way end while it is full.
    for worker in workers:
        worker.rlimit(resource.RLIMIT_FSIZE, room)
    for submission in held:
        wait_for(lambda: client.submission(submission["id"])["verdict"] == "AC")  # noqa: B023
    assert server.workers() == workers


@pytest.mark.parametrize(
    ("path", "content_type"),
    [
        ("/login/", "text/plain; name*=nothing''%41"),
        ("/login/", "application/x-www-form-urlencoded; charset=hex"),
        ("/login/", "multipart/form-data; boundary=a; charset=undefined"),
        ("/login/", "multipart/form-data"),
        ("/api/submissions", "application/json; a*=x; a*0=y"),
        ("/rounds/?a=%00", "text/plain"),
    ],
)
def test_a_malformed_request_is_the_clients_fault(server, path, content_type):
    headers = {"Content-Type": content_type, "Cookie": "mljudge_csrf=" + "a" * 32}
    with closing(HTTPConnection("127.0.0.1", int(server.port))) as connection:
        connection.request("POST", path, "a=b", headers)
        assert 400 <= connection.getresponse().status < 500
