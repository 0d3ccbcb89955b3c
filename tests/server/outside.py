"""Real servers, workers and PostgreSQL clusters, each on a port of its own on loopback."""

import csv
import glob
import io
import os
import pwd
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest
from dbos import DBOSClient
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from commands import JUDGE
from mljudge_tools.client import Client
from mljudge_tools.server.config import Config
from mljudge_tools.server.judging import queueing

ADMIN_PASSWORD = "the organiser's password"


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def queue_of(data, database=""):
    """A connection to a running site's queue."""
    url = Config(str(data), database).queue_url
    return DBOSClient(system_database_url=url, application_name=queueing.APPLICATION)


@contextmanager
def paused(queue):
    """No worker takes a job meanwhile."""
    settings = queue.retrieve_queue(queueing.QUEUE)
    settings.set_worker_concurrency(0)
    try:
        yield
    finally:
        settings.set_worker_concurrency(1)


class Process:
    def __init__(self, arguments, log, environment):
        self.log = log
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                [*JUDGE, *map(str, arguments)],
                stdout=output,
                stderr=output,
                cwd=log.parent,
                env={**os.environ, "TMPDIR": str(log.parent), **environment},
            )

    def printed(self, pattern):
        def found():
            assert self.popen.poll() is None, self.log.read_text()
            return re.search(pattern, self.log.read_text())

        return wait_for(found)

    def workers(self):
        children = psutil.Process(self.popen.pid).children()
        with suppress(psutil.Error):  # One has just died; those who expect that ask again.
            return [child for child in children if "-m" in child.cmdline()]
        return []

    def kill(self):
        """As a power cut would: the process and all that it started, with no warning."""
        if self.popen.poll() is None:
            parent = psutil.Process(self.popen.pid)
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.popen.wait()


class Processes:
    def __init__(self, folder):
        self.folder, self.all = folder, []

    def start(self, *arguments, **environment):
        self.all.append(Process(arguments, self.folder / f"{len(self.all)}.log", environment))
        return self.all[-1]

    def serve(self, *options, port=0, password=ADMIN_PASSWORD):
        server = self.start("serve", "--port", port, *options, MLJUDGE_ADMIN_PASSWORD=password)
        server.url, server.port = server.printed(r"(http://127.0.0.1:(\d+))/").groups()
        return server

    def stop_all(self):
        for process in self.all:
            process.kill()
            print(process.log.read_text())


class Session:
    """A browser, as far as forms go."""

    def __init__(self, url, username="admin", password=ADMIN_PASSWORD):
        self.url = url
        self._cookies = HTTPCookieProcessor()
        self._opener = build_opener(self._cookies, ProxyHandler({}))
        self.get("/login/")
        assert "Log in</h1>" not in self.post("/login/", username=username, password=password)

    def get(self, path, **query):
        return self._open(Request(f"{self.url}{path}?{urlencode(query)}"))

    def post(self, path, /, **fields):
        token = next(c.value for c in self._cookies.cookiejar if c.name == "mljudge_csrf")
        headers = {"X-CSRFToken": token, "Content-Type": MULTIPART_CONTENT, "Origin": self.url}
        return self._open(Request(self.url + path, encode_multipart(BOUNDARY, fields), headers))

    def _open(self, request):
        with self._opener.open(request, timeout=60) as response:
            return response.read().decode("utf-8-sig")

    def client(self):
        token = re.search(r'id="token">(\w+)', self.post("/account/", action="token"))[1]
        return Client(self.url, token)

    def import_user(self, username):
        """A session of a new user, whom this organiser imports."""
        page = self.post("/admin/import-users/", file=io.BytesIO(f"username\n{username}".encode()))
        table = self.post(
            "/admin/import-users/", ticket=re.search(r'"ticket" value="(.+?)"', page)[1]
        )
        return Session(self.url, username, next(csv.DictReader(io.StringIO(table)))["password"])

    def allow_a_flood(self):
        settings = {"registration": "code"}
        settings |= {"title": "t", "join_code": "c", "languages": "python", "time_zone": "UTC"}
        page = self.post("/admin/server/site/1/change/", submissions_per_minute=9999, **settings)
        assert "changed successfully" in page


class Postgres:
    """A throw-away cluster. `url` names a database whose owner is no superuser."""

    def __enter__(self):
        found = [shutil.which("initdb"), *sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb"))]
        if not any(found):
            pytest.skip("PostgreSQL is not installed")
        self._bin = os.path.dirname(os.path.realpath(next(filter(None, found))))
        self._folder = tempfile.mkdtemp(prefix="mljudge-test-postgres-")
        self._user = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
        self._port = free_port()
        self.run("initdb", "-D", "data", "-U", "boss", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        self._address = "-h", "127.0.0.1", "-p", str(self._port), "-U", "boss"
        self.run("createuser", *self._address, "judge")
        self.url = self.create("judge")
        return self

    def create(self, name):
        """The URL of a new, empty database."""
        self.run("createdb", *self._address, "-O", "judge", name)
        return f"postgresql://judge@127.0.0.1:{self._port}/{name}"

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k ''"
        self.run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def crash(self):
        self.run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")

    def run(self, program, *arguments):
        command = [os.path.join(self._bin, program), *arguments]
        environment = {**os.environ, "LC_ALL": "C"}
        options = {"cwd": self._folder, "env": environment, "stdout": subprocess.DEVNULL}
        subprocess.run(command, check=True, **options, **self._user)
