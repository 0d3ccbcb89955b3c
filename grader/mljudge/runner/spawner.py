"""The few lines of C with which a worker starts a native program without copying itself.

Forking Python costs more than most native runs. This child borrows the worker's memory instead, so
it can run no Python: it makes a list of system calls, of which the last is `execve`.
"""

import os
from contextlib import suppress

from mljudge.runner import cache, folders

_NAME = "spawner.so"
_SOURCE = b"""
long syscall(long, ...);
int clone(int (*)(void *), void *, int, void *, ...), getpid(void);
struct request { long (*calls)[4]; int *own_pid; };

static int child(void *given) {
    struct request *request = given;
    *request->own_pid = getpid();
    long (*call)[4] = request->calls;
    while (syscall((*call)[0], (*call)[1], (*call)[2], (*call)[3], 0L, 0L) >= 0) call++;
    request->calls = 0;
    return 1;
}

/* Return the child's id, or -1 if it could not be made or one of its calls has failed. */
int spawn(long (*calls)[4], int *own_pid) {
    _Alignas(16) char stack[1 << 16];
    struct request request = {calls, own_pid};
    int pid = clone(child, stack + sizeof stack, 0x4111 /* VM, VFORK, SIGCHLD */, &request);
    return request.calls ? pid : -1;
}
"""


def place(path: str) -> None:
    """Put the compiled library at a path, whole or not at all."""
    key, draft = (_SOURCE, os.uname().machine), f"{path}.draft"
    with suppress(OSError):  # There is no `cc`, or the program's failure has removed the folder.
        if files := cache.load(key):
            folders.write(*os.path.split(draft), files[_NAME])
        else:
            import subprocess

            command = ["cc", "-x", "c", "-pipe", "-shared", "-fPIC", "-nostdlib", "-o", draft, "-"]
            if subprocess.run(command, input=_SOURCE, capture_output=True).returncode:
                return
            with open(draft, "rb") as file:
                cache.store(key, {_NAME: file.read()})
        os.rename(draft, path)
