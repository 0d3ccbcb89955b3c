"""Which files a run or a compiler may open."""

import os
import sys

from mljudge.runner.forkserver.landlock import EXECUTE, READ, TRUNCATE, WRITE_FILE, Grants

_SYSTEM_LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64"]
_PUBLIC_FACTS = [
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/usr/share/zoneinfo",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
]
# A compiler that was told to include one of these would read for ever.
ENDLESS_DEVICES: Grants = [("/dev/zero", READ), ("/dev/random", READ), ("/dev/urandom", READ)]


def python_paths(import_path: list[str]) -> list[str]:
    """What Python reads, beyond the system's libraries."""
    return [*import_path, f"{sys.base_prefix}/lib"]


def grants(toolchain: list[str]) -> Grants:
    """Allow the system's libraries and the toolchain's folders, but no copy of mljudge in them.

    Landlock cannot take a folder out of an allowed one. A folder with a secret beneath it is
    therefore not allowed itself; its other entries are, one by one.
    """
    roots = {os.path.realpath(path) for path in _SYSTEM_LIBRARIES + toolchain}
    secrets = _secrets(roots)
    allowed = [(path, READ) for path in _PUBLIC_FACTS]
    allowed.append(("/dev/null", READ | WRITE_FILE | TRUNCATE))
    pending, seen = list(roots), set()
    while pending:
        path = pending.pop()
        inside = path.rstrip("/") + "/"
        if path in seen or inside.startswith(secrets):
            continue
        seen.add(path)
        if any(secret.startswith(inside) for secret in secrets):
            with os.scandir(path) as entries:
                for entry in entries:
                    pending.append(os.path.realpath(entry) if entry.is_symlink() else entry.path)
        else:
            allowed.append((path, READ | EXECUTE))
    return allowed


def own_memory_map() -> Grants:
    """Allow this one process the files about itself in which a virtual machine finds its stack."""
    paths = ["/proc/self/maps", "/proc/self/stat"]
    for path in paths:
        # Unless it is held open, /proc may forget a file and make it anew, without its rule.
        os.set_inheritable(os.open(path, os.O_PATH), True)
    return [(path, READ) for path in paths]


def _secrets(roots: set[str]) -> tuple[str, ...]:
    """Find this installation's answers, and those of others among the roots. Each ends in `/`."""
    package = __file__.rsplit("/", 3)[0]
    found = [package]
    checkout, parent = os.path.split(os.path.dirname(package))
    if parent == "grader":
        found += [f"{checkout}/{name}" for name in ("problem", "reference", "testcases", ".git")]
    for root in roots:
        try:
            pythons = [f"{root}/{name}" for name in os.listdir(root) if name.startswith("python")]
        except OSError:
            continue
        found.append(f"{root}/mljudge")
        for folder in (root, *pythons):
            found += [f"{folder}/site-packages/mljudge", f"{folder}/dist-packages/mljudge"]
    return tuple({os.path.realpath(path) + "/" for path in found if os.path.exists(path)})
