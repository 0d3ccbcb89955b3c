"""PyPy: Python with a compiler for hot loops, and without NumPy."""

import os

from mljudge.languages.language import Language
from mljudge.languages.python import Python


class PyPy(Python):
    name = "pypy"
    title = "PyPy"
    compile = "pypy3 -I -m py_compile {file}"
    run = "pypy3 -s -B {file}"
    install = "PyPy 3 (Debian and Ubuntu: apt install pypy3)"
    runtime_mib = 64
    reserved_mib = 1536  # A high recursion limit makes it map a stack of 1.3 GB.
    ask_where = ("-c", "import sys; print(sys.executable)")
    libraries = Language.libraries

    def runtime_paths(self, home: str) -> list[str]:
        own = [name for name in os.listdir(f"{home}/bin") if name.startswith("libpypy")]
        return super().runtime_paths(home) + [f"{home}/bin/{name}" for name in own]


LANGUAGE = PyPy()
