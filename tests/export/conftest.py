import shutil
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

from commands import judge, write
from mljudge_tools.authoring.scaffold import new_problem
from mljudge_tools.export.destination import short_name


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A function that gives a problem's export, made once by the real command."""

    @cache
    def export(slug, format_name, suffix=""):
        out = tmp_path_factory.mktemp("export") / (short_name(Path(slug).name) + suffix)
        done = judge("export", slug, "--format", format_name, "--out", out, "--seed", "tests")
        assert done.returncode == 0, done.stderr
        return out

    return export


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine") / "centre"
    new_problem(folder)
    return folder


@pytest.fixture
def small(pristine, tmp_path):
    """The folder of a small working problem, for a test to change."""
    return shutil.copytree(pristine, tmp_path / "own" / "centre")


@pytest.fixture
def illustrated(small):
    """The small problem, with all that a statement may hold."""
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20">x</text></svg>'
    )
    write(small / "img/my figure.svg", svg)
    Image.new("RGB", (9, 9)).save(small / "photo.jpeg")
    text = """Centre $x$.[^a] See [this](https://example.org/a%20b#c).

![A figure](<img/my figure.svg>) ![A photo](photo.jpeg)

| a | b |
|---|--:|
| [1] | `x_y` |

[^a]: A note.

## Hints

- Spoiler
"""
    write(small / "statement.md", text)
    return small
