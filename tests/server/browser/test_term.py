"""A term's work, and the ways in which marks could go wrong."""

import pytest

from mljudge_tools.server.models import Problem, Round, Submission
from server.browser.live import code, download, follow, later, press, set_time, tab, write
from server.inside import minutes
from server.programs import FUNCTION, NO_EPSILON, RIGHT, sum_package

expect = pytest.importorskip("playwright.sync_api").expect


def add_problem(page, title, points=""):
    row = page.locator("#problem-rows li").last
    position = page.locator("#problem-rows li").count() - 1
    row.get_by_label("Problem").select_option(label=title)
    page.get_by_label("Points").nth(position).fill(points)


def hand_in(page, source, verdict):
    write(page, source, saved=None)
    press(page, "Submit")
    expect(page.locator("#result h2")).to_have_text(verdict)


def test_a_homework_from_setting_it_to_the_gradebook(live):
    first = live.user("first", section="A", student_id="001")
    second = live.user("second", section="A", student_id="002")
    live.user("absent", section="A"), live.user("elsewhere", section="B")
    staff = live.open("/admin/", live.organiser())
    follow(staff, "New homework")
    staff.get_by_label("Title").fill("Week 1")
    staff.get_by_label("A", exact=True).check()
    set_time(staff, "Start", -600)
    set_time(staff, "Due", -60)
    set_time(staff, "Closes", 60)
    staff.get_by_label("Late penalty").fill("25")
    add_problem(staff, "Adam", "6")
    add_problem(staff, "Layer normalization", "4")
    staff.get_by_label("Move up").nth(1).click()
    staff.get_by_role("button", name="Save").dblclick()
    expect(staff.locator("tbody a")).to_have_text(["A Layer normalization", "B Adam"])

    page = live.open("/", first)
    follow(page, "Week 1")
    expect(page.get_by_role("link", name="Scoreboard")).to_have_count(0)
    follow(page, "Layer normalization")
    hand_in(page, FUNCTION, "Accepted")
    follow(page, "Week 1")
    expect(page.locator(".tally")).to_contain_text("3 of 10 points")
    live.judged(second, NO_EPSILON)

    assistant = live.open("/rounds/week-1/mistakes/", live.assistant())
    expect(assistant.locator("thead")).to_contain_text("2 tried · 1 solved · 1 still stuck")
    follow(assistant, "ε")
    follow(assistant, "second")
    expect(assistant.locator(".ace_content")).to_contain_text("variance or 1")
    press(assistant, "Rejudge")
    expect(assistant.locator("#result h2")).to_have_text("Wrong answer")
    assistant.goto("/rounds/week-1/marks/")
    follow(assistant, "first")
    set_time(assistant, "Due", 30)
    press(assistant, "Extend")
    expect(assistant.locator("h2").first).to_have_text("first: 4 points")
    assistant.get_by_label("Problem").select_option(label="Adam (of 6)")
    assistant.get_by_label("Points").fill("2.5")
    assistant.get_by_label("Reason").last.fill("Shown in class")
    press(assistant, "Set the points")
    expect(assistant.locator("h2").first).to_have_text("first: 6.5 points")
    page.reload()
    expect(page.locator("#round")).to_contain_text("Shown in class")

    Round.objects.filter(slug="week-1").update(end=minutes(-1), visible=False)
    staff.goto("/admin/gradebook/")
    _, rows = download(staff, "For Canvas")
    marks = [(row["Student"], row["SIS User ID"], row["Week 1"]) for row in rows]
    assert marks == [
        ("Points Possible", "", "10"),
        ("absent", "", "0"),
        ("elsewhere", "", ""),
        ("first", "001", "6.5"),
        ("second", "002", "0"),
    ]


def test_an_exam_hides_all_else_and_questions_are_answered(live):
    learner, neighbour = live.user(), live.user("neighbour")
    page = live.open("/problems/layernorm/", learner)
    write(page, "prepared = 1")
    live.round("exam")
    later(page, page.get_by_text("Exam · Problem A"))
    assert "prepared" not in code(page)
    expect(page.get_by_role("link", name="Practice")).to_have_count(0)
    page.goto("/rounds/exam/questions/")
    page.get_by_label("Your question").fill("Is n even?")
    press(page, "Ask")

    staff = live.open("/admin/", live.assistant())
    follow(staff, "1 question to answer")
    staff.get_by_label("Answer").fill("Not always.")
    press(staff, "Answer privately")
    later(page, page.get_by_text("Not always."))
    assert "even" not in neighbour.text("/rounds/exam/questions/")
    staff.get_by_text("Change").click()
    press(staff, "Answer to all")
    expect(staff.get_by_role("status")).to_have_text("Answered to all.")
    seen = neighbour.text("/rounds/exam/questions/")
    assert "Is n even?" in seen and "learner" not in seen


