"""Scoring, lateness, the freeze, and the exports."""

import csv
import io
import re

import pytest

from mljudge_tools.server.models import Extension, Problem, Round, Submission, User
from mljudge_tools.server.rounds import pages
from mljudge_tools.server.rounds.scoreboard import standings
from server.inside import minutes
from server.programs import NO_EPSILON, RIGHT

A, B = SLUGS = ("layernorm", "conv2d")
DAY = 24 * 60


def scores(round):
    return {
        row.person.username: row.score for row in standings(Round.objects.get(pk=round.pk)).rows
    }


def test_icpc_ranks_by_solved_then_penalty_then_last_solution(site):
    contest = site.contest(slugs=SLUGS, scoring="icpc")
    site.record(
        contest,
        *[("a", 1, A, "WA", 60), ("a", 2, A, "CE", 0), ("a", 3, A, "JE", 0)],
        *[("a", 10.9, A, "AC", 100), ("a", 11, A, "WA", 0), ("a", 12, B, "TLE", 0)],
        *[("b", 30, A, "AC", 100), ("c", 30.5, B, "AC", 100)],
        *[("d", 50, A, "AC", 100), ("d", 55, B, "AC", 100), ("e", 1, A, "WA", 90)],
        ("late", 121, A, "AC", 100),
    )
    rows = [
        (row.rank, row.person.username, row.solved, row.penalty) for row in standings(contest).rows
    ]
    assert rows == [
        (1, "d", 2, 105),
        (2, "a", 1, 30),
        (3, "b", 1, 30),
        (3, "c", 1, 30),
        (5, "e", 0, 0),
    ]
    line = site.organiser().table(f"/admin/results-{contest.pk}.csv?provisional")[1]
    assert (line["penalty"], line["layernorm minute"], line["layernorm tries"]) == ("30", "10", "2")


def test_points_count_the_best_score_and_in_a_contest_who_had_it_first(site):
    results = [("a", 1, A, "WA", 70), ("a", 2, A, "WA", 30), ("a", 20, B, "WA", 30)]
    results += [("b", 5, A, "AC", 100), ("b", 50, A, "AC", 100), ("b", 51, B, "WA", 0)]
    for kind, expected in (
        ("contest", [(1, "b", 5), (2, "a", 20)]),
        ("exam", [(1, "a", 20), (1, "b", 5)]),
    ):
        round = site.round(kind, slugs=SLUGS, exclusive=False)
        site.record(round, *results)
        assert [
            (row.rank, row.person.username, row.minute) for row in standings(round).rows
        ] == expected
    page = site.user().text("/rounds/contest/scoreboard/")
    assert ">Minute<" in page and "reached in an earlier minute" in page and "ends in" in page


def test_a_weight_scales_a_problems_own_maximum_and_an_accepted_score_can_grow(site):
    exam = site.round("exam", slugs={A: 10, B: 5})
    site.record(exam, ("a", 1, A, "AC", 20), ("a", 2, A, "AC", 30), ("b", 1, B, "AC", 1234.5))
    Submission.objects.filter(problem__slug=A).update(max_score=90)
    Submission.objects.filter(problem__slug=B).update(max_score=0)  # It has no maximum.
    assert scores(exam) == {"a": 3.33, "b": 1234.5}


def test_a_result_is_told_in_the_rounds_points(site):
    site.round("homework", slugs={"layernorm": 10})
    student = site.user()
    right, wrong = (site.judged(student, one, round="homework") for one in (RIGHT, NO_EPSILON))
    assert (right["score"], right["max_score"], wrong["max_score"]) == (10, 10, 10)
    assert wrong["score"] == Submission.objects.get(pk=wrong["id"]).score / 10 < 10
    told = student.everything_about(right["id"])
    assert "score 10/10" in told and "score 100" not in told
    assert '"number">10<' in student.text("/submissions/")


