"""Programs behave under the fork server as they do under `python FILE`."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from mljudge.results import MIB, Limits
from mljudge.runner import CompileError, Program, launch
from runner.running import ROOMY, run, source

INPUT = "1 2 3\r\nε 5\nlast".encode()
DEEP = "def f(n): return n and 1 + f(n - 1)\n"
PROBES = {
    "empty": "",
    "name": "print(__name__, __doc__, __package__, __spec__, sys.modules['__main__'].__name__)",
    "argv": "print(len(sys.argv), os.path.basename(sys.argv[0]))",
    "own file": "print(open(__file__).read(), sys.path[0] == os.path.dirname(__file__))",
    "input": "print(repr(input()), repr(input('prompt')))",
    "input at the end": "sys.stdin.read(); input()",
    "stdin lines": "print(list(sys.stdin))",
    "stdin bytes": "print(sys.stdin.buffer.read())",
    "open(0)": "print(open(0).read())",
    "/dev/stdin": "print(open('/dev/stdin').read())",
    "os.read": "print(os.read(0, os.fstat(0).st_size))",
    "seek": "sys.stdin.read(); sys.stdin.seek(0); print(input())",
    "mmap": "import mmap; print(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline())",
    "fileinput": "import fileinput; print(list(fileinput.input()))",
    "/dev/stdout": "with open('/dev/stdout', 'w') as f: f.write('a')",
    "/dev/stderr": "print('a', file=open('/dev/stderr', 'w'))",
    "/dev/null": "print('a', file=open(os.devnull, 'w'))",
    "unclosed file": "out = open(1, 'w'); out.write('a')",
    "replaced stdout": "sys.stdout = open(1, 'w', closefd=False); print('a')",
    "wrapped stdout": "import io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('a')",
    "captured stdout": "import io; print('a'); sys.stdout = io.StringIO(); print('b')",
    "closed stdout": "print('a'); sys.stdout.close()",
    "no stdout": "print('a', flush=True); sys.stdout = None",
    "order of writes": "print('a'); os.write(1, b'b'); sys.stdout.buffer.write(b'c')",
    "streams": "for s in sys.stdin, sys.stdout, sys.stderr:\n"
    " print(s.encoding, s.errors, s.isatty(), s.line_buffering, s.seekable(), s.name)",
    "much output": "print('x' * 1_000_000)",
    "own writer": "import io\nclass W(io.IOBase):\n text = b''\n"
    " def flush(self): os.write(1, self.text); self.text = b''\nw = W(); w.text = b'a'",
    "C stdio": "import ctypes; ctypes.CDLL(None).printf(b'a')",
    "atexit": "import atexit; atexit.register(print, 'a'); atexit.register(print, 'b')",
    "atexit after an error": "import atexit; atexit.register(print, 'a'); 1 / 0",
    "finaliser": "class A:\n def __del__(self): print(word)\nword = 'a'; a = A()",
    "weakref.finalize": "import weakref; s = {1}; weakref.finalize(s, print, 'a')",
    "open generator": "def g():\n try: yield\n finally: print('a')\nx = g(); next(x)",
    "exit()": "print('a'); exit()",
    "quit(3)": "quit(3)",
    "exit with text": "sys.exit('why')",
    "exit 256": "sys.exit(256)",
    "exit -1": "sys.exit(-1)",
    "exit True": "sys.exit(True)",
    "os._exit": "print('lost'); os._exit(4)",
    "abort": "os.abort()",
    "signal to itself": "os.kill(os.getpid(), 15)",
    "KeyboardInterrupt": "raise KeyboardInterrupt",
    "traceback": "def f(x):\n return x[1] + 1\nf([])",
    "chained traceback": "try: 1 / 0\nexcept Exception as e: raise ValueError('a') from e",
    "exception group": "raise ExceptionGroup('a', [ValueError(1)])",
    "excepthook": "sys.excepthook = lambda kind, *_: print(kind); 1 / 0",
    "print_exc": "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()",
    "assert": "assert False, __debug__",
    "warning": "import warnings; warnings.warn('a')",
    "logging": "import logging; logging.warning('a')",
    "missing module": "import no_such_module",
    "recursion depth": "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\n"
    "print(f(0), sys.getrecursionlimit())",
    "endless recursion": "def f(): f()\nf()",
    "tight recursion limit": DEEP + "sys.setrecursionlimit(53); print(f(50))",
    "deep recursion": DEEP + "sys.setrecursionlimit(2**31 - 1); print(f(200_000))",
    "large thread stack": DEEP + "import threading; sys.setrecursionlimit(10**6)\n"
    "threading.stack_size(256 << 20); threading.Thread(target=lambda: print(f(10**5))).start()",
    "raising the stack limit": "import resource as r\n"
    "r.setrlimit(r.RLIMIT_STACK, (r.getrlimit(r.RLIMIT_STACK)[1],) * 2)",
    "late thread": "import threading; threading.Timer(0.05, print, 'a').start()",
    "daemon thread": "import threading, time\n"
    "threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
    "thread pool": "from concurrent.futures import ThreadPoolExecutor as P\n"
    "P(2).submit(print, 'a')",
    "asyncio": "import asyncio; print(asyncio.run(asyncio.sleep(0, 'a')))",
    "alarm": "import signal, time; signal.signal(signal.SIGALRM, lambda *_: exit(5))\n"
    "signal.setitimer(0, 0.01); time.sleep(5)",
    "pickle": "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass A: x: 'int'\nprint(A(1))",
    "inspect": "import inspect\ndef f(): pass\nprint(inspect.getsource(f))",
    "globals": "a: int = 1; exec('b = 2'); print(a, b, locals() is globals(), __annotations__)"
    if sys.version_info < (3, 14)
    else "exec('b = 2'); print(b, locals() is globals())",
    "collector": "import gc; print(gc.isenabled(), gc.get_threshold())",
    "seeded random": "import random; random.seed(1); print(random.random())",
    "late imports": "for m in 'zlib', 'hmac', 'unicodedata': print(__import__(m).__name__)",
    "codec": "print('é'.encode('cp1252'), '\\N{DEGREE SIGN}')",
    "numpy": "import numpy as np; a = np.eye(200); print(np.linalg.inv(a @ a).sum(), np.unique(a))",
    "numpy's late parts": "import numpy as np; print(getattr(np, 'ff' + 't').fft([1, 2]))",
    "numpy's every name": "from numpy import *\nprint(loadtxt(['1 2']), median([1, 2]))",
    "reconfigure": "sys.stdin.reconfigure(encoding='latin-1'); print(sys.stdin.read())",
    "numpy's warning": "import numpy as np; print(np.log(np.zeros(1)))",
}


@pytest.mark.parametrize("probe", PROBES)
def test_probe_behaves_as_under_python(probe, tmp_path):
    code = f"import os, sys\n{PROBES[probe]}\n"
    (tmp_path / "program.py").write_text(code)
    (tmp_path / "input").write_bytes(INPUT)
    with open(tmp_path / "input") as stdin:
        command = [sys.executable, "program.py"]
        real = subprocess.run(
            command, stdin=stdin, capture_output=True, cwd=tmp_path, env=launch.environment()
        )
    expected = real.returncode, real.stdout, real.stderr.replace(b"%s/" % bytes(tmp_path), b"")
    with Program(source(code), ROOMY, jobs=1) as program:
        for ours in program.run_all([INPUT] * 2):
            assert (ours.exit_status, ours.stdout, ours.stderr) == expected
            assert ours.exceeded is None


def test_nothing_carries_from_one_run_to_the_next():
    code = """
