"""Chromium on a real server, on each database. Tests set the scene in that server's database."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture(
    scope="session", params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)]
)
def server(request, tmp_path_factory):
    from server.browser.live import serving

    with serving(Path(tmp_path_factory.mktemp("site")), request.param) as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=60_000)
    # The shell opens a page with a fraction of a whole browser's work.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def live(server, chromium, monkeypatch):
    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    from server.browser.live import Live, connected

    # Playwright keeps an event loop running, which Django takes for asynchronous code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 100)
    monkeypatch.setattr("mljudge_tools.server.judging.queueing.client", lambda: server.queue)
    with connected(server.database), Live(server.url, chromium) as site:
        yield site
    assert site.faults == []
