"""Order, cancelling, cleaning up, and runs with files or as another user."""

import itertools
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from commands import JUDGE
from mljudge.errors import JudgeError, UserError
from mljudge.results import MIB, Exceeded, Limits
from mljudge.runner import Program
from runner.running import NOBODY, ROOMY, eventually, needs_root, processes_in, run, source

NAP = "import time; n = input(); time.sleep(float(n)); print(n)"
PATIENT = Limits(cpu_seconds=100)
both_ways = pytest.mark.parametrize("sandbox", [True, False])


@both_ways
def test_results_come_in_the_inputs_order(sandbox, tmp_path):
    (tmp_path / "in").write_text("0.02")
    with Program(source(NAP), ROOMY, jobs=3, sandbox=sandbox) as program:
        executions = program.run_all([b"0.1", str(tmp_path / "in"), b"0"])
        assert [execution.stdout for execution in executions] == [b"0.1\n", b"0.02\n", b"0\n"]
        assert list(program.run_all([])) == []
        with pytest.raises(UserError, match="gone"):
            program.run(str(tmp_path / "gone"))


def test_inputs_are_taken_only_a_few_ahead():
    numbers = itertools.count()
    with Program(source("print(input())"), ROOMY, jobs=2) as program:
        executions = program.run_all(b"%d" % number for number in numbers)
        assert next(executions).stdout == b"0\n"
        assert program.run(b"between").stdout == b"between\n"
        assert next(executions).stdout == b"1\n"
    assert next(numbers) < 20


@both_ways
def test_closing_the_results_kills_the_runs_under_way(sandbox, scratch):
    with Program(source(NAP), PATIENT, jobs=2, sandbox=sandbox) as program:
        with closing(program.run_all([b"0"] + [b"90"] * 9)) as executions:
            next(executions)
        assert len(processes_in(scratch)) == (2 if sandbox else 0)
        assert program.run(b"0").stdout == b"0\n"
    assert not processes_in(scratch)
    assert not list(scratch.iterdir())


def test_many_runs_leak_no_descriptor_or_process(scratch):
    before = os.listdir("/proc/self/fd")
    with Program(source("print(input())"), ROOMY, jobs=2) as program:
        inputs = [b"%d\n" % number for number in range(300)]
        assert [execution.stdout for execution in program.run_all(inputs)] == inputs
        assert len(processes_in(scratch)) == 2
    assert os.listdir("/proc/self/fd") == before
    assert not processes_in(scratch)


def test_programs_work_from_threads_and_outlive_them():
    with ThreadPoolExecutor(1) as pool:
        shared = pool.submit(Program, source("print(input())"), ROOMY).result()
    inputs = [b"%d\n" % number for number in range(8)]
    with shared, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: shared.run(text).stdout, inputs)) == inputs
        assert list(pool.map(lambda text: run(b"print(%s)" % text).stdout, inputs)) == inputs


def test_a_dead_server_is_the_judges_failure(scratch):
    with Program(source(NAP), PATIENT, jobs=2) as program:
        executions = program.run_all([b"0"] + [b"90"] * 4)
        next(executions)
        os.kill(program._server.pid, signal.SIGKILL)
        with pytest.raises(JudgeError, match="fork server died"):
            next(executions)
        eventually(lambda: not processes_in(scratch))
        with pytest.raises(JudgeError):
            program.run(b"0")
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_judge_leaves_nothing(ending, options, scratch, tmp_path):
    (tmp_path / "a.py").write_text("import time; time.sleep(60)")
    command = [*JUDGE, "run", tmp_path / "a.py", "-j", "2", *options]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as judge:
        eventually(lambda: len(processes_in(scratch)) >= (2 if options else 4))
        judge.send_signal(ending)
    eventually(lambda: not processes_in(scratch))
    if ending == signal.SIGINT:
        assert judge.returncode == 130
        assert not list(scratch.iterdir())


VALIDATOR = """
import sys
given, answer, feedback = sys.argv[1:]
open(feedback + "judgemessage.txt", "w").write(open(given).read() + open(answer).read() + input())
exit(42)
"""


@both_ways
def test_a_validator_reads_its_files_and_leaves_feedback(sandbox, tmp_path):
    (tmp_path / "1.ans").write_text("b")
    files = {"in": b"a", "ans": str(tmp_path / "1.ans")}
    with Program(source(VALIDATOR), ROOMY, sandbox=sandbox) as program:
        execution, feedback = program.run_with_files(b"c", ["in", "ans", "feedback/"], files)
    assert (execution.exit_status, feedback) == (42, {"judgemessage.txt": b"abc"})


def test_only_a_validator_may_remove_its_feedback():
    code = "import tempfile; tempfile.NamedTemporaryFile(dir='feedback').close()"
    with Program(source(code), ROOMY) as program:
        execution, feedback = program.run_with_files(b"", ["feedback/"], {})
        assert (execution.exit_status, feedback) == (0, {})
        assert b"PermissionError" in program.run_with_files(b"", ["other"], {})[0].stderr


def test_a_validator_writes_only_bounded_feedback():
    with Program(source("exec(input())"), ROOMY._replace(output_bytes=MIB)) as program:

        def attempt(code):
            return program.run_with_files(code.encode(), [], {"ans": b"a"})

        for code in ("open('ans', 'w')", "open('new', 'w')", "__import__('os').listdir('..')"):
            assert b"PermissionError" in attempt(code)[0].stderr
        execution, feedback = attempt("open('feedback/a', 'wb').write(bytes(3 << 20))")
        assert b"File too large" in execution.stderr
        assert len(feedback["a"]) == MIB
        execution, _ = attempt("[open(f'feedback/{n}', 'w').close() for n in range(100)]")
        assert execution.exceeded == Exceeded.OUTPUT


@needs_root
def test_another_user_reads_no_secret_and_leaves_no_process(scratch, open_folder):
    secret = open_folder / "answer"
    secret.write_text("0")
    secret.chmod(0o600)
    code = f"""
#include <stdio.h>
#include <unistd.h>
int main() {{
    if (!fork()) {{ setsid(); sleep(20); return 0; }}
    usleep(50000);
    printf("%d %d %d", getuid(), !!fopen("{secret}", "r"), !!fopen("new", "w"));
}}
"""
    with Program(source(code, "a.c"), ROOMY, sandbox=False, user=NOBODY) as program:
        assert program.run(b"").stdout == b"%d 0 0" % NOBODY
        assert not processes_in(scratch)
    with pytest.raises(Exception, match="Permission denied"):
        run(f'#include "{secret}"', "a.c", sandbox=False, user=NOBODY)
