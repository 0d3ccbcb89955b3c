"""A learner's visit, and pages that must not mislead."""

import pytest

from mljudge_tools.server.models import Problem, Round, Submission
from server.browser.live import code, follow, later, press, tab, write
from server.inside import PASSWORD, minutes
from server.programs import FUNCTION, NO_EPSILON, RIGHT

expect = pytest.importorskip("playwright.sync_api").expect
LAYERNORM = "/problems/layernorm/"
PHONE = {"width": 360, "height": 740}


def test_from_registering_through_a_diagnosis_to_the_scoreboard(live):
    page = live.open("/")
    follow(page, "Register")
    page.get_by_label("Username").fill("learner")
    page.get_by_label("Name", exact=True).fill("<b>Learner</b>")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    press(page, "Register")

    page.locator(f"a[href='{LAYERNORM}']").click()
    expect(page.locator("math mfrac").first).to_be_visible()
    assert "def solve" in code(page) and "input()" not in code(page)
    write(page, NO_EPSILON)
    trial, result = page.locator("#trial"), page.locator("#result")
    press(page, "Run the samples")
    expect(trial.locator("h2")).to_have_text("Passes the samples")
    expect(trial.locator("dt")).to_have_text(["Input", "Expected", "Output"])
    expect(trial).not_to_contain_text("Accepted")
    page.get_by_text("Your own input").click()
    page.get_by_label("Your own input").fill("0.001 0.002 0.003")
    press(page, "Run on this input")
    expect(trial).to_contain_text("-0.3062")
    page.get_by_role("button", name="Submit").dblclick()
    expect(result.locator("h2")).to_have_text("Wrong answer")
    expect(result.locator(".why").first).to_contain_text("ε")
    assert Submission.objects.filter(kind="graded").count() == 1

    write(page, FUNCTION)
    press(page, "Submit")
    expect(result.locator("h2")).to_have_text("Accepted")
    expect(page.locator("#solved")).to_be_visible()
    expect(page.locator("#recent tbody tr").first).to_contain_text("Accepted")
    follow(page, "Practice")
    expect(page.locator(".tally")).to_contain_text("1 of ")
    follow(page, "Scoreboard")
    expect(page.locator("tr.you td")).to_have_text(["1", "<b>Learner</b> learner", "1", "100"])


def test_a_verdict_reaches_every_open_page_and_no_trial_hides_it(live):
    learner = live.user()
    page = live.open(LAYERNORM, learner)
    board = tab(page.context, "/scoreboard/")
    write(page, RIGHT)
    with live.held():
        press(page, "Submit")
        expect(page.locator("#result")).to_contain_text("Queued")
        press(page, "Run the samples")
        expect(page.locator("#trial")).to_contain_text("Queued")
        history, reloaded = tab(page.context, "/submissions/"), tab(page.context, LAYERNORM)
        expect(history.locator("tbody")).to_contain_text("Queued")
    expect(page.locator("#trial h2")).to_have_text("Passes the samples")
    expect(page.locator("#result h2")).to_have_text("Accepted")
    expect(reloaded.locator("#result h2")).to_have_text("Accepted")
    later(history, history.get_by_text("Accepted"))
    later(board, board.locator("tr.you", has_text="100"))


def test_the_verdict_comes_first_and_then_the_editor_marks_the_line(live):
    page = live.open(LAYERNORM, live.user())
    write(page, RIGHT.replace("value - mean) /", "value + mean) /"))
    press(page, "Submit")
    expect(page.locator("#result h2")).to_have_text("Wrong answer")
    expect(page.locator(".faulty-number")).to_have_text("4")
    expect(page.locator("#result .location details pre")).to_be_hidden()
    page.get_by_text("Show the fix").click()
    expect(page.locator("#result .location details pre")).to_contain_text("value - mean")
    write(page, RIGHT)
    expect(page.locator(".faulty-number")).to_have_count(0)


def test_an_open_page_learns_of_a_new_start_a_new_end_and_an_announcement(live):
    contest = live.contest(start=30, end=90)
    stored = Round.objects.filter(pk=contest.pk)
    page = live.open("/rounds/contest/", live.user())
    expect(page.locator("#banner")).to_contain_text("starts in 0:")
    stored.update(start=minutes(-1))
    later(page, page.get_by_role("link", name="Layer normalization"))
    follow(page, "Layer normalization")
    write(page, "half_done = 1")
    stored.update(end=minutes(-0.5))
    later(page, page.get_by_text("The contest is over."))
    stored.update(end=minutes(600))
    contest.messages.create(answer="You have <b>more</b> time.", public=True)
    later(page, page.get_by_role("button", name="Submit"))
    expect(page.locator("#banner")).to_contain_text("ends in 9:")
    expect(page.locator("#banner")).to_contain_text("You have <b>more</b> time.")
    assert code(page) == "half_done = 1"


def test_the_list_filters_and_hints_open_one_at_a_time(live):
    Problem.objects.filter(slug="layernorm").update(hints=["First $x$.", "Second."])
    layernorm = Problem.objects.get(slug="layernorm")
    page = live.open("/")
    page.get_by_label("Topics").get_by_text(layernorm.topic, exact=True).click()
    page.get_by_label("Difficulties").get_by_text(layernorm.difficulty).click()
    alike = Problem.objects.filter(topic=layernorm.topic, difficulty=layernorm.difficulty)
    expect(page.locator(".topics li")).to_have_count(alike.count())
    follow(page, "Layer normalization")
    expect(page.get_by_text("Hint 2 of 2")).to_be_hidden()
    page.get_by_text("Hint 1 of 2").click()
    expect(page.get_by_text("Second.")).to_be_hidden()
    page.get_by_text("Hint 2 of 2").click()
    expect(page.get_by_text("Second.")).to_be_visible()


def test_pages_fit_a_phone_and_show_times_in_the_sites_zone(live):
    live.set(time_zone="Asia/Tokyo")
    learner, organiser = live.user(name="Averyveryverylongfamilyname"), live.organiser()
    slugs = list(Problem.objects.values_list("slug", flat=True)[:13])
    live.record(live.contest(slugs=slugs), *[("learner", 1, slug, "WA", 5) for slug in slugs])
    page = live.open("/rounds/contest/scoreboard/", learner, timezone_id="America/Lima")
    assert page.locator(".person bdi").bounding_box()["height"] < 30
    assert page.locator(".scroll").evaluate("box => box.scrollWidth == box.clientWidth")

    page.set_viewport_size(PHONE)
    staff = live.open("/admin/", organiser, viewport=PHONE)
    theirs = [
        "",
        "rounds/",
        "rounds/contest/",
        "rounds/contest/scoreboard/",
        "account/",
        "submissions/",
    ]
    its = ["admin/", "admin/gradebook/", "admin/server/problem/", "admin/server/user/"]
    its += [f"rounds/contest/{part}/" for part in ("edit", "marks", "mistakes", "questions")]
    for shown, paths in (page, theirs), (staff, its):
        for path in paths:
            assert shown.goto(f"/{path}").ok
            assert shown.evaluate("document.documentElement.scrollWidth") == 360, path
    expect(page.locator("tbody time").first).to_be_visible()
    expect(page.locator("tbody time").first).to_contain_text("JST")

    Round.objects.filter(slug="contest").update(description=f"$$\n{'x + ' * 40}1\n$$")
    page.goto("/rounds/contest/")
    formula = page.locator("math")
    assert formula.evaluate("box => box.scrollWidth > box.clientWidth")
    assert "gradient" in formula.evaluate("box => getComputedStyle(box).backgroundImage")
