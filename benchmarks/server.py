"""Time a real `judge serve` on loopback: when idle, in bursts, and with a large scoreboard.

Run `python benchmarks/server.py`. Given the URL of an empty PostgreSQL database it uses that,
whose own CPU time and memory are not counted. The load comes from this process, on the same cores.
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
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple
from urllib.request import Request, urlopen

import psutil

from mljudge_tools.client import Client
from mljudge_tools.server import config

EXAMPLES = Path(__file__).parent.parent / "examples"
TORCH = """import torch

def solve(x):
    return (x - x.mean()) / torch.sqrt(x.var(correction=0) + 1e-5)
"""
PROGRAMS = {
    "plain Python program": ((EXAMPLES / "submission.py").read_text(), "AC"),
    "NumPy program": ((EXAMPLES / "with_numpy.py").read_text(), "AC"),
    "wrong program, diagnosed": ((EXAMPLES / "wrong.py").read_text(), "WA"),
}
FUNCTION = (EXAMPLES / "function.py").read_text(), "AC"
PAGES = ["/", "/problems/layernorm/", "/submissions/", "/scoreboard/"]
IDLE_RUNS, BURST_USERS, BOARD_USERS, BOARD_SUBMISSIONS = 15, 100, 1000, 50_000

Program = tuple[str, str]


class Site(NamedTuple):
    """`cookie` is that of the first user's session."""

    server: psutil.Process
    url: str
    clients: list[Client]
    cookie: str


def make_users(server: psutil.Process, url: str) -> Site:
    from django.test import Client as Browser

    from mljudge_tools.server.accounts.pages import issue_token
    from mljudge_tools.server.models import User

    users = User.objects.bulk_create(User(username=f"user{at}") for at in range(BOARD_USERS))
    clients = [Client(url, issue_token(user)) for user in users[:BURST_USERS]]
    browser = Browser()
    browser.force_login(users[0])
    return Site(server, url, clients, f"mljudge_session={browser.cookies['mljudge_session'].value}")


def page_seconds(url: str, cookie: str) -> float:
    began = time.perf_counter()
    with urlopen(Request(url, headers={"Cookie": cookie})) as response:
        assert "/login/" not in response.url and response.read()
    return time.perf_counter() - began


def send(client: Client, program: Program) -> dict[str, object]:
    return client.submit(problem="layernorm", source=program[0], language="python")


def verdict_seconds(client: Client, program: Program) -> float:
    """The time to the verdict. It returns once the faulty line is in too, and the site is idle."""
    began = time.perf_counter()
    result = client.wait(send(client, program))
    seconds = time.perf_counter() - began
    assert result["verdict"] == program[1], result
    while result["locating"]:
        result = client.submission(result["id"], wait=True)
    return seconds


def idle(site: Site, programs: dict[str, Program]) -> None:
    for name, program in programs.items():
        times = []
        for client in site.clients[:IDLE_RUNS]:
            time.sleep(random.uniform(0.1, 0.2))
            times.append(verdict_seconds(client, program))
        print(f"idle, {name}: median {median(times):.3f} s, slowest {max(times):.3f} s")


def cpu_seconds(server: psutil.Process) -> list[float]:
    """CPU time so far of the web server, its workers, what they ran, and this process."""
    workers = [child for child in server.children() if "-m" in child.cmdline()]
    own = sum(sum(worker.cpu_times()[:2]) for worker in workers)
    everything = 0.0
    for process in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            everything += sum(process.cpu_times()[:4])
    return [sum(server.cpu_times()[:2]), own, everything - own, time.process_time()]


def burst(site: Site, name: str, programs: list[Program]) -> None:
    """Every user sends the programs at once, and waits as `judge submit` does."""
    from mljudge_tools.server.models import Submission

    def user(client: Client) -> None:
        sent = [send(client, program) for program in programs]
        for submission, (_, verdict) in zip(sent, programs):
            assert client.wait(submission)["verdict"] == verdict

    times = []
    began, before = time.perf_counter(), cpu_seconds(site.server)
    with ThreadPoolExecutor(len(site.clients)) as pool:
        running = [pool.submit(user, client) for client in site.clients]
        paths = cycle(PAGES)
        while not all(future.done() for future in running):
            times.append(page_seconds(site.url + next(paths), site.cookie))
            time.sleep(0.1)
    elapsed, after = time.perf_counter() - began, cpu_seconds(site.server)
    # Looking for faulty lines waits behind the verdicts, and must not disturb the next measure.
    Submission.objects.filter(locating=True).update(locating=False)
    errors = sum(future.exception() is not None for future in running)
    count = len(site.clients) * len(programs)
    rate = f"{count / elapsed:.1f} a second"
    print(f"burst, {name}: {count} in {elapsed:.1f} s, {rate}, {errors} errors")
    spent = [(end - start) * 1000 / count for start, end in zip(before, after)]
    shares = zip(("web", "workers", "programs", "this benchmark"), spent)
    print("  CPU for each: " + ", ".join(f"{part} {share:.0f} ms" for part, share in shares))
    print(
        f"  {len(times)} pages meanwhile: median {median(times) * 1000:.0f} ms, "
        f"p95 {quantiles(times, n=20)[-1] * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
    )
    time.sleep(3)


