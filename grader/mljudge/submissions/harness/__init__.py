"""Code that runs beside a submission. It imports nothing else of mljudge, which a run cannot read.

`script` packs these modules into one program; `mljudge.check` imports them as they are.
"""

import marshal
import os
from importlib.machinery import SourceFileLoader

from mljudge.runner.launch import HOME

NAME = "__judge__.py"
FRAMES, WATCHING, CALLING = (f"{__name__}.{name}" for name in ("frames", "watching", "calling"))
# The first line has the runner preload the modules' imports. In hexadecimal, no other word does.
_SCRIPT = """\
# import {names}
import marshal, sys
_HIDDEN_FROM_TRACEBACKS = True
modules, arguments = marshal.loads(bytes.fromhex("{packed}"))
for name, code in modules:
    module = sys.modules[name] = type(sys)(name)
    module.__file__, module._HIDDEN_FROM_TRACEBACKS = __file__, True
    exec(code, vars(module))
module.{entry}(*arguments)
"""


def script(modules: list[str], entry: str, *arguments: object) -> bytes:
    """A program that runs these modules, and calls a function of the last with the arguments."""
    codes = []
    for name in modules:
        path = os.path.join(HOME, *name.split(".")) + ".py"
        codes.append(SourceFileLoader(name, path).get_code(name))
    names = " ".join(name for code in codes if code for name in code.co_names)
    packed = marshal.dumps((list(zip(modules, codes)), arguments))  # type: ignore[arg-type]
    return _SCRIPT.format(names=names, packed=packed.hex(), entry=entry).encode()
