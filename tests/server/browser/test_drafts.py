"""No way of leaving a page, or of having two, loses code."""

import pytest

from mljudge_tools.server.models import Draft, Problem, Site, Submission
from server.browser.live import code, follow, press, tab, write
from server.inside import PASSWORD
from server.outside import wait_for
from server.programs import FUNCTION, RIGHT, WITH_A_MODULE, notebook, zip_of

expect = pytest.importorskip("playwright.sync_api").expect
LAYERNORM = "/problems/layernorm/"


def stored(language="python"):
    return list(Draft.objects.filter(language=language).values_list("text", flat=True))


def upload(page, name, content):
    code(page)
    page.get_by_label("Upload a file").set_input_files(
        {"name": name, "mimeType": "", "buffer": content}
    )


@pytest.fixture
def other(live):
    """A second language."""
    others = [name for name in Site.objects.get().languages if name != "python"]
    return others[0] if others else pytest.skip("only Python is installed")


def test_going_back_never_mixes_two_languages(live, other):
    page = live.open(LAYERNORM, live.user())
    write(page, "mine = 1", saved=None)
    follow(page, "Practice")
    page.locator("a[href='/problems/adam/']").click()
    code(page)
    page.get_by_label("Language").select_option(other)
    page.go_back()
    page.go_back()
    assert code(page) == "mine = 1"
    expect(page.get_by_label("Language")).to_have_value("python")
    write(page, "mine = 2")
    page.get_by_label("Language").select_option(other)
    write(page, "// the other")
    page.get_by_text("Your own input").click()
    page.get_by_label("Your own input").fill("4 5 6")
    page.reload()
    assert code(page) == "// the other"
    expect(page.get_by_label("Your own input")).to_have_value("4 5 6")
    assert (stored(), stored(other)) == (["mine = 2"], ["// the other"])


def test_code_outlasts_logging_out_and_in_and_stays_out_of_the_browser(live):
    page = live.open(LAYERNORM, live.user())
    write(page, "before = 1", saved=None)
    follow(page, "learner")
    press(page, "Log out")
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    assert "before" not in page.evaluate("JSON.stringify(localStorage)")
    page.goto(LAYERNORM)
    assert "before" not in code(page)
    write(page, "logged_out = 1", saved="Kept in this browser")
    page.reload()
    assert code(page) == "logged_out = 1"
    write(page, "logged_out = 2", saved="Kept in this browser")
    follow(page, "Log in to submit")
    page.get_by_label("Username").fill("learner")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    assert code(page) == "logged_out = 2"
    assert stored() == ["logged_out = 2", "before = 1"]
    press(page, "Open")
    assert code(page) == "before = 1"


def test_a_second_tab_follows_and_a_second_computer_overwrites_nothing(live):
    learner = live.user()
    first = live.open(LAYERNORM, learner)
    write(first, "version = 1")
    second, elsewhere = tab(first.context, LAYERNORM), live.open(LAYERNORM, learner)
    assert code(second) == code(elsewhere) == "version = 1"
    elsewhere.context.set_offline(True)
    write(first, "version = 2")
    expect(second.locator(".ace_content")).to_have_text("version = 2")
    write(elsewhere, "version = 1.5", saved="Kept in this browser")
    elsewhere.context.set_offline(False)
    elsewhere.clock.fast_forward(6000)
    expect(elsewhere.get_by_text("Another version of this draft is kept")).to_be_visible()
    assert sorted(stored()) == ["version = 1.5", "version = 2"]
    press(elsewhere, "Discard")
    wait_for(lambda: stored() == ["version = 1.5"])


def test_submissions_in_each_language_stay_at_hand_and_an_old_one_opens(live, other):
    learner = live.user()
    old = learner.send("old = 1").json()["url"]
    learner.send("new = 1")
    learner.send("// the other", language=other)
    page = live.open(LAYERNORM, learner)
    code(page)
    page.get_by_label("Language").select_option("python")
    assert code(page) == "new = 1"
    write(page, "newest = 1")
    page.goto(old)
    follow(page, "Open in the editor")
    assert code(page) == "old = 1"
    write(page, "old = 2")
    page.reload()
    assert code(page) == "old = 2"
    page.get_by_label("Start again").select_option("Whole program")
    assert code(page) == Problem.objects.get(slug="layernorm").starters["python"]
    expect(page.get_by_text("2 other versions of this draft are kept")).to_be_visible()


def test_a_draft_that_the_last_release_left_in_the_browser_is_taken_in(live):
    learner = live.user()
    page = live.open("/", learner)
    page.evaluate(f"localStorage.setItem('draft/{learner.user.pk}/0/layernorm/python', 'kept = 1')")
    page.goto(LAYERNORM)
    assert code(page) == "kept = 1"
    wait_for(lambda: stored() == ["kept = 1"])


def test_a_notebook_opens_as_its_code_and_a_zip_is_handed_in_whole(live):
    page = live.open(LAYERNORM, live.user())
    upload(
        page,
        "mine.ipynb",
        notebook("%matplotlib inline", FUNCTION, "plot(solve([1]))", picture_bytes=1 << 20),
    )
    expect(page.locator(".ace_content")).to_contain_text("x.var()")
    assert code(page) == FUNCTION
    upload(page, "broken.ipynb", b"{")
    expect(page.locator("#trial")).to_contain_text("broken.ipynb: not a notebook")
    upload(page, "mine.zip", zip_of(WITH_A_MODULE))
    expect(page.locator("#attached")).to_contain_text("mine.zip")
    press(page, "Submit")
    expect(page.locator("#result h2")).to_have_text("Accepted")
    assert Submission.objects.get().archive
    press(page, "Use the editor instead")
    assert code(page) == FUNCTION
    upload(page, "MINE.PY", b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode())
    expect(page.locator(".ace_content")).to_contain_text("variance")
    assert code(page) == RIGHT