def fill_contest() -> None:
    from mljudge_tools.server.models import Problem, Round, Submission, User

    rng, start = random.Random(0), datetime.now(UTC) - timedelta(hours=4)
    times = {"start": start, "end": start + timedelta(hours=5)}
    contest = Round.new("contest", title="Contest", slug="contest", scoring="icpc", **times)
    contest.save()
    users, problems = list(User.objects.filter(role="student")), list(Problem.objects.all()[:12])
    contest.set_problems(dict.fromkeys(problems))
    outcomes = rng.choices([("AC", 100), ("WA", 30), ("TLE", 0)], k=BOARD_SUBMISSIONS)
    judged = {"round": contest, "language": "python", "source": FUNCTION[0], "pending": False}
    made = (
        Submission(
            user=rng.choice(users),
            problem=rng.choice(problems),
            timestamp=start.timestamp() + at / 4,
            verdict=verdict,
            score=score,
            **judged,
        )
        for at, (verdict, score) in enumerate(outcomes)
    )
    Submission.objects.bulk_create(made, batch_size=1000)


def scoreboard(site: Site) -> None:
    from mljudge_tools.server.models import Round
    from mljudge_tools.server.rounds.scoreboard import Recent

    fill_contest()
    times = []
    for _ in range(5):
        time.sleep(Recent.KEPT_SECONDS + 0.1)
        times.append(page_seconds(f"{site.url}/rounds/contest/scoreboard/", site.cookie))
    Round.objects.filter(slug="contest").update(visible=False)
    print(
        f"scoreboard, {BOARD_USERS} users, {BOARD_SUBMISSIONS} submissions, uncached: "
        f"median {median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
    )


class Memory:
    """Keeps the peaks of the server and all that it has started, PSS counting shared pages once."""

    def __init__(self, server: psutil.Process) -> None:
        self._server, self._peaks = server, {"rss": 0, "pss": 0}
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        with suppress(psutil.NoSuchProcess):
            while True:
                sizes = []
                # The short-lived ones are read first, before they are gone.
                for process in reversed([self._server, *self._server.children(recursive=True)]):
                    with suppress(psutil.Error):
                        sizes.append(process.memory_full_info())
                for field, peak in self._peaks.items():
                    self._peaks[field] = max(peak, sum(getattr(size, field) for size in sizes))
                time.sleep(1)

    def report(self, name: str) -> None:
        peaks = ", ".join(f"{key.upper()} {peak / 1e6:.0f} MB" for key, peak in self._peaks.items())
        print(f"peak memory of all processes, {name}: {peaks}")


def measure_all(site: Site) -> None:
    memory = Memory(site.server)
    first = verdict_seconds(site.clients[0], FUNCTION)
    print(f"first verdict, with the workers' start and drawing the tests: {first:.2f} s")
    idle(site, PROGRAMS | {"NumPy function": FUNCTION})
    burst(site, "programs", list(PROGRAMS.values()))
    burst(site, "NumPy functions", [FUNCTION] * 3)
    scoreboard(site)
    memory.report("without PyTorch")
    if find_spec("torch"):
        idle(site, {"PyTorch function": (TORCH, "AC")})
        memory.report("with PyTorch")


def main(database: str = "") -> None:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "mljudge_tools", "serve", "--port", "0", "--data", data]
        began = time.perf_counter()
        environment = {**os.environ, "MLJUDGE_DATABASE": database}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as server:
            try:
                assert server.stdout
                serving = next(line for line in server.stdout if line.startswith("Serving"))
                print(f"first start: {time.perf_counter() - began:.1f} s")
                config.activate(config.Config(data, database))
                measure_all(make_users(psutil.Process(server.pid), serving.split()[1].rstrip("/")))
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
