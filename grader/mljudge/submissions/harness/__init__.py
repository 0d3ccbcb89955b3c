"""Code that runs beside a submission. It imports nothing else of mljudge, which a run cannot read.

`script` joins these modules into one program; `mljudge.check` imports them as they are.
"""

import marshal
import os

NAME = "__judge__.py"
_FUTURE = b"from __future__ import annotations\n"


def script(modules: list[str], entry: str, *arguments: object) -> bytes:
    """A program that calls a function of these modules. The arguments are marshalled."""
    lines = [_FUTURE, b"import marshal\n"]
    for module in modules:
        with open(os.path.join(os.path.dirname(__file__), module + ".py"), "rb") as file:
            lines += [line for line in file if not line.startswith((b"from mljudge", b"from __f"))]
    # In hexadecimal, no word of theirs leads the runner to preload a library.
    packed = marshal.dumps(arguments).hex()  # type: ignore[arg-type]
    return b"".join(lines) + f"{entry}(*marshal.loads(bytes.fromhex('{packed}')))\n".encode()
