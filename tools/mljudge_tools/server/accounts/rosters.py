"""Read a class list, as a spreadsheet saves it or as Canvas, Moodle or Gradescope exports it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from mljudge_tools.server.models import User

MAX_USERS = 5000
MAX_FILE_BYTES = 2 << 20
_HEADER_WITHIN_LINES = 50
_MARKS = ",;\t|"
_HEADINGS = {
    "username": ("username", "user", "login", "loginid", "sisloginid"),
    "name": ("name", "fullname", "studentname"),
    "sortable": ("student", "sortablename"),  # Canvas writes "Last, First".
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "email": ("email", "emailaddress", "mail", "studentemail"),
    "password": ("password",),
    "role": ("role", "roles", "role1"),
    # A file may have several of these, and the first in this order counts.
    "student_id": (
        "sisuserid",
        "studentsisid",
        "sid",
        "studentid",
        "idnumber",
        "studentnumber",
        "id",
    ),
    "section": ("section", "sections", "sectionname", "group", "groups", "group1"),
}
_RANKED = ("student_id", "section")
_STAFF = {"instructor", "ta", "reader", "teacher", "editingteacher", "noneditingteacher"}
_OWN_FIELDS = ("username", "name", "email", "student_id", "section")


class Entry(NamedTuple):
    """One person in a file. `left_out` says why they get no account."""

    line: int
    username: str
    name: str
    email: str
    student_id: str
    section: str
    password: str
    left_out: str

    def user(self) -> User:
        return User(**{field: getattr(self, field) for field in _OWN_FIELDS})


def read_roster(data: bytes, filename: str) -> list[Entry]:
    """Everyone in a file. Raises ValidationError, with a message for each bad row."""
    if len(data) > MAX_FILE_BYTES:
        raise ValidationError(f"{filename}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    try:
        rows = list(islice(_rows(data.decode("utf-8-sig"), filename), MAX_USERS + 1))
    except UnicodeDecodeError:
        raise _not_text(filename) from None
    except csv.Error as error:
        raise ValidationError(f"{filename}: not a CSV file: {error}") from None
    if len(rows) > MAX_USERS:
        raise ValidationError(f"{filename}: more than the limit of {MAX_USERS} users")
    if not rows:
        raise ValidationError(f"{filename}: there are no users under the header")
    entries, faults = [], []
    lines: dict[str, int] = {}
    for line, row, overlong in rows:
        entries.append(entry := _entry(line, row))
        if entry.left_out:
            continue
        found = ["more cells than the header has"] if overlong else list(_faults(entry))
        if entry.username and (first := lines.setdefault(entry.username.upper(), line)) != line:
            found.append(f"'{entry.username[:100]}' is already on line {first}")
        faults += [f"{filename}, line {line}: {fault}" for fault in found]
    if faults:
        raise ValidationError(faults)
    return entries


def _not_text(filename: str) -> ValidationError:
    return ValidationError(f"{filename}: not UTF-8 text; save it as CSV UTF-8")


def _entry(line: int, row: dict[str, str]) -> Entry:
    last, _, first = row["sortable"].partition(",")
    name = row["name"] or f"{row['first'] or first} {row['last'] or last}"
    name, section = " ".join(name.split()), " ".join(row["section"].split())
    username = User.normalize_username(row["username"] or row["email"])
    left_out = ""
    if _plain(row["role"]) in _STAFF:
        left_out = f"not a student ({row['role']})"
    elif name == "Test Student" and not (row["email"] or row["student_id"]):
        left_out = "Canvas's test student"
    fields = username, name, row["email"], row["student_id"], section, row["password"]
    return Entry(line, *fields, left_out)


def _faults(entry: Entry) -> Iterator[str]:
    others = [field.name for field in User._meta.fields if field.name not in _OWN_FIELDS]
    try:
        entry.user().clean_fields(exclude=others)
    except ValidationError as error:
        found = error.message_dict
        if entry.username == entry.email and "email" in found:
            found.pop("username", None)
        for field, (message, *_) in found.items():
            yield f"{field.replace('_id', ' ID')} '{getattr(entry, field)[:100]}': {message}"
    try:
        if entry.password:
            validate_password(entry.password)
    except ValidationError as error:
        yield f"{error.messages[0]} Leave it empty to have one made."


def _rows(text: str, filename: str) -> Iterator[tuple[int, dict[str, str], bool]]:
    """Each row's line, its cells by column, and whether it is longer than the header."""
    if "\0" in text:
        raise _not_text(filename)
    lines = io.StringIO(text, newline="").readlines()
    start, mark, header = _header(lines, filename)
    places = _places(header)
    for column, found in places.items():
        if len(found) > 1 and column not in _RANKED:
            raise ValidationError(f"{filename}, line {start}: two columns give the {column}")
    body = lines[start:]
    if len(header) == 1:  # Nothing tells its separator, and mail programs end an address with one.
        body = [line.rstrip().rstrip(_MARKS + " ") + "\n" for line in body]
    reader = csv.reader(body, delimiter=mark, skipinitialspace=True, strict=True)
    for cells in reader:
        cells = [cell.strip() for cell in cells]
        row = dict.fromkeys(_HEADINGS, "")
        row |= {column: cells[at] for column, (at, *_) in places.items() if at < len(cells)}
        repeats_header = list(map(_plain, cells[: len(header)])) == header
        # Canvas puts rows about the assignments under the header.
        about_marks = [cell for cell in row.values() if cell] in ([], ["Points Possible"])
        if not (repeats_header or about_marks):
            yield start + reader.line_num, row, any(cells[len(header) :])


def _header(lines: list[str], filename: str) -> tuple[int, str, list[str]]:
    """How many lines come before the first user, the separator, and the plain headings."""
    for at, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
        headers = {mark: _headings(line, mark) for mark in _MARKS}
        mark = max(headers, key=lambda mark: len(_places(headers[mark])))
        if _places(headers[mark]).keys() & {"username", "email"}:
            return at + 1, mark, headers[mark]
    if re.fullmatch(r"[^\s,;@]+@[^\s,;@]+[\s,;]*", next(filter(str.strip, lines), "").strip()):
        return 0, ",", ["email"]
    raise ValidationError(
        f"{filename}: it needs a header row with a column named username or email"
    )


def _headings(line: str, mark: str) -> list[str]:
    headings = [_plain(cell) for cell in next(csv.reader([line], delimiter=mark), [])]
    return headings if any(headings[1:]) else headings[:1]


def _places(header: list[str]) -> dict[str, list[int]]:
    """Where each column that we know stands."""
    if "sisloginid" in header:  # There, ID is Canvas's own number, not the institution's.
        header = ["" if heading == "id" else heading for heading in header]
    places = {
        column: [at for name in names for at, heading in enumerate(header) if heading == name]
        for column, names in _HEADINGS.items()
    }
    return {column: found for column, found in places.items() if found}


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())
