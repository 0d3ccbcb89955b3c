"""Trying this machine's sandbox and languages with real programs."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from typing import NamedTuple

from mljudge.errors import JudgeError, UserError
from mljudge.languages import LANGUAGES, Language, is_installed
from mljudge.packages.icpc import pandoc
from mljudge.results import MIB, Exceeded, Execution, Limits
from mljudge.runner import CompileError, Program, Source
from mljudge.runner.compile_faults import doubler

OK, MISSING, FAILED = "ok", "missing", "FAILED"
_PYTHON = LANGUAGES["python"]
_ROOMY = Limits(cpu_seconds=10)

_LIBRARIES = (
    ("NumPy", "numpy", "import numpy\nprint(numpy.full(2, int(input())).sum())"),
    ("PyTorch", "torch", "import torch\nprint(torch.full((2,), int(input())).sum().item())"),
)
# What must be refused: the layer, the attempt in words, and the attempt. The input is a decoy file.
_REFUSALS = (
    ("Landlock", "reading your files", "open(input())"),
    ("Landlock", "writing files", "open(input(), 'a')"),
    ("seccomp", "changing permissions", "os.chmod(input(), 0o600)"),
    ("seccomp", "using the network", "import socket; socket.socket()"),
    ("seccomp", "starting processes", "os.fork() or os._exit(0)"),
    ("seccomp", "signalling others", "os.kill(os.getppid(), 0)"),
)
_TIGHT = Limits(cpu_seconds=0.1, memory_bytes=32 * MIB, output_bytes=1000)
# Each would end by itself if the limit did not hold.
_EXCESSES = (
    ("CPU time", Exceeded.CPU, "import time\nwhile time.process_time() < 1: pass"),
    ("wall time", Exceeded.WALL, "import time; time.sleep(2)"),
    ("memory", Exceeded.MEMORY, "import time; data = b'x' * (100 << 20); time.sleep(0.1)"),
    ("output", Exceeded.OUTPUT, "print('x' * 100_000)"),
)


class Finding(NamedTuple):
    """One thing that was tried. Only FAILED is a fault: a language may be MISSING."""

    section: str
    name: str
    status: str
    detail: str = ""


def examine() -> Iterator[Finding]:
    """Try each sandbox layer, each limit, each language and pandoc."""
    confined = True
    try:
        _run("", _PYTHON, _ROOMY, sandbox=True)
    except (UserError, JudgeError) as error:
        confined = False
        status = FAILED if sys.platform == "linux" else MISSING
        yield Finding("Sandbox", "start", status, str(error))
    if confined:
        yield from _layers()
    for name, limit, code in _EXCESSES:
        if _run(code, _PYTHON, _TIGHT, confined).exceeded == limit:
            yield Finding("Limits", name, OK)
        else:
            yield Finding("Limits", name, FAILED, "a program that broke it was not stopped for it")
    for language in LANGUAGES.values():
        if is_installed(language):
            yield _doubles(language.title, doubler(language).code.decode(), language, confined)
        else:
            yield Finding("Languages", language.title, MISSING, f"install {language.install}")
    for title, module, code in _LIBRARIES:
        if find_spec(module):
            yield _doubles(title, code, _PYTHON, confined)
        else:
            extra = f"'mljudge[{module}]'" if module == "torch" else module
            advice = f"pip install {extra}, in the Python environment that has the judge"
            yield Finding("Languages", title, MISSING, advice)
    yield _typesets()


def _typesets() -> Finding:
    try:
        pandoc.to_markdown("$x$", "latex")
    except pandoc.Missing:
        advice = f"install {pandoc.NEEDED}, to typeset the LaTeX and HTML of ICPC packages"
        return Finding("Statements", "pandoc", MISSING, advice)
    except pandoc.Failed as error:
        return Finding("Statements", "pandoc", FAILED, str(error))
    return Finding("Statements", "pandoc", OK)


def _run(code: str, language: Language, limits: Limits, sandbox: bool, text: str = "") -> Execution:
    source = Source("doctor" + language.extensions[0], code.encode(), language)
    with Program(source, limits, jobs=1, sandbox=sandbox) as program:
        return program.run(os.fsencode(text))


def _layers() -> Iterator[Finding]:
    with tempfile.NamedTemporaryFile() as decoy:
        for layer, action, attempt in _REFUSALS:
            code = f"import os\ntry:\n {attempt}\nexcept OSError as error:\n print(error.errno)"
            printed = _run(code, _PYTHON, _ROOMY, True, decoy.name).stdout
            if printed in (b"%d\n" % errno.EACCES, b"%d\n" % errno.EPERM):
                yield Finding("Sandbox", action, OK, f"refused by {layer}")
            else:
                yield Finding("Sandbox", action, FAILED, f"{layer} did not refuse it")


def _doubles(title: str, code: str, language: Language, sandbox: bool) -> Finding:
    try:
        run = _run(code, language, _ROOMY, sandbox, "21\n")
    except (CompileError, UserError, JudgeError) as error:
        trouble = str(error)
    else:
        if run.stdout.strip() == b"42" and not run.exit_status and not run.exceeded:
            return Finding("Languages", title, OK)
        trouble = run.stderr.decode(errors="replace") or f"exit status {run.exit_status}"
    advice = f"\nIt needs {language.install}." if language.install else ""
    return Finding("Languages", title, FAILED, trouble.strip()[:1000] + advice)
