"""Reading class lists, making their accounts, and giving out passwords."""

import csv
import html
import io
import re

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from mljudge_tools.server.accounts.rosters import read_roster
from mljudge_tools.server.models import User

IMPORT, REISSUE = "/admin/import-users/", "/admin/reissue-passwords/"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"One, Student",101,0071,s1@example.org,Lab A,9.00,90.00
"Student, Test",103,,9f8e7d6c5b4a,Lab A,,
"""
CANVAS_SPLIT = """LastName;FirstName;ID;SIS User ID;SIS Login ID;Integration ID;Section;Quiz (501)
    Points Possible;;;;;;;10,00
One;Student;101;0071;s1@example.org;;Lab A;9,00
Student;Test;103;;9f8e7d6c5b4a;;Lab A;
"""
CANVAS_ANALYTICS = """Student Name,Student ID,Student SIS ID,Email,Section Name
Student One,101,0071,s1@example.org,Lab A
"""
MOODLE = """\ufeff"First name","Last name","ID number","Email address",Groups
Student,One,0071,s1@example.org,"Lab A"
"""
GRADESCOPE = """First Name,Last Name,SID,Email,Role,Section
Student,One,0071,s1@example.org,Student,Lab A
First,Assistant,,ta@example.org,TA,
"""


def read(text):
    return [entry for entry in read_roster(text.encode(), "a.csv") if not entry.left_out]


def preview(organiser, text):
    upload = SimpleUploadedFile("a.csv", text.encode())
    return organiser.post(IMPORT, {"file": upload}).content.decode()


def confirm(organiser, page, path=IMPORT):
    ticket = html.unescape(re.search(r'name="ticket" value="([^"]+)"', page)[1])
    response = organiser.post(path, {"ticket": ticket})
    rows = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))
    return {row["username"]: row for row in rows}


def imported(organiser, text):
    return confirm(organiser, preview(organiser, text))


@pytest.mark.parametrize("text", [CANVAS, CANVAS_SPLIT, CANVAS_ANALYTICS, MOODLE, GRADESCOPE])
def test_a_platforms_roster_gives_its_students_with_id_and_section(text):
    found = [(one.username, one.name, one.student_id, one.section) for one in read(text)]
    assert found == [("s1@example.org", "Student One", "0071", "Lab A")]


@pytest.mark.parametrize(
    "text",
    [
        'username,name\nu1,"Ü, One"\nu2,Two',
        '\ufeffUsername,Full Name\r\nu1,"Ü, One"\r\n,\r\n\r\nu2,Two\r\n',
        "sep=;\nUSERNAME;NAME;\nu1;Ü, One;\nu2;Two;\n",
        "Class list\t\n\nName\tUser name\tRoom\n Ü,  One \t u1\t5\nTwo\tu2\n",
        'Login, First name, Last name\ru1, "Ü,", One\ru2, Two,\r',
        'Student Name,username\n"Ü, One",u1\nStudent Name,username\nTwo,u2',
    ],
)
def test_a_list_of_users_is_read_as_spreadsheets_save_it(text):
    assert [(one.username, one.name) for one in read(text)] == [("u1", "Ü, One"), ("u2", "Two")]


@pytest.mark.parametrize("header", ["email\n", "Email;\r\n", "email,,\n", ""])
@pytest.mark.parametrize("end", ["\n", ";\r\n", ",,\n"])
def test_a_list_of_addresses_alone_is_read(header, end):
    addresses = ["o'brien@example.org", "s2@example.org"]
    assert [one.username for one in read(header + end.join(addresses) + end)] == addresses


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"u1,One\n", "needs a header"),
        (b"username\n", "no users"),
        (b"username,login\na,b\n", "two columns"),
        (b'username,name\nu1,"One\nu2,Two\n', "not a CSV file"),
        ("username\né".encode("cp1252"), "save it as CSV UTF-8"),
        ("username\nu".encode("utf-16-le"), "save it as CSV UTF-8"),
        (b"username\n" + b"u\n" * 5001, "limit of 5000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unclear_list_of_users_is_refused_with_the_cause(data, cause):
    with pytest.raises(ValidationError, match=cause):
        read_roster(data, "a.csv")


def test_every_bad_row_is_reported_and_nobody_is_imported(site):
    rows = "good,,\nnot good,,\nGOOD,,\nu5,One,,Two\n,One,\nu7,,1\n"
    page = html.unescape(preview(site.organiser(), "username,name,password\n" + rows))
    causes = ["3: username 'not good'", "4: 'GOOD' is already on line 2", "5: more cells"]
    for cause in [*causes, "6: username", "7: This password is too short"]:
        assert f"a.csv, line {cause}" in page
    assert "ticket" not in page and User.objects.count() == 1


def test_nothing_is_stored_before_the_preview_is_confirmed(site):
    organiser = site.organiser()
    page = preview(organiser, GRADESCOPE)
    assert "Student One" in page and "not a student (TA)" in page and User.objects.count() == 1
    confirm(organiser, page)
    assert User.objects.filter(student_id="0071", section="Lab A").count() == 1
    assert User.objects.count() == 2


def test_imported_users_can_log_in_and_existing_ones_keep_their_passwords(site):
    text = "username,password\nfirst,\nsecond,given password\nORGANISER,stolen password\n"
    table = imported(site.organiser(), text)
    assert table["second"]["password"] == table["organiser"]["password"] == ""
    assert site.anonymous().login(username="first", password=table["first"]["password"])
    assert site.anonymous().login(username="second", password="given password")
    assert not site.anonymous().login(username="organiser", password="stolen password")


def test_confirming_twice_gives_the_same_passwords_and_a_new_import_gives_none(site):
    organiser = site.organiser()
    page = preview(organiser, "username\nfirst\n")
    once = confirm(organiser, page)
    assert once["first"]["password"] and confirm(organiser, page) == once
    again = preview(organiser, "username\nfirst\n")
    assert "already there" in again and "ticket" not in again


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("username,email\ns1,s1@example.org", "email,section\nS1@example.org,B"),
        ("email\ns1@example.org", "username,email,section\ns1,s1@example.org,B"),
        ("username,SID,section\ns1,0071,A", "email,SID,section\ns1@example.org,0071,B"),
    ],
)
def test_one_person_under_another_name_keeps_their_account_and_moves_section(site, first, later):
    organiser = site.organiser()
    assert imported(organiser, first).keys() == imported(organiser, later).keys()
    assert [user.section for user in User.objects.exclude(username="organiser")] == ["B"]


def test_a_row_that_could_be_two_people_is_refused(site):
    organiser = site.organiser()
    imported(organiser, "username,email\nt1,coach@example.org\nt2,coach@example.org")
    assert "could be t1 or t2" in preview(organiser, "email\ncoach@example.org")


def test_passwords_are_reissued_in_bulk_once(site):
    organiser, first, second = site.organiser(), site.user("first"), site.user("second")
    chosen = [one.user.pk for one in (organiser, first, second)]
    fields = {"action": "reissue", "_selected_action": chosen}
    page = organiser.post("/admin/server/user/", fields).content.decode()
    assert first.api("problems").status_code == 200
    table = confirm(organiser, page, REISSUE)
    assert table.keys() == {"first", "second"} and confirm(organiser, page, REISSUE) == table
    assert first.api("problems").status_code == 401
    assert site.anonymous().login(username="second", password=table["second"]["password"])

    first.user.set_password("chosen since then")
    first.user.save()
    assert confirm(organiser, page, REISSUE)["first"]["password"] == ""
    assert site.anonymous().login(username="first", password="chosen since then")