def test_an_export_waits_for_the_verdicts_of_the_last_minute(live):
    contest, winner = live.contest(), live.user("winner")
    live.record(contest, ("early", 1, "layernorm", "WA", 40))
    with live.held():
        winner.send(RIGHT)
        Round.objects.filter(pk=contest.pk).update(end=minutes(0))
        page = live.open("/rounds/contest/scoreboard/", live.organiser())
        expect(page.get_by_text("Not final: 1 submission is still being judged")).to_be_visible()
        follow(page, "Export as CSV")
        expect(page.locator("h1")).to_have_text("Not final yet")
        assert download(page, "Export without")[0] == "results-contest-provisional.csv"
    live.work()
    name, rows = download(page, "Try again")
    assert (name, rows[0]["username"]) == ("results-contest.csv", "winner")


def test_failing_only_the_sample_of_a_pass_fail_package_earns_nothing(live, tmp_path):
    live.add_problem(sum_package(tmp_path))
    page = live.open("/problems/sum/", live.user())
    hand_in(page, "print(max(4, sum(map(int, input().split()))))", "Wrong answer")
    expect(page.locator("#result")).to_contain_text("1 of 1 passed")
    page.goto("/scoreboard/")
    expect(page.locator("tr.you td")).to_have_text(["1", "learner", "0", "0"])


def test_changing_a_contest_or_a_contestant_spoils_no_standings(live):
    contest = live.contest(start=-100, end=10, freeze_minutes=30, scoring="icpc")
    live.record(contest, ("early", 5, "layernorm", "AC", 100), ("late", 90, "layernorm", "AC", 100))
    page = live.open("/rounds/contest/edit/", live.organiser())
    old = tab(page.context, "/rounds/contest/edit/")
    set_time(page, "Start", -60)
    set_time(page, "End", 120)
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("The rank or penalty of 2 students changes.")
    expect(page.get_by_role("alert")).to_contain_text("The scoreboard is frozen, and stays so")
    assert Round.objects.get(pk=contest.pk).end == contest.end
    press(page, "Save anyway")
    follow(page, "Scoreboard")
    expect(page.locator("td.cell")).to_have_text(["01 try", "?1 try"])
    press(old, "Save")
    expect(old.get_by_role("alert")).to_contain_text("changed after you opened this form")

    Round.objects.filter(pk=contest.pk).update(end=minutes(-1), unfrozen=True)
    early, late = Submission.objects.order_by("id").values_list("user", flat=True)
    page.goto(f"/admin/server/user/{early}/change/")
    page.get_by_label("Role").select_option("assistant")
    press(page, "Save")
    page.goto(f"/admin/server/user/{late}/change/")
    page.get_by_label("Active").uncheck()
    press(page, "Save")
    expect(page.get_by_text("changed successfully")).to_be_visible()
    page.goto("/rounds/contest/scoreboard/")
    expect(page.locator("td.person")).to_have_text(["early", "late"])


def test_a_hidden_problem_keeps_its_marks_and_no_old_tab_reopens_it(live):
    live.record(Round.practice(), ("first", 1, "layernorm", "AC", 100))
    live.user("idle")
    layernorm = Problem.objects.get(slug="layernorm")
    page = live.open("/admin/server/problem/?q=layernorm", live.organiser())
    old_list = tab(page.context, "/admin/server/problem/?q=layernorm")
    old_form = tab(page.context, f"/admin/server/problem/{layernorm.pk}/change/")
    page.locator("[name=form-0-in_practice]").uncheck()
    press(page, "Save")
    expect(page.get_by_text("changed successfully")).to_be_visible()
    old_list.locator("[name=form-0-order]").fill(str(layernorm.order + 1))
    for old in old_list, old_form:
        press(old, "Save")
        expect(old.get_by_text("changed successfully")).to_be_visible()
    stored = Problem.objects.values_list("in_practice", "order", "edited").get(slug="layernorm")
    assert stored == (False, layernorm.order + 1, [])
    page.goto("/scoreboard/")
    _, rows = download(page, "Export as CSV")
    assert [(row["username"], row["layernorm"]) for row in rows] == [
        ("first", "100"),
        ("idle", "0"),
    ]
