"""Composite problems name the mistakes of their parts, and mistakes combine."""

import warnings
from itertools import combinations

import pytest

from diagnosis.learners import diagnosed, package
from mljudge.errors import PackageError
from mljudge.packages import catalog


@pytest.fixture(autouse=True)
def _quiet():
    with warnings.catch_warnings(action="ignore"):
        yield


def made(slug, *names):
    problem = package(slug)
    known = {mistake.id: mistake for mistake in problem.known_mistakes}
    mistakes = [known[name] for name in names]
    return diagnosed(problem, problem.solution(mistakes[0].of).edited(*mistakes))


@pytest.mark.parametrize(
    ("slug", "names"),
    [
        ("transformer-block", ["joined-without-transposing"]),
        ("cnn", ["bias-per-channel"]),
        ("transformer-block", ["no-scaling", "sample-variance"]),
        ("adam", ["no-bias-correction", "epsilon-under-root"]),
    ],
)
def test_mistakes_are_named_alone_and_together(slug, names):
    assert set(made(slug, *names).diagnosis.id.split("+")) == set(names)


def test_diagnosis_is_the_same_however_the_clock_runs(monkeypatch):
    ticks = iter(range(0, 10**9, 1000))
    for clock in "thread_time", "process_time", "monotonic", "perf_counter":
        monkeypatch.setattr(f"time.{clock}", lambda: next(ticks))
    report = made("layernorm", "sample-variance", "epsilon-outside-root")
    monkeypatch.undo()
    assert report.diagnosis.id == "sample-variance+epsilon-outside-root"


@pytest.mark.slow
@pytest.mark.parametrize("slug", catalog.slugs())
def test_each_inherited_mistake_that_the_tests_catch_is_named(slug):
    problem = package(slug)
    own = {mistake.id for mistake in problem.mistakes}
    for mistake in problem.inherited_mistakes:
        report = diagnosed(problem, problem.wrong_solution(mistake))
        if sum(result.verdict != "AC" for result in report.tests) > 1:
            # The problem may list the same mistake in its own words.
            assert report.diagnosis and report.diagnosis.id in {mistake.id, *own}, mistake.id


@pytest.mark.parametrize("slug", catalog.slugs())
def test_formula_mistakes_combine_unless_they_change_the_same_words(slug):
    problem = package(slug)
    formulas = [m for m in problem.mistakes if m.kind == "formula" and not m.verdict]
    assert len({mistake.of for mistake in formulas}) == 1
    for pair in combinations(formulas, 2):
        try:
            problem.solution(pair[0].of).edited(*pair)
        except PackageError as error:
            assert "change the same words" in str(error)
