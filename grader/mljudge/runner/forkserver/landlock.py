"""Landlock: the files that a process may open. Whatever is not allowed is refused."""

import os
import stat
import struct

from mljudge.runner.forkserver.linux import call

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
REMOVE_DIR, REMOVE_FILE, MAKE_DIR, MAKE_FILE = 0x10, 0x20, 0x80, 0x100
REFER, TRUNCATE = 0x2000, 0x4000

READ = READ_FILE | READ_DIR
WRITE = READ | WRITE_FILE | TRUNCATE | MAKE_FILE
BUILD = WRITE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | REFER
_FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE

_ASK_VERSION = 1
_PATH_BENEATH = 1

Grants = list[tuple[str, int]]


def abi() -> int:
    """Return the kernel's Landlock version; raise OSError if it has none."""
    return call("landlock_create_ruleset", 0, 0, _ASK_VERSION)


def ruleset(grants: Grants) -> int:
    """Return a descriptor of rules that give these rights at and beneath these paths.

    Only file rights up to ABI 3 are used: the seccomp filter covers what later versions add.
    """
    known = {1: REFER - 1, 2: TRUNCATE - 1}.get(abi(), 2 * TRUNCATE - 1)
    rules = call("landlock_create_ruleset", struct.pack("Q", known), 8)
    for path, rights in grants:
        try:
            target = os.open(path, os.O_PATH)
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            continue
        if not stat.S_ISDIR(os.fstat(target).st_mode):
            rights &= _FOR_FILES
        call("landlock_add_rule", rules, _PATH_BENEATH, struct.pack("=Qi", rights & known, target))
        os.close(target)
    return rules


def enter(rules: int) -> None:
    """Put this thread under the rules for good. It can no longer inspect other processes."""
    call("landlock_restrict_self", rules)


def witnesses(grants: Grants) -> list[str]:
    """One folder that the grants let programs run from or build in, on each file system."""
    found: dict[int, str] = {}
    for path, rights in grants:
        try:
            status = os.stat(path)
        except OSError:
            continue
        is_new = status.st_dev not in found and stat.S_ISDIR(status.st_mode)
        if is_new and rights & (EXECUTE | MAKE_DIR) and os.access(path, os.R_OK):
            found[status.st_dev] = path
    return list(found.values())


def try_reading(paths: list[str]) -> None:
    """Under the rules, raise OSError if they have no effect on one of these."""
    for path in paths:
        try:
            os.close(os.open(path, os.O_RDONLY))
        except PermissionError:
            raise OSError(
                f"Landlock cannot grant access to {path}. Shared drives, such as WSL's /mnt/c and"
                " Docker Desktop's bind mounts, have this fault: keep Python, its libraries, the"
                " compilers and TMPDIR on Linux's own disk"
            ) from None
