"""Time a real `judge serve` on loopback: when idle, in a burst, and with a large scoreboard.

Run `python benchmarks/server.py`, with the URL of an empty PostgreSQL database to use that.
The load comes from this process, on the same cores as the server.
"""

import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from urllib.request import Request, urlopen

import psutil

from mljudge_tools.client import Client
from mljudge_tools.server import config

EXAMPLES = Path(__file__).parent.parent / "examples"
PROGRAMS = [
    ((EXAMPLES / name).read_text(), verdict)
    for name, verdict in [("submission.py", "AC"), ("with_numpy.py", "AC"), ("wrong.py", "WA")]
]
PAGES = ["/", "/problems/layernorm/", "/submissions/", "/scoreboard/"]
MEMORY = [
    "server and workers, sum of RSS",
    "with running submissions, sum of RSS",
    "with running submissions, shared pages counted once (PSS)",
]
IDLE_RUNS, BURST_USERS, BOARD_USERS, BOARD_SUBMISSIONS = 15, 100, 1000, 50_000


def make_users(url: str) -> tuple[list[Client], str]:
    """An API client for each user of the burst, and the first one's session cookie."""
    from django.test import Client as Browser

    from mljudge_tools.server.accounts.pages import issue_token
    from mljudge_tools.server.models import User

    users = User.objects.bulk_create(User(username=f"user{at}") for at in range(BOARD_USERS))
    browser = Browser()
    browser.force_login(users[0])
    cookie = f"mljudge_session={browser.cookies['mljudge_session'].value}"
    return [Client(url, issue_token(user)) for user in users[:BURST_USERS]], cookie


def page_seconds(url: str, cookie: str) -> float:
    began = time.perf_counter()
    with urlopen(Request(url, headers={"Cookie": cookie})) as response:
        assert response.url == url and b"</html>" in response.read()
    return time.perf_counter() - began


def verdict_seconds(client: Client, source: str, verdict: str) -> float:
    began = time.perf_counter()
    result = client.submit(problem="layernorm", source=source, language="python")
    while result["status"] != "done":
        time.sleep(0.02)
        result = client.submission(result["id"])
    assert result["verdict"] == verdict, result
    return time.perf_counter() - began


def idle(clients: list[Client]) -> None:
    first = verdict_seconds(clients[0], *PROGRAMS[0])
    print(f"first verdict, with the workers' start and drawing the tests: {first:.2f} s")
    for name, program in zip(("plain Python", "NumPy", "wrong, diagnosed"), PROGRAMS):
        times = []
        for client in clients[:IDLE_RUNS]:
            time.sleep(random.uniform(0.1, 0.2))
            times.append(verdict_seconds(client, *program))
        print(f"idle, {name}: median {median(times):.3f} s, slowest {max(times):.3f} s")


def cpu_seconds(server: psutil.Process) -> list[float]:
    """CPU time so far of the web server, its workers, what they ran, and this process."""
    workers = [worker.cpu_times() for worker in server.children()]
    return [
        sum(server.cpu_times()[:2]),
        sum(times.user + times.system for times in workers),
        sum(times.children_user + times.children_system for times in workers),
        time.process_time(),
    ]


