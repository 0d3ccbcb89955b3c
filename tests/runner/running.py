"""Shared by the runner's tests."""

import os
import time
from pathlib import Path

import pytest

from mljudge.languages import LANGUAGES, is_installed, language_for
from mljudge.results import Limits
from mljudge.runner import Program, Source

ROOMY = Limits(cpu_seconds=10)
NOBODY = 65534
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


def source(code, name="program.py", extra=(), language=None):
    language = language_for(name, language)
    if not is_installed(language):
        pytest.skip(f"{language.title} is not installed")
    return Source(name, code if isinstance(code, bytes) else code.encode(), language, extra)


def named(language):
    return "program" + LANGUAGES[language].extensions[0]


def run(code, name="program.py", input=b"", limits=ROOMY, language=None, **options):
    with Program(source(code, name, language=language), limits, **options) as program:
        return program.run(input)


def processes_in(folder):
    """The live processes whose working folder is beneath this one."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if os.readlink(entry / "cwd").startswith(f"{folder}/"):
                found.append(int(entry.name))
        except OSError:
            continue
    return found


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
