"""An organiser's first hour, and the account page."""

import csv
import shutil

from playwright.sync_api import expect

from mljudge_tools.server.models import Problem, User
from server.browser.live import follow, press
from server.programs import sum_package

ROSTER = "First Name,Last Name,SID,Email,Role,Section\nStudent,One,71,o'ne@example.org,Student,A\n"


def choose(page, label, name, data):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def passwords(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Confirm and download").dblclick()
    with open(started.value.path(), encoding="utf-8-sig", newline="") as file:
        return {row["username"]: row["password"] for row in csv.DictReader(file)}


def test_a_roster_survives_a_double_click_and_its_passwords_can_be_reissued(live):
    page = live.open("/admin/import-users/", live.organiser())
    choose(page, "CSV file", "a.csv", (ROSTER + "A,B,,no address,Student,\nC,D,,,,\n").encode())
    press(page, "Preview")
    expect(page.get_by_role("alert").get_by_role("listitem")).to_have_count(2)
    choose(page, "CSV file", "a.csv", ROSTER.encode())
    press(page, "Preview")
    expect(page.get_by_text("1 user to add")).to_be_visible()
    first = passwords(page)["o'ne@example.org"]
    assert User.objects.get(student_id="71").check_password(first)

    follow(page, "All users")
    page.get_by_role("row", name="Student One").get_by_role("checkbox").check()
    page.locator("select[name=action]").select_option(label="Give them new passwords")
    page.locator("button[name=index]").click()
    second = passwords(page)["o'ne@example.org"]
    assert second != first and User.objects.get(student_id="71").check_password(second)


def test_reloading_keeps_the_token_that_was_just_copied(live):
    page = live.open("/account/", live.user())
    press(page, "Make a token")
    token = page.locator("#token").inner_text()
    digest = User.objects.get(username="learner").token_digest
    page.reload()
    expect(page.locator("#token")).to_have_text(token)
    assert User.objects.get(username="learner").token_digest == digest


def test_a_problem_is_uploaded_edited_replaced_and_deleted(live, tmp_path):
    def upload(name, statement):
        folder = sum_package(tmp_path, ("problem.md", statement))
        page.get_by_label("Zip").set_input_files(
            shutil.make_archive(tmp_path / name, "zip", folder)
        )
        press(page, "Add a problem or a homework")

    page = live.open("/admin/server/problem/add/", live.organiser())
    upload("lnk", "The first\nstatement.")
    page.get_by_label("Title").fill("Typed")
    press(page, "Save and continue editing")
    follow(page, "Replace its package")
    upload("another name", "The second statement.")
    expect(page.get_by_text("kept (title)")).to_be_visible()
    assert "second" in Problem.objects.get(slug="lnk", title="Typed").statement
    follow(page, "Delete")
    press(page, "Yes, I’m sure")
    expect(page.get_by_text("deleted successfully")).to_be_visible()
