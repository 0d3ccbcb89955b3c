"""Runs on secret tests and runs that are shown take turns. Programs report when they ran."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product
from threading import Barrier, BrokenBarrierError, Event

from mljudge.judging import judge
from mljudge.languages import LANGUAGES
from mljudge.packages.task import Task
from mljudge.results import Limits
from mljudge.results import Test as Case
from mljudge.runner import Source
from mljudge.values.rules import RIGHT
from mljudge_tools.server.judging.turns import MachineTurns
from server.outside import wait_for
from server.programs import CLOCKED, overlap, span


def spans(samples, secrets, progress=None):
    """When each run of one submission began and ended: those on samples, and the others."""
    groups = ["sample"] * samples + ["secret"] * secrets
    tests = [Case(str(at), group, b"", b"") for at, group in enumerate(groups)]
    task = Task("t", "T", Limits(), tests, dict.fromkeys(groups, 1), lambda *_: RIGHT)
    source = Source("a.py", CLOCKED.format(seconds=0.01).encode(), LANGUAGES["python"])
    report = judge(task, source, jobs=1, turns=MachineTurns(), progress=progress)
    found = [span(result.execution.stderr) for result in report.tests]
    assert len(found) == len(tests)
    return found[:samples], found[samples:]


def test_no_shown_run_overlaps_a_secret_one():
    with ThreadPoolExecutor(4) as pool:
        judged = list(pool.map(spans, [2, 12, 1, 3] * 2, [12, 0, 8, 3] * 2))
    shown, secret = ([one for parts in judged for one in parts[kind]] for kind in (0, 1))
    assert not any(overlap(*pair) for pair in product(shown, secret))


def test_runs_of_one_kind_go_together():
    def meets(barrier):
        with MachineTurns().taking(secret=True), suppress(BrokenBarrierError):
            return barrier.wait(1) >= 0

    with ThreadPoolExecutor(2) as pool:
        # Another site on this machine may come between the two.
        wait_for(lambda: all(list(pool.map(meets, [Barrier(2)] * 2))))


def test_a_long_submission_gives_way_between_its_tests():
    begun, other_is_done = Event(), Event()

    def progress(result):
        begun.set()
        other_is_done.wait(0.1)

    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(spans, 0, 100, progress)
        begun.wait(60)
        (shown,), _ = spans(1, 0)
        other_is_done.set()
    secret = long.result()[1]
    assert secret[0] < shown < secret[-1]
