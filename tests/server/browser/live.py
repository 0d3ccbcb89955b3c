"""Drive a real server through a browser."""

import csv
from contextlib import ExitStack, contextmanager

import dj_database_url
from django.conf import settings
from django.db import connections

from mljudge_tools.server import config
from mljudge_tools.server.judging import queueing
from mljudge_tools.server.models import Problem, Round, Site, Submission, User
from server.inside import Inside, minutes
from server.outside import Postgres, Processes, paused, queue_of, wait_for


@contextmanager
def serving(folder, database):
    """A server that honours the sessions which this process makes."""
    data = folder / "data"
    data.mkdir(mode=0o700)
    (data / config.KEY_FILE).write_text(settings.SECRET_KEY)
    with ExitStack() as stack:
        url, options, reach = "", [], {"NAME": data / config.SITE_FILE}
        if database == "postgres":
            url = stack.enter_context(Postgres()).url
            options, reach = ["--database", url], {**dj_database_url.parse(url), "OPTIONS": {}}
        processes = Processes(folder)
        stack.callback(processes.stop_all)
        server = processes.serve("--data", data, "--workers", 1, *options)
        server.database, server.queue = reach, queue_of(data, url)
        stack.callback(server.queue.destroy)
        yield server


@contextmanager
def connected(database):
    """Point this process's models at another database."""
    usual, its_settings = connections["default"], connections.settings["default"]
    connections.settings["default"] = {**its_settings, **database}
    connections["default"] = connections.create_connection("default")
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"], connections.settings["default"] = usual, its_settings


class Live(Inside):
    """What a test adds is removed after it. `faults` are script errors and foreign requests."""

    def __init__(self, url, browser):
        self.url, self.browser, self.faults = url, browser, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.browser.contexts:
            context.close()
        Submission.objects.all().delete()
        Round.objects.exclude(slug=Round.PRACTICE).delete()
        User.objects.exclude(username="admin").delete()
        Problem.objects.filter(slug="sum").delete()
        Problem.objects.update(in_practice=True)
        Site.objects.update(time_zone="UTC")

    def open(self, path, visitor=None, **options):
        """A page in a browser of its own, whose clock a test can wind on."""
        context = self.browser.new_context(base_url=self.url, reduced_motion="reduce", **options)
        context.set_default_timeout(60_000)
        context.clock.install()
        context.on("weberror", lambda error: self.faults.append(error.error))
        context.on("request", self._check)
        if visitor:
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies(
                [{"name": name, "value": visitor.cookies[name].value, "url": self.url}]
            )
        return tab(context, path)

    def _check(self, request):
        if not request.url.startswith((self.url, "data:")):
            self.faults.append(request.url)

    def held(self):
        """Submissions wait, as they do while the workers are busy."""
        return paused(queueing.client())

    def work(self):
        wait_for(lambda: not Submission.objects.filter(pending=True).exists())


def tab(context, path):
    page = context.new_page()
    page.goto(path)
    return page


def code(page):
    """The editor's text, once the page is ready."""
    page.locator("#program[data-ready]").wait_for()
    return page.evaluate("ace.edit(document.querySelector('.ace_editor')).getValue()")


def write(page, text, saved="Saved"):
    """Type over what is in the editor, and wait until the page says where that is kept."""
    code(page)
    page.locator(".ace_content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)
    if saved:
        page.locator("#saved").get_by_text(saved, exact=True).wait_for()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def set_time(page, label, offset_minutes):
    page.get_by_label(label, exact=True).fill(minutes(offset_minutes).strftime("%Y-%m-%dT%H:%M"))


def later(page, locator):
    """Let time pass on an open page until it shows something."""
    wait_for(
        lambda: page.clock.fast_forward(50_000) or page.wait_for_timeout(200) or locator.count()
    )


def download(page, name):
    """The name and the rows of the CSV file behind a link."""
    with page.expect_download() as started:
        follow(page, name)
    with open(started.value.path(), encoding="utf-8-sig", newline="") as file:
        return started.value.suggested_filename, list(csv.DictReader(file))
