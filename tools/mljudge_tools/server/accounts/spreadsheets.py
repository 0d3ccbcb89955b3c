"""Users from a CSV file."""

import csv
import io
import re
import secrets
from collections.abc import Iterator

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.exceptions import ValidationError
from django.db import transaction

from mljudge.errors import UserError
from mljudge_tools.server.models import User

MAX_USERS = 5000
MAX_FILE_BYTES = 2 << 20
_HEADINGS = {
    "username": ("username", "user", "login"),
    "name": ("name", "fullname"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "email": ("email", "emailaddress"),
    "password": ("password",),
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
# A full-strength hash for each of a thousand users takes minutes. Django strengthens a hash at
# the first login, and a generated password is too long to guess at any speed.
_IMPORT_ITERATIONS = 10_000
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz"


def import_users(data: bytes, filename: str) -> list[list[str]]:
    """Add every new user in a file, or none. Returns a table with the generated passwords."""
    hasher = PBKDF2PasswordHasher()
    table = [["username", "name", "email", "password", "status"]]
    existing = {name.upper() for name in User.objects.values_list("username", flat=True)}
    users = []
    for user, given in read_users(data, filename):
        generated, status = "", "already there, not changed"
        if user.username.upper() not in existing:
            generated, status = "" if given else _new_password(), "added"
            user.password = hasher.encode(given or generated, hasher.salt(), _IMPORT_ITERATIONS)
            users.append(user)
        table.append([user.username, user.name, user.email, generated, status])
    if not users:
        raise UserError(f"{filename}: all its users are there already, with the passwords they had")
    with transaction.atomic():
        User.objects.bulk_create(users)
    return table


def _new_password() -> str:
    return "-".join("".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(4)) for _ in range(4))


def read_users(data: bytes, filename: str) -> list[tuple[User, str]]:
    """Each unsaved user, with the password given for them or an empty one."""
    if len(data) > MAX_FILE_BYTES:
        raise UserError(f"{filename}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    users = []
    lines: dict[str, int] = {}
    try:
        for line, row in _rows(data.decode("utf-8-sig"), filename):
            where = f"{filename}, line {line}"
            user = _user(row, where)
            if (first := lines.setdefault(user.username.upper(), line)) != line:
                raise UserError(f"{where}: '{user.username}' is already on line {first}")
            if len(lines) > MAX_USERS:
                raise UserError(f"{filename}: more than the limit of {MAX_USERS} users")
            users.append((user, row.get("password", "")))
    except UnicodeDecodeError:
        raise UserError(f"{filename}: not UTF-8 text; save it as CSV UTF-8") from None
    except csv.Error as error:
        raise UserError(f"{filename}: not a CSV file: {error}") from None
    if not users:
        raise UserError(f"{filename}: there are no users under the header")
    return users


def _user(row: dict[str, str], where: str) -> User:
    name = row.get("name") or f"{row.get('first', '')} {row.get('last', '')}"
    username = User.normalize_username(row.get("username", row.get("email", "")))
    user = User(username=username, name=" ".join(name.split()), email=row.get("email", ""))
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise UserError(f"{where}: {field} '{getattr(user, field)[:100]}': {messages[0]}") from None
    return user


def _rows(text: str, filename: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, by column. The header also tells the separator."""
    if "\0" in text:
        raise UserError(f"{filename}: not UTF-8 text; save it as CSV UTF-8")
    lines = io.StringIO(text, newline="").readlines()
    for at, line in enumerate(lines[:50]):
        headers = {mark: _columns(line, mark) for mark in ",;\t|"}
        mark = max(headers, key=lambda mark: sum(map(bool, headers[mark])))
        header = headers[mark]
        if "username" not in header and "email" not in header:
            continue
        if twice := [column for column in _HEADINGS if header.count(column) > 1]:
            raise UserError(f"{filename}, line {at + 1}: two columns give the {twice[0]}")
        reader = csv.reader(lines[at + 1 :], delimiter=mark, skipinitialspace=True, strict=True)
        for cells in reader:
            number = at + 1 + reader.line_num
            cells = [cell.strip() for cell in cells]
            if any(cells[len(header) :]):
                raise UserError(f"{filename}, line {number}: more cells than the header has")
            if any(cells) and list(map(_column, cells)) != header:
                yield number, {name: cell for name, cell in zip(header, cells) if name}
        return
    raise UserError(f"{filename}: it needs a header row with a column named username or email")


def _columns(line: str, mark: str) -> list[str]:
    return [_column(cell) for cell in next(csv.reader([line], delimiter=mark), [])]


def _column(heading: str) -> str:
    return _COLUMNS.get(re.sub(r"[\W_]", "", heading.lower()), "")
