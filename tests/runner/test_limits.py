"""Each broken limit is named rightly, and no other failure is taken for one."""

import time
from importlib.util import find_spec

import pytest

from commands import RIGHT, judge_json
from mljudge.results import MIB, Exceeded, Limits
from mljudge.runner import CompileError, Program
from mljudge.runner.program import usable_cores
from runner.running import run, source

SMALL = Limits(cpu_seconds=10, memory_bytes=64 * MIB, output_bytes=MIB)
SHORT = Limits(cpu_seconds=0.2)
both_ways = pytest.mark.parametrize("sandbox", [True, False])


def java(body):
    return f"class A {{ public static void main(String[] a) {{ {body} }} }}"


def slow_unless_light(programs):
    """Java, Rust and JavaScript take a while to build and start."""
    light = (".py", ".c", ".cpp")
    return [
        pytest.param(*one, marks=[] if one[0].endswith(light) else pytest.mark.slow)
        for one in programs
    ]


# Each ends by itself, within a gigabyte, if nothing stops it.
TOO_MUCH_MEMORY = [
    ("a.py", "x = bytearray(10**13)"),
    ("a.py", "x = [0] * (1 << 62)"),
    ("a.py", "x = []\nfor i in range(10**7): x.append(i)"),
    ("a.py", "import numpy as np; np.ones(12_000_000)"),
    ("a.py", "import numpy as np; np.zeros((10**6, 10**6))"),
    ("a.py", "x = [bytes(100 << 20) for _ in range(100)]"),
    ("a.c", "#include <stdlib.h>\nint main(){ volatile char *p = malloc(1L << 40); *p = 1; }"),
    (
        "a.c",
        "volatile char a[100 << 20]; int main(){ for (int i = 0; i < sizeof a; i++) a[i] = 1; }",
    ),
    ("a.c", "volatile char a[1 << 30]; int main(){ a[5] = 1; }"),
    ("a.c", "volatile char a[1L << 40]; int main(){ a[5] = 1; }"),
    (
        "a.cpp",
        "char *volatile p; int main(){ for (int i = 0; i < 999; i++) p = new char[9 << 20]; }",
    ),
    ("a.rs", 'fn main(){ print!("{:p}", vec![1u8; 1 << 40].as_ptr()); }'),
    ("a.java", java("long[] x = new long[100_000_000];")),
    (
        "a.java",
        java("var x = new long[999][]; for (int i = 0; i < 999; i++) x[i] = new long[99999];"),
    ),
    ("a.java", java("java.nio.ByteBuffer.allocateDirect(1 << 30);")),
    ("a.rs", "static mut A: [u8; 1 << 31] = [0; 1 << 31]; fn main(){ unsafe { A[5] = 1 } }"),
    ("a.js", "const x = []; for (let i = 0; i < 1e7; i++) x.push({i});"),
    ("a.js", "new Float64Array(1e8).fill(1)"),
]


@pytest.mark.parametrize(("name", "code"), slow_unless_light(TOO_MUCH_MEMORY))
def test_running_out_of_memory_is_named(name, code):
    assert run(code, name, limits=SMALL).exceeded == Exceeded.MEMORY


@pytest.mark.parametrize("code", [code for _, code in TOO_MUCH_MEMORY[:5]])
def test_running_out_of_memory_is_named_without_the_sandbox(code):
    assert run(code, limits=SMALL, sandbox=False).exceeded == Exceeded.MEMORY