def burst(server: psutil.Process, clients: list[Client], url: str, cookie: str) -> None:
    """Every user sends the three programs at once, and polls as `judge submit` does."""

    def user(client: Client) -> None:
        sent = [
            client.submit(problem="layernorm", source=source, language="python")
            for source, _ in PROGRAMS
        ]
        for submission, (_, verdict) in zip(sent, PROGRAMS):
            assert client.wait(submission)["verdict"] == verdict

    times = []
    began, before = time.perf_counter(), cpu_seconds(server)
    with ThreadPoolExecutor(len(clients)) as pool:
        running = [pool.submit(user, client) for client in clients]
        paths = cycle(PAGES)
        while not all(future.done() for future in running):
            times.append(page_seconds(url + next(paths), cookie))
            time.sleep(0.1)
    elapsed = time.perf_counter() - began
    errors = sum(future.exception() is not None for future in running)
    count = len(clients) * len(PROGRAMS)
    print(f"burst: {count} in {elapsed:.1f} s, {count / elapsed:.1f} a second, {errors} errors")
    spent = [(after - start) * 1000 / count for start, after in zip(before, cpu_seconds(server))]
    shares = zip(("web", "workers", "programs", "this benchmark"), spent)
    print("CPU for each: " + ", ".join(f"{name} {share:.0f} ms" for name, share in shares))
    print(
        f"{len(times)} pages meanwhile: median {median(times) * 1000:.0f} ms, "
        f"p95 {quantiles(times, n=20)[-1] * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
    )


def scoreboards(url: str, cookie: str) -> None:
    from mljudge_tools.server.models import Contest, Problem, Submission, User
    from mljudge_tools.server.rounds.scoreboard import Recent

    rng, start = random.Random(0), datetime.now(UTC) - timedelta(hours=4)
    users = list(User.objects.filter(is_staff=False))
    for name, size in ("practice", 40), ("ICPC contest", 12):
        problems, contest = list(Problem.objects.all()[:size]), None
        if name != "practice":
            end = start + timedelta(hours=5)
            contest = Contest.objects.create(start=start, end=end, scoring="icpc", title=name)
            contest.problems.set(problems)
        verdicts = rng.choices([("AC", 100), ("WA", 30), ("TLE", 0)], k=BOARD_SUBMISSIONS)
        Submission.objects.bulk_create(
            (
                Submission(
                    user=rng.choice(users),
                    problem=rng.choice(problems),
                    contest=contest,
                    timestamp=start.timestamp() + at / 4,
                    language="python",
                    source=PROGRAMS[0][0],
                    pending=False,
                    verdict=verdict,
                    score=score,
                )
                for at, (verdict, score) in enumerate(verdicts)
            ),
            batch_size=1000,
        )
        times = []
        for _ in range(5):
            time.sleep(Recent.KEPT_SECONDS + 0.1)
            times.append(page_seconds(f"{url}/scoreboard/", cookie))
        print(
            f"scoreboard, {name}, {len(users)} users, {BOARD_SUBMISSIONS} submissions, uncached: "
            f"median {median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
        )


def watch_memory(server: psutil.Process, peaks: list[int], stop: threading.Event) -> None:
    """Keep the peaks of the figures that MEMORY names."""

    def total(field: str, recursive: bool) -> int:
        size = 0
        # The short-lived ones are read first, before they are gone.
        for process in reversed([server, *server.children(recursive)]):
            with suppress(psutil.NoSuchProcess):
                memory = process.memory_info() if field == "rss" else process.memory_full_info()
                size += getattr(memory, field)
        return size

    while not stop.wait(1):
        peaks[:] = map(max, peaks, (total("rss", False), total("rss", True), total("pss", True)))


def main(database: str = "") -> None:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "mljudge_tools", "serve", "--port", "0", "--data", data]
        began = time.perf_counter()
        environment = {**os.environ, "MLJUDGE_DATABASE": database}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as server:
            peaks, stop = [0] * len(MEMORY), threading.Event()
            try:
                assert server.stdout
                serving = next(line for line in server.stdout if line.startswith("Serving"))
                url = serving.split()[1].rstrip("/")
                print(f"first start: {time.perf_counter() - began:.1f} s")
                watched = psutil.Process(server.pid), peaks, stop
                threading.Thread(target=watch_memory, args=watched).start()
                config.activate(config.Config(data, database))
                clients, cookie = make_users(url)
                idle(clients)
                burst(watched[0], clients, url, cookie)
                scoreboards(url, cookie)
            finally:
                stop.set()
                server.terminate()
    for name, peak in zip(MEMORY, peaks):
        print(f"peak memory, {name}: {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
