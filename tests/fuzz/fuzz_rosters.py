"""Fuzz the reader of class lists: python FILE -max_total_time=60"""

import sys
from contextlib import suppress

import atheris
from django.core.exceptions import ValidationError

from mljudge_tools.server import config

config.activate(config.Config())
with atheris.instrument_imports(include=["mljudge_tools.server.accounts"]):
    from mljudge_tools.server.accounts.rosters import read_roster

STARTS = [
    b"",
    b"email\n",
    b"username;name;password\n",
    b"Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n",
    b"First Name\tLast Name\tSID\tEmail\tRole\n",
]


def one_input(data):
    start = STARTS[data[0] % len(STARTS)] if data else b""
    with suppress(ValidationError):
        entries = [one for one in read_roster(start + data[1:], "a.csv") if not one.left_out]
        assert len({entry.username.upper() for entry in entries}) == len(entries)
        for entry in entries:
            entry.user().clean_fields(exclude=["password"])


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
