import shutil
import tempfile
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def open_folder():
    """A folder that other users can reach, as they cannot pytest's own."""
    folder = Path(tempfile.mkdtemp()).resolve()
    folder.chmod(0o777)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def scratch(open_folder, monkeypatch):
    """Where the runner keeps its temporary files, and so where its processes work."""
    folder = open_folder / "scratch"
    folder.mkdir()
    folder.chmod(0o777)
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder
