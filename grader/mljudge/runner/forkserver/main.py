"""The fork server's life: preload, compile, confine itself, then work."""

import _socket
import gc
import marshal
import os
import sys

from mljudge.runner import folders
from mljudge.runner.forkserver import access, landlock, linux, preload, protocol, rlimits, seccomp
from mljudge.runner.forkserver.interpreter import Script, freeze_listings
from mljudge.runner.forkserver.rehearsal import rehearse
from mljudge.runner.forkserver.worker import Worker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from mljudge.runner.forkserver.protocol import Plan

# The frames under a Python run: the command line, main, _serve, and three in the worker.
_DEPTH = 6


def main() -> "NoReturn":
    """Serve one program. Arguments: modules to start loading at once, then the site folders."""
    os.set_inheritable(protocol.SOCKET, False)
    for descriptor in map(int, os.listdir("/proc/self/fd")):  # What the judge's caller left open.
        if descriptor > protocol.SOCKET:
            os.closerange(descriptor, descriptor + 1)
    del os.environ["LD_BIND_NOW"]
    queue = _socket.socket(fileno=protocol.SOCKET)
    # The first entry led to this package.
    sys.path[:] = sys.path[1:] + sys.argv[2:]
    bare_bytes = _memory()[1]
    preload.load(sys.argv[1].split())
    # Meanwhile the judge is still starting.
    rehearse()
    pid, for_python = os.getpid(), _python_grants()
    if message := _await_plan(queue):
        plan: Plan = marshal.loads(message)
        if os.getpid() != pid:  # Libraries may have been installed since the template began.
            for_python = _python_grants()
        try:
            _serve(queue, plan, bare_bytes, for_python)
        except (BrokenPipeError, ConnectionResetError):
            pass  # The judge has gone.
        finally:
            # The judge does this too, unless it was killed.
            folders.remove(os.path.dirname(plan["folder"]))
    # The judge made this process a group leader: the group holds only what it started.
    os.killpg(os.getpid(), linux.SIGKILL)
    os._exit(0)


def _python_grants() -> landlock.Grants:
    return access.grants(access.python_paths(sys.path))


def _await_plan(queue: _socket.socket) -> bytes:
    """Work as a template until a plan comes: to this process, or to one that it has forked."""
    while True:
        message, control, _, _ = queue.recvmsg(protocol.MAX_MESSAGE, _socket.CMSG_SPACE(12))
        if not message.startswith(protocol.TO_TEMPLATE):
            return message
        request = marshal.loads(message[1:])
        reply, *given = memoryview(control[0][2]).cast("i")
        if not given:
            os.killpg(request, linux.SIGKILL)
            _answer(reply, os.waitstatus_to_exitcode(os.waitpid(request, 0)[1]))
            continue
        socket, log = given
        preload.load(request)
        if os.fork():
            os.close(reply)
        else:
            os.setsid()  # Its own group, and its own share of the processor.
            _answer(reply, os.getpid())
            os.dup2(socket, protocol.SOCKET, inheritable=False)
            os.dup2(log, 1)
            os.dup2(log, 2)
        os.close(socket)
        os.close(log)


def _answer(reply: int, number: int) -> None:
    try:
        os.write(reply, b"%d" % number)
    except BrokenPipeError:
        pass  # The asker has gone, but others may share this template.
    finally:
        os.close(reply)


def _serve(
    queue: _socket.socket, plan: "Plan", bare_bytes: int, for_python: landlock.Grants
) -> None:
    try:
        landlock.abi()
        linux.drop_privileges()
        os.close(linux.pidfd_open(os.getpid()))
    except OSError as error:
        return _refuse(queue, protocol.NO_SANDBOX, str(error.strerror))
    if not all(name in sys.modules for name in plan["preload"]):
        preload.load(plan["preload"])
        rehearse()
    os.chdir(plan["folder"])
    script = None
    if plan["python"]:
        try:
            script = rlimits.as_compiler(lambda: Script(plan["folder"], plan["file"]))
        except SyntaxError as error:
            from traceback import format_exception_only

            return _refuse(queue, protocol.COMPILE_ERROR, "".join(format_exception_only(error)))
    elif plan["compile"]:
        from mljudge.runner.forkserver.compiler import compile_confined

        try:
            failure = compile_confined(plan["compile"], plan["folder"], plan["compiler_paths"])
        except OSError as error:
            return _refuse(queue, protocol.JUDGE_ERROR, str(error))
        if failure is not None:
            return _refuse(queue, protocol.COMPILE_ERROR, failure)
    grants = (
        for_python if script else access.grants(plan["runtime_paths"])
    ) + access.ENDLESS_DEVICES
    grants.append((plan["folder"], landlock.READ | landlock.EXECUTE))
    mapped_bytes, private_bytes = _memory()
    worker = Worker(plan, script, grants, private_bytes - bare_bytes if script else 0)
    reserved_bytes = plan["reserved_bytes"]
    rlimits.limit_runs(plan["memory_bytes"], plan["virtual_machine"], mapped_bytes + reserved_bytes)
    try:
        seccomp.Filter(seccomp.for_server(2 * plan["memory_bytes"] + reserved_bytes)).load()
    except OSError as error:
        return _refuse(queue, protocol.NO_SANDBOX, str(error.strerror))
    queue.send(marshal.dumps((protocol.READY, "")))
    if script:
        script.prepare(_DEPTH)
        freeze_listings()
    gc.freeze()
    gc.enable()
    worker.serve(queue)


def _refuse(queue: _socket.socket, status: int, text: str) -> None:
    queue.send(marshal.dumps((status, text.rstrip()[: protocol.MAX_MESSAGE // 8])))


def _memory() -> tuple[int, int]:
    """Return the bytes of address space in use, and the resident bytes that no file backs."""
    with open("/proc/self/statm", "rb", buffering=0) as file:
        mapped, resident, shared = map(int, file.read(256).split()[:3])
    page = os.sysconf("SC_PAGE_SIZE")
    return mapped * page, (resident - shared) * page
