import pytest

from mljudge.runner import warm


@pytest.fixture(autouse=True, scope="session")
def _no_progress_or_choices_of_the_users_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture(scope="module")
def warm_interpreters():
    with warm():
        yield