def test_late_work_loses_a_share_for_each_day_begun_and_never_lowers_a_mark(site):
    homework = site.round("homework", start=-10 * DAY, due=-9 * DAY, end=-5 * DAY, late_penalty=30)
    site.record(
        homework,
        *[("on-time", DAY - 0.01, A, "AC", 100), ("a-second", DAY + 0.02, A, "AC", 100)],
        *[("two-days", 2 * DAY + 1, A, "AC", 100), ("four-days", 4 * DAY + 1, A, "AC", 100)],
        *[("earlier", 1, A, "WA", 80), ("earlier", DAY + 1, A, "AC", 100)],
        *[("extended", 6 * DAY + 1, A, "AC", 100), ("closed", 6 * DAY, A, "AC", 100)],
    )
    extended = User.objects.get(username="extended")
    Extension.objects.create(round=homework, user=extended, due=minutes(-4 * DAY), end=minutes(0))
    expected = {"on-time": 100, "a-second": 70, "two-days": 40, "four-days": 0, "earlier": 80}
    assert scores(homework) == {**expected, "extended": 70}


def test_a_new_role_or_being_shut_out_changes_only_unfinished_standings(site):
    rounds = site.round("exam", end=-1), site.contest(), Round.practice()
    for round in rounds:
        site.record(round, *[(name, 1, A, "AC", 100) for name in ("a", "promoted", "banned")])
    promoted, banned = (User.objects.get(username=name) for name in ("promoted", "banned"))
    promoted.role, banned.is_active = "assistant", False
    promoted.save(), banned.save()
    assert [sorted(scores(round)) for round in rounds] == [
        ["a", "banned", "promoted"],
        ["a"],
        ["a"],
    ]
    promoted.role = "student"
    promoted.save()
    assert sorted(scores(rounds[1])) == ["a", "promoted"]


def test_neither_trials_nor_what_was_submitted_as_staff_ever_count(site):
    assistant = site.assistant()
    site.judged(assistant, RIGHT)
    site.judged(site.user(), RIGHT, kind="samples")
    User.objects.update(role="student")
    assert scores(Round.practice()) == {}


def test_practice_and_its_scoreboard_agree_on_what_is_solved(site):
    learner = site.user()
    site.record(site.contest(end=-1), ("learner", 1, A, "AC", 100))
    site.record(Round.practice(), ("learner", 1, B, "WA", 0))
    page = learner.text("/")
    assert re.search(r'"tally">0 of \d+ solved', page) and "Solved in another round" in page
    assert standings(Round.practice()).rows[0].solved == 0


def test_a_frozen_board_is_the_same_whatever_the_frozen_verdicts(site, monkeypatch):
    monkeypatch.setattr(pages._boards, "WORTH_KEEPING_SECONDS", 0)
    contest = site.contest(start=-60, end=-1, freeze_minutes=30, scoring="icpc")
    site.record(
        contest, ("early", 20, A, "WA", 10), ("late", 40, A, "AC", 100), ("late", 41, A, "WA", 0)
    )
    viewer = site.user()

    def table():
        return re.search("(?s)<table.*</table>", viewer.text("/rounds/contest/scoreboard/"))[0]

    frozen, board = table(), standings(contest, frozen=True)
    assert "?<small>2 tries" in frozen
    assert site.organiser().table(f"/admin/results-{contest.pk}.csv")[0]["username"] == "late"
    accepted = Submission.objects.get(verdict="AC")
    Submission.objects.filter(pk=accepted.pk).update(verdict="CE", score=0)
    assert standings(contest, frozen=True) == board
    accepted.save()
    for change in {"end": minutes(600)}, {"freeze_minutes": 0}:
        vars(contest).update(change)
        contest.save()
        assert standings(contest, frozen=True) == board
    Round.objects.update(unfrozen=True)
    assert "40<small>1 try" in table()


def test_a_long_board_comes_in_pages_that_always_show_the_reader(site):
    learner = site.user("zz")
    site.record(
        Round.practice(),
        *[(f"u{at}", 1, A, "WA", 99 - at) for at in range(60)],
        ("zz", 1, A, "WA", 0),
    )
    first = learner.text("/scoreboard/")
    assert first.count('<td class="person"') == 51 and 'class="you"' in first
    assert learner.text("/scoreboard/?page=2").count('<td class="person"') == 11


