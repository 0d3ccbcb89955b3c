"""One Python run without a server or a sandbox, on any system.

Arguments: the modules to load first, whether the stack "grows" or is "fixed", the program's folder,
its file, and its own arguments.
"""

import gc
import os
import sys
import time

from mljudge.runner.forkserver import preload, protocol
from mljudge.runner.forkserver.interpreter import Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_DEPTH = 2  # The frames under the run: the command line, and main.
_DEEP_STACK = 255 << 20  # The most that Windows gives a thread.


def main() -> "NoReturn":
    """Load the libraries, tell the judge what that has cost, and run the program."""
    del sys.path[0]  # It led to this package.
    modules, stack, folder, file, *arguments = sys.argv[1:]
    library_bytes = _load(modules.split())
    script = Script(folder, file)
    script.prepare(_DEPTH)
    gc.freeze()
    os.write(2, b"%b %f %d\n" % (protocol.BEGINS, time.process_time(), library_bytes))
    if stack == "fixed" and _recurses(folder):
        script.exit(_on_deep_stack(script, arguments))
    script.exit(script.execute(arguments))


def _load(modules: list[str]) -> int:
    """Import the modules, and return the memory that the large ones take."""
    if not any(name in modules for name in preload.HEAVY):
        preload.load(modules)
        return 0
    import psutil

    before = psutil.Process().memory_info().rss
    preload.load(modules)
    return psutil.Process().memory_info().rss - before


def _recurses(folder: str) -> bool:
    for name in os.listdir(folder):
        if name.lower().endswith(".py"):
            with open(os.path.join(folder, name), "rb") as file:
                if b"setrecursionlimit" in file.read():
                    return True
    return False


def _on_deep_stack(script: Script, arguments: list[str]) -> int:
    import threading

    statuses = []
    thread = threading.Thread(target=lambda: statuses.append(script.execute(arguments)))
    threading.stack_size(_DEEP_STACK)
    thread.start()
    thread.join()
    return statuses[0]
