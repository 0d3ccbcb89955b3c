import shutil

import pytest
from hypothesis import settings

from mljudge.packages import catalog
from mljudge_tools.authoring.scaffold import new_problem

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def layernorm():
    return catalog.find("layernorm")


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine") / "centre"
    new_problem(folder)
    return folder


@pytest.fixture
def small(pristine, tmp_path):
    """The folder of a small working problem, for a test to break."""
    return shutil.copytree(pristine, tmp_path / "centre")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