import builtins, math, os, sys
print(hasattr(builtins, "mark"), math.pi, os.getenv("MARK"), os.get_blocking(1), os.umask(0))
builtins.mark = math.pi = os.environ["MARK"] = sys.stdin.read(1)
os.set_blocking(1, False)
"""
    with Program(source(code), ROOMY, jobs=1) as program:
        (printed,) = {execution.stdout for execution in program.run_all([b"unread"] * 3)}
    assert printed.startswith(b"False 3.14")


@pytest.mark.parametrize(
    "code", ["import random; print(random.random())", "import numpy as np; print(np.random.rand())"]
)
def test_each_run_draws_its_own_random_numbers(code):
    with Program(source(code), ROOMY, jobs=1) as program:
        assert len({execution.stdout for execution in program.run_all([b""] * 3)}) == 3


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize("code", ["def f(:", "a\0", "(" * 5000, b"'\xff'", "# coding: none\n"])
def test_bad_syntax_is_a_compile_error(code, sandbox):
    with pytest.raises(CompileError, match="Error"):
        run(code, sandbox=sandbox)


def test_a_sibling_module_wins_over_a_preloaded_one():
    extra = (("statistics.py", b"mine = 1"), ("deep/er.py", b"mine = 2"))
    code = "import statistics, deep.er; print(statistics.mine, deep.er.mine)"
    with Program(source(code, extra=extra), ROOMY) as program:
        assert program.run(b"").stdout == b"1 2\n"


def test_numpy_ignores_the_callers_thread_count(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "64")
    execution = run("import numpy as np; a = np.ones((500, 500)); print((a @ a)[0, 0])")
    assert (execution.stdout, execution.exceeded) == (b"500.0\n", None)


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed")
def test_pytorch_trains_within_limits_far_below_its_own_footprint():
    code = """
import torch
layer = torch.nn.Linear(3, 1)
optimizer = torch.optim.Adam(layer.parameters())
layer(torch.ones(3)).sum().backward()
optimizer.step()
print(torch.rand(1).item())
"""
    with Program(source(code), Limits(0.5, 128 * MIB), jobs=1) as program:
        first, second = program.run_all([b"", b""])
    assert (first.exit_status, first.exceeded, first.stderr) == (0, None, b"")
    assert first.stdout != second.stdout
