"""Packages in the ICPC/Kattis format, as folders or zips.

`package.read_package` reads one, `statement` gives its title and statement, and
`loader.open_icpc` makes a task of it.
"""

import os

MARKERS = ("problem.yaml", "domjudge-problem.ini")


def is_icpc(path: str) -> bool:
    """Whether a path is meant as an ICPC package. It may still be a broken one."""
    if os.path.isfile(path):
        return path.lower().endswith((".zip", ".kpp"))
    if os.path.isfile(os.path.join(path, "problem.py")):
        return False
    return any(os.path.lexists(os.path.join(path, marker)) for marker in MARKERS)
