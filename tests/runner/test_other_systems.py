"""The plain backend as it runs on macOS and Windows, and the choice to use it."""

import io
import json
import os
import subprocess
import sys

import pytest

from commands import ROOT, judge
from mljudge.languages import LANGUAGES
from mljudge.results import MIB, Limits
from mljudge.runner import toolchain
from mljudge.views.text import let_print_anything
from runner.running import run

# Everything that is Linux's own is hidden from the judge. psutil stands for the other system.
AS_MACOS = """
import concurrent.futures.thread, json, psutil, subprocess, sys, tempfile
sys.platform = "darwin"
sys.modules.update(dict.fromkeys(["ctypes", "mljudge.runner.forkserver.rlimits"]))
from mljudge.languages import LANGUAGES
from mljudge.languages import LANGUAGES
from mljudge.runner import toolchain
from mljudge.results import Limits
from mljudge.runner import Program, Source
code, sandbox, seconds, idle = json.load(sys.stdin)
real = psutil.cpu_times
psutil.cpu_times = lambda: real()._replace(idle=idle * __import__("time").monotonic())
source = Source("a.py", code.encode(), LANGUAGES["python"])
with Program(source, Limits(seconds, 128 << 20), sandbox=sandbox) as program:
    run = program.run(b"")
print(json.dumps([run.exceeded, run.stdout.decode()]))
"""


def on_macos(code, seconds=20, idle_cores=1, sandbox=False):
    given = json.dumps([code, sandbox, seconds, idle_cores])
    done = subprocess.run(
        [sys.executable, "-c", AS_MACOS], input=given, capture_output=True, text=True
    )
    return done.stderr or json.loads(done.stdout)


def test_the_sandbox_is_refused_with_both_ways_out():
    complaint = on_macos("", sandbox=True)
    assert "--no-sandbox" in complaint
    assert "judge sandbox off" in complaint


@pytest.mark.parametrize(
    ("code", "seconds", "limit"),
    [
        ("import numpy; x = numpy.ones(25_000_000); time.sleep(5)", 20, "memory"),
        ("bytearray(1 << 62)", 20, "memory"),
        ("while time.process_time() < 10: pass", 0.2, "cpu"),
        ("time.sleep(20)", 0.1, "wall"),
    ],
)
def test_limits_hold(code, seconds, limit):
    assert on_macos(f"import time\n{code}", seconds) == [limit, ""]


def test_standing_still_while_every_core_is_busy_is_not_charged():
    assert on_macos("import time; time.sleep(0.5)", 0.1, idle_cores=0) == [None, ""]


def test_a_deep_recursion_through_c_gets_its_stack():
    code = """
import sys
sys.setrecursionlimit(10**6)
class Node:
    def __init__(self, n): self.depth = n and Node(n - 1).depth + 1
print(Node(50_000).depth)
"""
    assert on_macos(code) == [None, run(code).stdout.decode()]


def test_importing_a_library_is_not_charged():
    execution = run("import numpy; print(1)", limits=Limits(0.04, 24 * MIB), sandbox=False)
    assert (execution.stdout, execution.exceeded) == (b"1\n", None)


def test_running_unconfined_is_chosen_once_and_said_every_time(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "a.in").write_text("1 2 3")
    (tmp_path / "a.py").write_text(
        "open(__file__ + '.mark', 'w')\n" + (ROOT / "examples/submission.py").read_text()
    )

    def judged(*options):
        done = judge("run", tmp_path / "a.py", "--tests", tmp_path, *options)
        return done.returncode, "Unconfined" in done.stdout

    assert judged("--no-sandbox") == (0, True)
    assert judged() == (1, False)
    assert "is off" in judge("sandbox", "off").stdout
    assert judged() == (0, True)
    assert judged("--sandbox") == (1, False)
    assert "is on" in judge("sandbox", "on").stdout
    assert judged() == (1, False)


@pytest.mark.parametrize("closed", [[2], [0, 1, 2]])
def test_closed_standard_streams_do_no_harm(closed):
    judge(
        "run",
        ROOT / "examples/submission.py",
        preexec_fn=lambda: [*map(os.close, closed)],
        check=True,
    )


def test_piped_output_on_windows_keeps_its_mathematics(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        let_print_anything(pipe)
    pipe.write("10⁻⁵")
    assert pipe.buffer.getvalue().decode() == "10⁻⁵"


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_a_link_to_rustup_leads_to_the_compiler(system, tmp_path, monkeypatch):
    (tmp_path / "real/bin").mkdir(parents=True)
    (tmp_path / "real/bin/rustc").touch()
    proxy = tmp_path / "rustup"
    proxy.write_text(f'#!/bin/sh\ncase "$0" in */rustc) echo {tmp_path}/real;; *) exit 1;; esac')
    proxy.chmod(0o755)
    (tmp_path / "rustc").symlink_to(proxy)
    rust = LANGUAGES["rust"]
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        patch.setattr(sys, "platform", system)
        found = toolchain.locate(rust)
    assert found == {"rustc": str(tmp_path / "real/bin/rustc")}