@both_ways
@pytest.mark.parametrize(
    ("name", "code"),
    slow_unless_light(
        [
            ("a.py", "exit(137)"),
            ("a.py", "exit('MemoryError')"),
            ("a.py", "raise MemoryError"),
            ("a.py", "import os; os.kill(os.getpid(), 9)"),
            ("a.c", "int main(){ return *(volatile int *)0; }"),
            ("a.py", "exit('DefaultCPUAllocator: can\\'t allocate memory')"),
            ("a.py", "raise RuntimeError('DefaultCPUAllocator: can\\'t allocate memory')"),
            ("a.java", java('throw new OutOfMemoryError("Cannot reserve direct buffer memory");')),
            ("a.js", "console.error('JavaScript heap out of memory'); process.exit(134)"),
        ]
    ),
)
def test_other_failures_break_no_limit(name, code, sandbox):
    execution = run(code, name, limits=SMALL, sandbox=sandbox)
    assert execution.exit_status != 0
    assert execution.exceeded is None


@pytest.mark.parametrize(
    ("name", "code"),
    slow_unless_light(
        [
            ("a.py", "x = b'x' * (45 << 20)"),
            ("a.java", java("long[] x = new long[45 << 17];")),
            ("a.js", "new Uint8Array(45 << 20).fill(1)"),
        ]
    ),
)
def test_memory_within_the_limit_is_allowed_and_measured(name, code):
    execution = run(code, name, limits=SMALL)
    assert (execution.exit_status, execution.exceeded) == (0, None)
    assert execution.memory_bytes > 45 * MIB


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("torch"), reason="needs PyTorch")
def test_many_untouched_tensors_break_the_memory_limit():
    code = "import torch; x = [torch.empty(25_000_000) for _ in range(100)]"
    assert run(code, limits=SMALL).exceeded == Exceeded.MEMORY


@both_ways
def test_a_javascript_flood_breaks_the_output_limit(sandbox):
    code = "for (let i = 0; i < 2000; i++) console.log('x'.repeat(999)); for (;;);"
    assert run(code, "a.js", limits=SMALL, sandbox=sandbox).exceeded == Exceeded.OUTPUT


@pytest.mark.slow
@both_ways
@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("for (int i = 0; i < 3e7; i++) x.add(i);", Exceeded.MEMORY),
        ("for (int i = 0; i < 9999; i++) { x.clear(); x.add(new int[5 << 20]); }", Exceeded.CPU),
    ],
    ids=["grows", "makes garbage"],
)
def test_a_full_java_heap_is_told_from_a_slow_program(body, limit, sandbox):
    code = java(f"var x = new java.util.ArrayList<Object>(); {body}")
    limits = Limits(cpu_seconds=1, memory_bytes=192 * MIB)
    assert run(code, "a.java", limits=limits, sandbox=sandbox).exceeded == limit


def test_the_judges_own_memory_is_not_charged():
    ballast = b"x" * (100 * MIB)
    assert run("int main(){}", "a.c", limits=SMALL).memory_bytes < len(ballast) / 5


@both_ways
@pytest.mark.parametrize(
    ("code", "clock"),
    [
        ("while time.process_time() < 20: pass", Exceeded.CPU),
        ("time.sleep(20)", Exceeded.WALL),
        ("for _ in range(2000): time.sleep(0.01)", Exceeded.WALL),
        ("os.close(1); os.close(2); time.sleep(20)", Exceeded.WALL),
        ("threading.Timer(20, print).start()", Exceeded.WALL),
        ("signal.raise_signal(signal.SIGSTOP)", Exceeded.WALL),
    ],
)
def test_the_clock_that_ran_out_is_named(code, clock, sandbox):
    deaf = "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())"
    execution = run(
        f"import os, signal, threading, time\n{deaf}\n{code}", limits=SHORT, sandbox=sandbox
    )
    assert (execution.exceeded, execution.exit_status) == (clock, -9)


@both_ways
def test_sleeping_a_little_in_every_run_breaks_a_limit_early(sandbox):
    with Program(source("import time; time.sleep(0.3)"), Limits(0.25), sandbox=sandbox) as program:
        runs = program.run_all([b""] * 94)
        at, run = next((at, run) for at, run in enumerate(runs) if run.exceeded)
    assert run.exceeded == Exceeded.SLEEP
    assert 2 < at < 40


