import pytest

from mljudge.runner import warm


@pytest.fixture(scope="module", autouse=True)
def warm_interpreters():
    with warm():
        yield


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
