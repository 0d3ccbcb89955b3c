"""Time the staff's pages of a real `judge serve` that holds a large course.

Run `python benchmarks/gradebook.py`, with the URL of an empty PostgreSQL database to use that.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from statistics import median
from urllib.request import Request, urlopen

import psutil

from mljudge_tools.server import config

STUDENTS, SUBMISSIONS, HOMEWORKS, PROBLEMS_EACH, RUNS = 1000, 50_000, 10, 4, 5
PATHS = [
    "/admin/gradebook/",
    "/admin/gradebook-canvas.csv",
    "/admin/gradebook-moodle.csv",
    "/rounds/week-0/marks/",
    "/rounds/week-0/mistakes/",
]


def fill() -> str:
    """Store a term of weekly homework. Returns an organiser's session cookie."""
    from django.test import Client

    from mljudge_tools.server.models import Problem, Round, Submission, User

    rng, week = random.Random(0), timedelta(weeks=1)
    students = User.objects.bulk_create(
        User(username=f"student{at}", name=f"Student {at}", student_id=str(at), section=str(at % 8))
        for at in range(STUDENTS)
    )
    problems, rounds = list(Problem.objects.only("max_score")), []
    for at in range(HOMEWORKS):
        start = datetime.now(UTC) - (HOMEWORKS - at) * week
        times = {"start": start, "due": start + week, "end": start + 2 * week}
        round = Round.new(
            "homework", slug=f"week-{at}", title=f"Week {at}", late_penalty=10, **times
        )
        round.save()
        round.set_problems(dict.fromkeys(rng.sample(problems, PROBLEMS_EACH), 25))
        rounds.append((round, start))
    results = rng.choices([("AC", 100), ("WA", 30), ("TLE", 0)], k=SUBMISSIONS)
    made = (
        Submission(
            user=rng.choice(students),
            round=round,
            problem=rng.choice(round.entries).problem,
            timestamp=(start + rng.uniform(0, 1.2) * week).timestamp(),
            language="python",
            source="#" * 1000,
            report=rng.randbytes(2000),
            pending=False,
            verdict=verdict,
            score=score,
        )
        for (verdict, score), (round, start) in zip(results, rng.choices(rounds, k=SUBMISSIONS))
    )
    Submission.objects.bulk_create(made, batch_size=1000)
    browser = Client()
    browser.force_login(User.objects.get(username="admin"))
    return f"mljudge_session={browser.cookies['mljudge_session'].value}"


def measure(server: psutil.Process, request: Request) -> str:
    times, before = [], sum(server.cpu_times()[:2])
    for _ in range(RUNS):
        began = time.perf_counter()
        with urlopen(request) as response:
            assert response.url == request.full_url and response.read()
        times.append(time.perf_counter() - began)
    cpu = (sum(server.cpu_times()[:2]) - before) / RUNS
    return f"median {median(times):.2f} s, slowest {max(times):.2f} s, web CPU {cpu:.2f} s"


def main(database: str = "") -> None:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "mljudge_tools", "serve", "--port", "0", "--data", data]
        environment = {**os.environ, "MLJUDGE_DATABASE": database}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as server:
            try:
                assert server.stdout
                serving = next(line for line in server.stdout if line.startswith("Serving"))
                url = serving.split()[1].rstrip("/")
                config.activate(config.Config(data, database))
                headers = {"Cookie": fill()}
                print(f"{STUDENTS} students, {SUBMISSIONS} submissions, {HOMEWORKS} homeworks")
                for path in PATHS:
                    request = Request(url + path, headers=headers)
                    print(f"{path}: {measure(psutil.Process(server.pid), request)}")
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