@pytest.mark.slow
def test_a_submission_that_sleeps_in_every_test_is_stopped_early_and_told_why(tmp_path):
    (tmp_path / "a.py").write_text(f"import time; time.sleep(1.5)\n{RIGHT}")
    report = judge_json("run", tmp_path / "a.py")
    assert report["verdict"] == "TLE" and report["location"] is None
    assert "slept" in report["tests"][-1]["message"]
    assert len(report["tests"]) < 20


def test_waiting_for_a_core_is_not_charged():
    code = """
#include <time.h>
int main(){ while (clock() < 0.06 * CLOCKS_PER_SEC); }
"""
    jobs = max(20, min(12 * usable_cores(), 48))
    with Program(source(code, "a.c"), SHORT, jobs=jobs) as program:
        executions = list(program.run_all([b""] * jobs))
    assert {(run.exit_status, run.exceeded) for run in executions} == {(0, None)}
    assert max(run.asleep_seconds for run in executions) <= 0.05


def test_limits_hold_in_a_native_programs_later_runs():
    code = """
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(){
    int c = getchar();
    if (c == 's') sleep(9);
    if (c == 'm') *(volatile char *)malloc(1L << 40) = 1;
}
"""
    with Program(source(code, "a.c"), SHORT, jobs=1) as program:
        broken = [run.exceeded for run in program.run_all([b".", b"s", b"m", b"."])]
    assert broken == [None, Exceeded.WALL, Exceeded.MEMORY, None]


def test_a_slow_caller_is_not_charged():
    with Program(source("print('x' * 500_000)"), SHORT, jobs=2) as program:
        executions = program.run_all([b""] * 4)
        next(executions)
        time.sleep(1.5 * SHORT.wall_seconds)
        assert [execution.exceeded for execution in executions] == [None] * 3


@both_ways
def test_the_output_limit_is_exact(sandbox):
    with Program(source("print(end='x' * int(input()))"), SMALL, sandbox=sandbox) as program:
        within, beyond = program.run_all([b"%d" % MIB, b"%d" % (MIB + 1)])
    assert (within.exceeded, within.stdout) == (None, b"x" * MIB)
    assert (beyond.exceeded, beyond.stdout) == (Exceeded.OUTPUT, b"x" * MIB)


@both_ways
def test_a_flood_on_stdout_is_stopped(sandbox):
    code = "for _ in range(10**6):\n try: print('x' * 999)\n except OSError: pass"
    execution = run(code, limits=SMALL, sandbox=sandbox)
    assert (execution.exceeded, execution.exit_status) == (Exceeded.OUTPUT, -9)


@both_ways
@pytest.mark.parametrize("lines", [5000, 11_000, 300_000])
def test_a_flood_on_stderr_keeps_both_ends(lines, sandbox):
    code = f"import sys; sys.stderr.write(''.join(f'{{i}}\\n' for i in range({lines}))); 1 / 0"
    execution = run(code, limits=SMALL, sandbox=sandbox)
    whole = b"".join(b"%d\n" % i for i in range(lines))
    assert execution.exceeded is None
    assert len(execution.stderr) < 70_000
    assert execution.stderr.startswith(whole[:20_000])
    assert whole[-20_000:] + b"Traceback" in execution.stderr
    assert execution.stderr.endswith(b"ZeroDivisionError: division by zero\n")


def test_threads_are_bounded():
    code = "import threading\nfor _ in range(200): threading.Timer(5, int).start()"
    execution = run(code)
    assert execution.exit_status != 0
    assert b"at most 128 threads" in execution.stderr


@pytest.mark.parametrize(
    "code",
    [
        '#include "/dev/zero"',
        '#include "/dev/stdin"\n#error',
        "char a[300 << 20] = {1}; int main(){}",
    ],
)
def test_a_runaway_compile_is_a_compile_error(code):
    with pytest.raises(CompileError):
        run(code, "a.c")
