"""The remembered choice to run programs without the sandbox. Only the command line reads it."""

import os
import sys


def _mark() -> str:
    home = os.environ.get("XDG_CONFIG_HOME", "")
    if not os.path.isabs(home):
        home = os.path.expanduser(os.path.join("~", ".config"))
    # A home folder may be shared with a system that has a sandbox.
    return os.path.join(home, "mljudge", f"unconfined-{sys.platform}")


def is_chosen() -> bool:
    """Tell whether this user has turned the sandbox off."""
    return os.path.isabs(_mark()) and os.path.exists(_mark())


def choose(unconfined: bool) -> None:
    """Remember the choice for later commands."""
    if unconfined:
        os.makedirs(os.path.dirname(_mark()), exist_ok=True)
        with open(_mark(), "w", encoding="utf-8") as file:
            file.write("While this file exists, judge runs programs without its sandbox.\n")
    elif is_chosen():
        os.remove(_mark())
