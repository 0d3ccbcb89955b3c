"""A learner's whole visit, in Chromium."""

import shutil

import pytest

from server.programs import NO_EPSILON, RIGHT

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)


@pytest.fixture
def page():
    names = "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path)
        yield browser.new_page(viewport={"width": 1280, "height": 900})
        browser.close()


def type_program(page, source):
    page.locator(".ace_content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(source)


def test_from_registering_through_a_diagnosis_to_the_scoreboard(page, processes, tmp_path):
    server = processes.serve("--workers", 1)
    faults, requests = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    page.goto(server.url)
    page.get_by_role("link", name="Register").click()
    page.get_by_label("Username").fill("learner")
    page.get_by_label("Name", exact=True).fill("<b>Learner</b>")
    page.get_by_label("Password", exact=True).fill("correct horse")
    page.get_by_label("Password again").fill("correct horse")
    page.get_by_role("button", name="Register").click()

    page.locator("a[href='/problems/layernorm/']").click()
    expect(page.locator("math mfrac").first).to_be_visible()
    expect(page.locator(".ace_content")).to_contain_text("def solve")
    type_program(page, NO_EPSILON)
    page.reload()
    expect(page.locator(".ace_content")).to_contain_text("variance or 1")
    page.evaluate("window.notReloaded = true")

    result = page.locator("#result")
    page.get_by_role("button", name="Run the samples").click()
    expect(result).to_contain_text("Samples only")
    expect(result.locator("h2")).to_have_text("Accepted")
    page.get_by_text("Your own input").click()
    page.get_by_label("Your own input").fill("0.001 0.002 0.003")
    page.get_by_role("button", name="Run on this input").click()
    expect(result).to_contain_text("-0.3062")
    page.get_by_role("button", name="Submit").click()
    expect(result).to_contain_text("Submission 3")
    expect(result.locator("h2")).to_have_text("Wrong answer")
    expect(result.locator(".why")).to_contain_text("ε")

    (tmp_path / "right.py").write_text(RIGHT)
    page.get_by_label("Upload a file").set_input_files(tmp_path / "right.py")
    expect(page.locator(".ace_content")).to_contain_text("variance + 1e-5")
    page.get_by_role("button", name="Submit").click()
    expect(result.locator("h2")).to_have_text("Accepted")
    expect(page.locator("#solved")).to_be_visible()
    expect(page.locator("#recent tbody tr").first).to_contain_text("Accepted")
    assert page.evaluate("window.notReloaded")

    type_program(page, "variance = 'a draft'")
    page.get_by_role("link", name="Scoreboard").click()
    expect(page.locator("tr.you td")).to_have_text(["1", "<b>Learner</b> learner", "1", "100"])

    page.set_viewport_size({"width": 360, "height": 740})
    paths = ["", "problems/layernorm/", "submissions/", "submissions/3/", "scoreboard/", "account/"]
    for path in paths:
        page.goto(f"{server.url}/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
    assert "variance" in page.evaluate("JSON.stringify(localStorage)")
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0
    assert faults == []
    assert [url for url in requests if not url.startswith((server.url, "data:"))] == []
