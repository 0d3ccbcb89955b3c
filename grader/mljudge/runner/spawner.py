"""The few lines of C with which a worker starts a native program without copying itself.

Forking Python costs more than most native runs. This child borrows the worker's memory instead, so
it can run no Python: it makes a list of system calls, of which the last is `execve`.
"""

import os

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


def library(root: str) -> str:
    """Put the compiled library in `root`, and return its path; or "" if it cannot be compiled."""
    key, path = (_SOURCE, os.uname().machine), os.path.join(root, _NAME)
    if files := cache.load(key):
        folders.write(root, _NAME, files[_NAME])
        return path
    import subprocess

    command = ["cc", "-x", "c", "-pipe", "-shared", "-fPIC", "-nostdlib", "-o", path, "-"]
    try:
        subprocess.run(command, input=_SOURCE, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    with open(path, "rb") as file:
        cache.store(key, {_NAME: file.read()})
    return path
