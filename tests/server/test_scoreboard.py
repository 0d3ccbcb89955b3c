"""Scoring, the freeze and the export."""

import csv
import io
import re

from mljudge_tools.server.models import Contest, Problem, Submission, User
from mljudge_tools.server.rounds import pages
from mljudge_tools.server.rounds.scoreboard import standings

SLUGS = ("layernorm", "conv2d")


def record(contest, *results):
    """Store (username, minute, problem's index, verdict, score) rows."""
    for username, minute, problem, verdict, score in results:
        Submission.objects.create(
            user=User.objects.get_or_create(username=username)[0],
            problem=Problem.objects.get(slug=SLUGS[problem]),
            contest=contest,
            timestamp=(contest.start.timestamp() if contest else 0) + 60 * minute,
            language="python",
            pending=not verdict,
            verdict=verdict,
            score=score,
        )


def exported(organiser, path):
    return list(csv.DictReader(io.StringIO(organiser.text(path).removeprefix("\ufeff"))))


def test_icpc_ranks_by_solved_then_penalty_then_last_solution(site):
    contest = site.contest(slugs=SLUGS, scoring="icpc")
    record(
        contest,
        *[("a", 1, 0, "WA", 60), ("a", 2, 0, "CE", 0), ("a", 3, 0, "JE", 0)],
        *[("a", 10.9, 0, "AC", 100), ("a", 11, 0, "WA", 0), ("a", 12, 1, "TLE", 0)],
        *[("b", 30, 0, "AC", 100), ("c", 30.5, 1, "AC", 100)],
        *[("d", 50, 0, "AC", 100), ("d", 55, 1, "AC", 100), ("e", 1, 0, "WA", 90)],
        ("late", 121, 0, "AC", 100),
    )
    rows = [(row.rank, row.username, row.solved, row.penalty) for row in standings(contest).rows]
    expected = [(1, "d", 2, 105), (2, "a", 1, 30), (3, "b", 1, 30), (3, "c", 1, 30), (5, "e", 0, 0)]
    assert rows == expected
    line = exported(site.organiser(), f"/admin/results-{contest.pk}.csv")[1]
    assert (line["penalty"], line["layernorm minute"], line["layernorm tries"]) == ("30", "10", "2")


def test_points_count_the_best_score_and_then_who_had_it_first(site):
    contest = site.contest(slugs=SLUGS)
    record(
        contest,
        *[("a", 1, 0, "WA", 70), ("a", 2, 0, "WA", 30), ("a", 20, 1, "WA", 30)],
        *[("b", 5, 0, "AC", 100), ("b", 50, 0, "AC", 100), ("b", 51, 1, "WA", 0)],
    )
    rows = [(row.rank, row.username, row.score) for row in standings(contest).rows]
    assert rows == [(1, "b", 100), (2, "a", 100)]


def test_only_graded_submissions_of_active_contestants_are_ranked(site):
    record(None, *[(name, 1, 0, "AC", 100) for name in ("a", "staff", "banned", "trial")])
    record(site.contest(active=False), ("contest", 1, 0, "AC", 100))
    User.objects.filter(username="staff").update(is_staff=True)
    User.objects.filter(username="banned").update(is_active=False)
    Submission.objects.filter(user__username="trial").update(kind="samples")
    assert [row.username for row in standings(None).rows] == ["a"]


def test_a_frozen_board_is_the_same_whatever_the_frozen_verdicts(site, monkeypatch):
    monkeypatch.setattr(pages._boards, "WORTH_KEEPING_SECONDS", 0)
    contest = site.contest(start=-60, end=-1, freeze_minutes=30, scoring="icpc")
    record(
        contest, ("early", 20, 0, "WA", 10), ("late", 40, 0, "AC", 100), ("late", 41, 0, "WA", 0)
    )
    viewer = site.user()

    def table():
        return re.search("(?s)<table.*</table>", viewer.text("/scoreboard/"))[0]

    frozen, board = table(), standings(contest, frozen=True)
    assert "?<small>2 tries" in frozen
    assert exported(site.organiser(), f"/admin/results-{contest.pk}.csv")[0]["username"] == "late"
    accepted = Submission.objects.get(verdict="AC")
    Submission.objects.filter(pk=accepted.pk).update(verdict="CE", score=0)
    assert standings(contest, frozen=True) == board
    accepted.save()
    Contest.objects.update(unfrozen=True)
    assert "40<small>1 try" in table()


def test_a_long_board_comes_in_pages_that_always_show_the_reader(site):
    learner = site.user("zz")
    record(None, *[(f"u{at}", 1, 0, "WA", 99 - at) for at in range(60)], ("zz", 1, 0, "WA", 0))
    first = learner.text("/scoreboard/")
    assert first.count('class="person"') == 51 and 'class="you"' in first
    assert learner.text("/scoreboard/?page=2").count('class="person"') == 11


def test_exported_names_are_never_formulas(site):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "a;=1", 'x",=1']
    record(None, *[(f"u{at}", 1, 0, "AC", 100) for at in range(len(names))])
    for at, name in enumerate(names):
        User.objects.filter(username=f"u{at}").update(name=name)
    rows = exported(site.organiser(), "/admin/results.csv")
    assert [row["name"] for row in rows] == [f"'{name}" for name in names[:5]] + ["a;'=1", 'x",=1']
    assert {row["layernorm"] for row in rows} == {"100"}


def test_an_email_used_as_a_username_is_not_shown(site):
    record(None, ("student@example.org", 1, 0, "AC", 100))
    page = site.user().text("/scoreboard/")
    assert "student" in page
    assert "example.org" not in page
