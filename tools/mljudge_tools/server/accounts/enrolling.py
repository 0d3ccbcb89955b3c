"""Make accounts for a class list, and give out passwords.

Passwords are derived from a random `batch` that the confirming form carries. Sending that form
twice therefore gives the same list twice, and no password is stored.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import salted_hmac

from mljudge_tools.server.accounts.rosters import Entry
from mljudge_tools.server.models import Site, User

HEADER = ["username", "name", "email", "password", "status"]
# A full-strength hash for each of a thousand users takes minutes. Django strengthens a hash at
# the first login, and a generated password is too long to guess at any speed.
_GIVEN_ITERATIONS, _GENERATED_ITERATIONS = 10_000, 100
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_UPDATED = ("name", "email", "student_id", "section")

Table = list[list[str]]


class Step(NamedTuple):
    """What importing does for one entry. `user` is the account that they have already."""

    entry: Entry
    user: User | None
    changes: dict[str, str]

    @property
    def adds(self) -> bool:
        return self.user is None and not self.entry.left_out

    @property
    def status(self) -> str:
        if self.user is None:
            return "added" if self.adds else f"left out: {self.entry.left_out}"
        changed = ", ".join(self.changes).replace("_id", " ID")
        return f"already there, {f'new {changed}' if changed else 'not changed'}"


def plan(entries: Sequence[Entry]) -> list[Step]:
    """What importing would do now. Raises ValidationError if it is unclear who someone is."""
    named = {entry.username.upper() for entry in entries}
    by_name: dict[str, User] = {}
    by_trait: dict[tuple[str, str], set[User]] = defaultdict(set)
    for user in User.objects.all():
        by_name[user.username.upper()] = user
        if user.username.upper() not in named:
            for trait in _traits(user):
                by_trait[trait].add(user)
    steps, faults = [], []
    lines: dict[User, int] = {}
    for entry in entries:
        same = by_name.get(entry.username.upper())
        found = {same} if same else {user for trait in _traits(entry) for user in by_trait[trait]}
        if entry.left_out or not found:
            steps.append(Step(entry, None, {}))
        elif len(found) > 1:
            names = " or ".join(sorted(user.username for user in found))
            faults.append(f"Line {entry.line}: this could be {names}; give the username.")
        elif (first := lines.setdefault(user := found.pop(), entry.line)) != entry.line:
            faults.append(f"Line {entry.line}: this is {user.username}, as is line {first}.")
        else:
            steps.append(Step(entry, user, _changes(user, entry)))
    if faults:
        raise ValidationError(faults)
    return steps


def _traits(person: User | Entry) -> list[tuple[str, str]]:
    """What shows that two usernames are one person's."""
    addresses = [("email", text.upper()) for text in (person.email, person.username) if "@" in text]
    return addresses + [("id", person.student_id.upper())] * bool(person.student_id)


def _changes(user: User, entry: Entry) -> dict[str, str]:
    """The list decides the ID and the section. It gives a name or an address only if one lacks."""
    changes = {}
    for field in _UPDATED:
        old, new = getattr(user, field), getattr(entry, field)
        if new and new != old and not (old and field in ("name", "email")):
            changes[field] = new
    return changes


def enrol(entries: Sequence[Entry], batch: str) -> Table:
    """Carry out the plan, all of it or none. Returns a table with the generated passwords."""
    # Hashing comes first, since nobody can submit while SQLite is locked.
    hashes = {entry: _hash(batch, entry.username, entry.password) for entry in entries}
    table, added, changed = [HEADER], [], []
    with transaction.atomic():
        Site.objects.select_for_update().get()
        for step in plan(entries):
            entry, user = step.entry, step.user or step.entry.user()
            if step.adds:
                user.password = hashes[entry]
                added.append(user)
            elif step.changes:
                vars(user).update(step.changes)
                changed.append(user)
            ours = user.password == hashes[entry]
            password = _password(batch, entry.username) if ours and not entry.password else ""
            status = "added" if ours else step.status
            table.append([user.username, user.name, user.email, password, status])
        User.objects.bulk_create(added)
        User.objects.bulk_update(changed, _UPDATED, batch_size=200)
    return table


def password_marks(users: Iterable[User]) -> dict[str, str]:
    """What `reissue` takes: a mark of each user's present password, by username."""
    return {
        user.username: hashlib.sha256(user.password.encode()).hexdigest()[:16] for user in users
    }


def reissue(marks: dict[str, str], batch: str) -> Table:
    """Give users new passwords, but none whose password has changed since it was marked."""
    table = [HEADER]
    with transaction.atomic():
        users = list(
            User.objects.select_for_update().filter(username__in=marks).order_by("username")
        )
        present = password_marks(users)
        for user in users:
            hashed = _hash(batch, user.username)
            if present[user.username] == marks[user.username]:
                user.password, user.token_digest = hashed, ""
            outcome = ["", "not changed: the account has been used or reset since"]
            if user.password == hashed:
                outcome = [_password(batch, user.username), "new password"]
            table.append([user.username, user.name, user.email, *outcome])
        User.objects.bulk_update(users, ["password", "token_digest"], batch_size=200)
    return table


def _derived(purpose: str, batch: str, username: str) -> bytes:
    return salted_hmac(f"mljudge {purpose}", f"{batch} {username}", algorithm="sha512").digest()


def _password(batch: str, username: str) -> str:
    number, letters = int.from_bytes(_derived("password", batch, username)), ""
    for _ in range(16):
        number, at = divmod(number, len(_PASSWORD_LETTERS))
        letters += _PASSWORD_LETTERS[at]
    return "-".join(letters[at : at + 4] for at in range(0, 16, 4))


def _hash(batch: str, username: str, given: str = "") -> str:
    salt = _derived("salt", batch, username).hex()[:32]
    iterations = _GIVEN_ITERATIONS if given else _GENERATED_ITERATIONS
    return PBKDF2PasswordHasher().encode(given or _password(batch, username), salt, iterations)
