"""`judge serve`, `judge worker` and `judge submit` as real processes."""

import json
import os
import shutil
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from subprocess import PIPE, Popen

import psutil
import pytest

from commands import judge
from server.outside import Session, wait_for
from server.programs import NO_EPSILON, RIGHT
from submissions.handins import LAYERNORM, notebook


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.slow
def test_from_first_start_through_judge_submit_to_a_restored_backup(processes, tmp_path):
    server = processes.serve("--workers", 1, password="")
    password = server.printed(r"Password: +(\S{16})")[1]
    listening = [c for c in psutil.Process(server.popen.pid).net_connections() if not c.raddr]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
    admin = Session(server.url, password=password)
    learner = admin.import_user("learner")
    token = learner.client()._token
    data = tmp_path / "mljudge-data"

    learner.get("/problems/layernorm/")
    with closing(sqlite3.connect(data / "site.sqlite3")) as database:
        drawn = "select entry from server_bundle where tests is not null"
        assert wait_for(lambda: database.execute(drawn).fetchall()) == [("problem/layernorm",)]

    def submit(source, *options, token=token, name="a.py"):
        (tmp_path / name).write_text(source)
        environment = {**os.environ, "MLJUDGE_SERVER": server.url, "MLJUDGE_TOKEN": token}
        return judge("submit", name, *options, cwd=tmp_path, env=environment)

    wrong = submit(NO_EPSILON)
    assert wrong.returncode == 1 and "WA Wrong answer" in wrong.stdout and "Why:" in wrong.stdout
    assert "Line 4:" in wrong.stdout.partition("WA Wrong answer")[2]
    right = submit(notebook("%pwd", LAYERNORM), "--json", name="a.ipynb")
    assert (right.returncode, json.loads(right.stdout)["score"]) == (0, 100)
    assert "\x1b" not in submit("print('\\x1b[2J')", "--samples").stdout
    for refused, cause in (submit(RIGHT, token="bad"), "token"), (submit(RIGHT, "-p", "x"), "'x'"):
        assert refused.returncode == 2 and cause in refused.stderr

    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [data, *data.iterdir()])
    workers = server.workers()
    server.popen.terminate()
    assert server.popen.wait(30) == 0 and all(map(has_ended, workers))
    assert not list(tmp_path.glob("mljudge-scratch-*"))

    (tmp_path / "restored").mkdir()
    shutil.copy(data / "site.sqlite3", tmp_path / "restored")
    server = processes.serve("--data", "restored", "--workers", 1, password="")
    assert "Password" not in server.log.read_text()
    assert "learner" in Session(server.url, password=password).get("/scoreboard/")
    assert submit(RIGHT).returncode == 0


@pytest.mark.slow
def test_a_killed_server_leaves_no_reference_in_the_temporary_folder(processes, tmp_path):
    server = processes.serve("--workers", 1)
    client = Session(server.url).client()
    client.wait(client.submit(problem="layernorm", source=RIGHT, language="python"))
    workers = server.workers()
    assert list(tmp_path.rglob("solution.py"))
    server.popen.kill()
    wait_for(lambda: all(map(has_ended, workers)))
    assert not list(tmp_path.rglob("solution.py"))


def test_what_a_power_cut_left_in_the_temporary_folder_goes_at_the_next_start(tmp_path):
    code = "from mljudge_tools.server.scratch import *\nwith private_folder():\n "
    code += "tempfile.mkstemp('.secret'); print(flush=True); input()"
    options = {"env": {**os.environ, "TMPDIR": str(tmp_path)}, "stdin": PIPE, "stdout": PIPE}
    with Popen([sys.executable, "-c", code], **options) as cut:
        cut.stdout.readline()
        subprocess.run([sys.executable, "-c", code.replace("input()", "")], check=True, **options)
        cut.kill()
    assert len(list(tmp_path.rglob("*.secret"))) == 1
    subprocess.run([sys.executable, "-c", code.replace("input()", "")], check=True, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("trusted", [True, pytest.param(False, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_behind_a_proxy_cookies_are_secure_and_only_its_header_is_believed(processes, trusted):
    options = ["--trust-proxy", "localhost"] * trusted
    server = processes.serve("--workers", 1, "--url", "https://judge.example.org/", *options)
    assert "Join code" in server.log.read_text()
    connection = HTTPConnection("127.0.0.1", int(server.port))
    headers = {"Host": "judge.example.org", "Origin": "https://judge.example.org"}

    def ask(method, body=None, **more):
        connection.request(method, "/login/", body, headers | more)
        with connection.getresponse() as response:
            response.read()
            return response

    cookie = ask("GET").getheader("Set-Cookie")
    assert "Secure" in cookie
    headers |= {"Cookie": cookie.split(";")[0], "X-CSRFToken": cookie.split(";")[0].split("=")[1]}
    headers |= {"Content-Type": "application/x-www-form-urlencoded"}
    addresses = [f"198.51.100.{at}, 192.0.2.1" for at in range(11)] + ["192.0.2.2"]
    statuses = [ask("POST", "username=u", **{"X-Forwarded-For": one}).status for one in addresses]
    connection.close()
    assert statuses == [200] * 10 + [429, 200 if trusted else 429]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--url", "judge.example.org"], "give a scheme and a host"),
        (["serve", "--database", "mysql://a/b"], "must look like postgresql://"),
        (["serve", "--data", "file"], "not a folder"),
        (["serve", "--workers", "0"], "needs --database"),
        (["serve", "--port", "0", "--trust-proxy", "::1"], "the one IPv4 address"),
        (["serve", "--no-sandbox"], "No such option"),
        (["worker"], "PostgreSQL URL"),
        (["submit", "file", "-l", "python"], "MLJUDGE_TOKEN"),
        (["submit", "file", "-l", "python", "--token", "a", "--server", "file:///"], "http://"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_call_is_explained(tmp_path, arguments, cause):
    (tmp_path / "file").write_text("print()")
    result = judge(*arguments, cwd=tmp_path)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = judge("serve", "--port", taken.getsockname()[1], cwd=tmp_path)
    assert result.returncode == 2 and "already in use" in result.stderr


def run_without_django(*arguments):
    code = "import sys; sys.modules['django'] = None; from mljudge_tools.main import main; main()"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_without_the_extra_hosting_says_what_to_install(command):
    result = run_without_django(command)
    assert result.returncode == 2 and 'pip install ".[server]"' in result.stderr


def test_help_loads_no_server_library():
    assert "serve" in run_without_django("--help").stdout
