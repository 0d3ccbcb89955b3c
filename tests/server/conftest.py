"""A site inside the test process, whose changes are undone after each test."""

import atexit
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest

if find_spec("django") and find_spec("dbos"):
    from mljudge_tools.server import config

    _folder = tempfile.mkdtemp(prefix="mljudge-test-site-")
    atexit.register(shutil.rmtree, _folder, ignore_errors=True)
    Path(_folder, config.KEY_FILE).write_text("a key for tests")
    config.activate(config.Config(_folder))
else:
    collect_ignore_glob = ["test_*.py", "browser"]


@pytest.fixture(scope="session")
def _prepared():
    from mljudge_tools.server.deploy import startup
    from mljudge_tools.server.judging import verdicts
    from mljudge_tools.server.models import Problem, Site

    startup.prepare_site()
    Site.objects.update(seed="a seed for tests")
    judge = verdicts.Judge()
    judge.tasks.task(Problem.objects.get(slug="layernorm").pk)
    return judge


@pytest.fixture
def site(_prepared, monkeypatch):
    from django.contrib.auth.hashers import PBKDF2PasswordHasher
    from django.db import transaction

    from server.inside import Inside

    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 100)
    with transaction.atomic():
        yield Inside(_prepared)
        transaction.set_rollback(True)


@pytest.fixture
def processes(tmp_path):
    from server.outside import Processes

    started = Processes(tmp_path)
    yield started
    started.stop_all()


@pytest.fixture
def postgres():
    from server.outside import Postgres

    with Postgres() as cluster:
        yield cluster
