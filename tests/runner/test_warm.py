"""Programs that start from a warm interpreter behave as those from a cold one."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from mljudge.results import MIB, Exceeded, Limits
from mljudge.runner import CompileError, Program, warm
from mljudge.runner.templates import lending
from runner.running import ROOMY, eventually, run, source

PARENT = "import os, numpy; print(os.getppid(), id(numpy))"


@pytest.fixture
def templates():
    """Keeps interpreters warm, and gives a function that lists them."""
    others = set(psutil.Process().children())

    def listed():
        return list(set(psutil.Process().children()) - others)

    with warm():
        yield listed
    assert not listed()


def test_one_template_starts_on_first_need_and_serves_a_burst(templates):
    assert not templates()
    with ThreadPoolExecutor(4) as pool:
        printed = list(pool.map(lambda _: run(PARENT).stdout.split(), range(8)))
    servers, addresses = map(set, zip(*printed))
    assert (len(servers), len(addresses)) == (8, 1)
    (template,) = templates()
    assert not template.children()
    assert not any("torch" in mapped.path for mapped in template.memory_maps())


def test_nothing_of_one_program_reaches_the_next(templates):
    code = "import numpy, random; print(hasattr(numpy, 'x'), numpy.random.rand(), random.random())"
    first, second = (run(code + "; numpy.x = 1").stdout.split() for _ in range(2))
    assert first[0] == second[0] == b"False"
    assert first[1] != second[1]
    assert first[2] != second[2]
    code = (
        "import os, numpy; print([n for n in range(99) if os.path.lexists(f'/proc/self/fd/{n}')])"
    )
    assert run(code).stdout == b"[0, 1, 2]\n"


def test_each_program_has_its_own_limits_modules_and_language(templates):
    code = "import numpy; numpy.ones(10**7)"
    assert run(code, limits=Limits(9, 32 * MIB)).exceeded == Exceeded.MEMORY
    assert run(code).exceeded is None
    with Program(source("import heapq; print(heapq.x)", extra=(("heapq.py", b"x=1"),)), ROOMY) as p:
        assert p.run(b"").stdout == b"1\n"
    assert run("int main() { return 7; }", "a.c").exit_status == 7
    with pytest.raises(CompileError):
        run("def (")
    assert b"PermissionError" in run(f"open({__file__!r})").stderr


def test_a_template_that_dies_is_replaced(templates):
    with Program(source("print(1)"), ROOMY) as program:
        program.prepare()
        templates()[0].kill()
        assert program.run(b"").stdout == b"1\n"
    assert [run("print(2)").stdout for _ in range(2)] == [b"2\n"] * 2
    assert len(templates()) == 1


def test_templates_end_with_an_owner_that_is_killed():
    code = """
from mljudge.languages import LANGUAGES
from mljudge.results import Limits
from mljudge.runner import Program, Source, warm
with warm(), Program(Source("a.py", b"", LANGUAGES["python"]), Limits()) as program:
    program.prepare()
    input("ready\\n")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as owner:
        owner.stdout.readline()
        started = psutil.Process(owner.pid).children(recursive=True)
        owner.kill()
    assert len(started) == 2

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    eventually(lambda: not any(map(alive, started)))


def test_processes_share_lent_templates_and_outlive_them():
    code = f"""
import sys
from mljudge.languages import LANGUAGES
from mljudge.results import Limits
from mljudge.runner import Program, Source, warm
with warm(map(int, sys.argv[1:])):
    for _ in sys.stdin:
        with Program(Source("a.py", b{PARENT!r}, LANGUAGES["python"]), Limits(9)) as program:
            print(int(program.run(b"").stdout.split()[1]), flush=True)
"""

    def address(borrower):
        print(file=borrower.stdin, flush=True)
        return int(borrower.stdout.readline())

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        with lending() as lent:
            command = [sys.executable, "-c", code, *map(str, lent)]
            start = lambda: subprocess.Popen(command, pass_fds=lent, **pipes)  # noqa: E731
            one, other = (stack.enter_context(start()) for _ in range(2))
            assert address(one) == address(other)
            assert not psutil.Process(one.pid).children()
            one.kill()
            assert address(other)
        assert address(other) and address(other)
        assert len(psutil.Process(other.pid).children()) == 1