def test_an_email_used_as_a_username_is_not_shown(site):
    site.record(Round.practice(), ("student@example.org", 1, A, "AC", 100))
    page = site.user().text("/scoreboard/")
    assert "student" in page and "example.org" not in page


@pytest.mark.parametrize(
    ("path", "column"),
    [("results", "name"), ("gradebook-moodle", "Full name"), ("gradebook-canvas", "Student")],
)
def test_an_export_holds_no_formulas_and_waits_for_verdicts(site, path, column):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "a;=1", 'x",=1']
    site.record(Round.practice(), *[(f"u{at}", 1, A, "AC", 100) for at in range(len(names))])
    for at, name in enumerate(names):
        User.objects.filter(username=f"u{at}").update(name=name)
    organiser, path = site.organiser(), f"/admin/{path}.csv"
    written = [row[column] for row in organiser.table(path)][-len(names) :]
    assert written == [f"'{name}" for name in names[:5]] + ["a;'=1", 'x",=1']
    for unsettled in {"pending": True}, {"pending": False, "verdict": "JE"}:
        Submission.objects.filter(user__username="u0").update(**unsettled)
        assert organiser.get(path).status_code == 409


def test_the_gradebook_has_every_student_and_round_as_canvas_and_moodle_read_them(site):
    site.user("first", name="Ü, One", student_id="007", section="A", email="first@example.org")
    site.user("second", section="B"), site.user("third", section="A")
    past = site.round("homework", end=-1, slugs={A: 10}, title="Week (1)", visible=False)
    exam = site.round("exam", sections=["A"], title="Final Score")
    site.round("contest", start=5)
    site.record(past, ("first", 1, A, "WA", 25))
    site.record(exam, ("first", 1, A, "AC", 100))
    third = User.objects.get(username="third")
    Extension.objects.create(round=past, user=third, due=minutes(5), end=minutes(5))
    organiser = site.organiser()
    canvas = organiser.get("/admin/gradebook-canvas.csv").content
    assert [row[:-1] for row in csv.reader(io.StringIO(canvas.decode()))] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "homework", "exam", "Contest"],
        ["Points Possible", "", "", "", "", "10", "100", "100"],
        ["Ü, One", "", "007", "first", "A", "2.5", "100", ""],
        ["second", "", "", "second", "B", "0", "", ""],
        ["third", "", "", "third", "A", "", "", ""],
    ]
    first, third = organiser.table("/admin/gradebook-moodle.csv?round=exam")
    assert (first["ID number"], first["Email address"], first["exam"]) == (
        "007",
        "first@example.org",
        "100",
    )
    page = organiser.text("/admin/gradebook/?section=A")
    assert "102.5" in page and "third" in page and "second" not in page


def test_searching_the_gradebook_for_a_whole_name_finds_only_that_student(site):
    site.user("student1"), site.user("student10")
    organiser = site.organiser()
    assert "student10" not in organiser.text("/admin/gradebook/?q=STUDENT1")
    assert "student10" in organiser.text("/admin/gradebook/?q=stud")


def test_the_class_view_counts_students_and_links_to_their_work(site):
    stuck, recovered = site.user("stuck"), site.user("recovered")
    site.judged(stuck, NO_EPSILON)
    latest = site.judged(stuck, NO_EPSILON)["url"]
    site.judged(recovered, NO_EPSILON)
    site.record(Round.practice(), ("recovered", 1, A, "AC", 100), ("slow", 1, A, "TLE", 0))
    Problem.objects.filter(slug=A).update(in_practice=False)
    organiser = site.organiser()
    assert "3 tried · 1 solved · 2 still stuck" in organiser.text("/rounds/practice/mistakes/")
    page = organiser.text("/rounds/practice/mistakes/layernorm/")
    assert "2 students · 1 still stuck" in page and "ε" in page and f'href="{latest}"' in page
    assert "Time limit exceeded, with no named mistake" in page
