"""Starting and stopping a fork server. This imports little, so that it can come first."""

import _socket
import os
import sys

from mljudge.runner.forkserver import preload, protocol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BOOT = (
    "import gc, sys; gc.disable(); sys.path.insert(0, sys.argv.pop(1));"
    "from mljudge.runner.forkserver.main import main; main()"
)
HOME = __file__.rsplit(os.sep, 3)[0]  # The folder that mljudge is in.
SIGKILL = 9
_early: list["Server"] = []
forker: "Callable[[list[str]], Server] | None" = None  # Set within `templates.warm`.


def environment() -> dict[str, str]:
    """All that a program sees of an environment."""
    # Threads that start before a fork hang the children, and more of them only spend CPU time.
    threads = ("OPENBLAS", "OMP", "MKL", "NUMEXPR")
    # Without these, some installations cannot start at all.
    needed = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
    return {
        "PATH": os.defpath,
        "LANG": "C.UTF-8",
        "ONLINE_JUDGE": "true",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # The order of a set, and so the verdict, is the same every time.
        "MALLOC_ARENA_MAX": "1",
        "TORCHINDUCTOR_CACHE_DIR": os.sep,  # torch.optim makes this folder unless it exists.
        "PYTORCH_JIT": "0",  # TorchScript cannot compile the stand-ins that notice shortcuts.
        "OPENSSL_CONF": os.devnull,
        "VECLIB_MAXIMUM_THREADS": "1",
        **{f"{library}_NUM_THREADS": "1" for library in threads},
        **{name: os.environ[name] for name in needed if name in os.environ},
    }


def knows_processor() -> bool:
    """Tell whether the system call filters are written for this processor."""
    return os.uname().machine in ("x86_64", "aarch64") and sys.maxsize > 1 << 32


def site_folders() -> list[str]:
    """Where installed libraries are. The caller's folder and PYTHONPATH are none of them."""
    return [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]


class Server:
    """A fork server that has not yet been given a program."""

    def __init__(self, modules: list[str]) -> None:
        self.modules = modules
        self.socket, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        self.socket.setblocking(True)
        theirs.setblocking(True)
        self._log, log = os.pipe()
        os.set_blocking(self._log, False)
        self.stopped, self._status = False, 0
        try:
            self.pid = self._spawn(theirs.fileno(), log)
        except BaseException:
            self.socket.close()
            os.close(self._log)
            raise
        finally:
            theirs.close()
            os.close(log)

    def _spawn(self, socket: int, log: int) -> int:
        """Start the process as the leader of a new group, and return its id."""
        options = ["-S", "-s", "-P", "-c", _BOOT, HOME, " ".join(self.modules), *site_folders()]
        return os.posix_spawn(
            sys.executable,
            [sys.executable, *options],
            # Bound lazily, each C function would be looked up again in every child.
            environment() | {"LD_BIND_NOW": "1"},
            file_actions=[
                (os.POSIX_SPAWN_DUP2, log, 1),
                (os.POSIX_SPAWN_DUP2, log, 2),
                (os.POSIX_SPAWN_DUP2, socket, protocol.SOCKET),
                (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
            ],
            setpgroup=0,
            setsigdef=range(1, 32),
            setsigmask=(),
        )

    def _kill(self) -> int:
        """End the process and its group, and return its exit status."""
        try:
            os.killpg(self.pid, SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        except (ProcessLookupError, ChildProcessError):
            return -SIGKILL  # The caller ignores SIGCHLD, so it is already reaped.

    def send(self, message: bytes, *descriptors: int) -> None:
        """Send one message, with copies of the descriptors."""
        numbers = b"".join([number.to_bytes(4, sys.byteorder) for number in descriptors])
        control = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, numbers)] if numbers else []
        self.socket.sendmsg([message], control, _socket.MSG_NOSIGNAL)

    def last_words(self) -> str:
        """What the server printed, which explains a crash."""
        try:
            return os.read(self._log, 1 << 16)[-2000:].decode(errors="replace").strip()
        except BlockingIOError:
            return ""

    def stop(self, at_once: bool) -> int:
        """End the server and all that it started, and return its exit status.

        Unless `at_once`, it first reaps its own workers, since a container may have no init to.
        """
        if not self.stopped:
            self.stopped = True
            self.socket.close()
            if not at_once:
                import select

                ended = select.poll()
                ended.register(self._log, 0)
                ended.poll(2000)
            os.close(self._log)
            self._status = self._kill()
        return self._status


def start_early(arguments: list[str]) -> None:
    """Start a server for the next `Program`, guessing its source from a command line."""
    if sys.platform != "linux" or "--no-sandbox" in arguments:
        return
    try:
        code = b""
        for path in arguments:
            if path.endswith(".py") and os.path.isfile(path):
                with open(path, "rb") as file:
                    code = file.read(1 << 20)
                break
        _early.append(Server(preload.modules_for(code)))
    except OSError:
        return  # The command itself will meet the same error, and explain it.


def stop_early() -> None:
    """End the early server if no `Program` has taken it."""
    while _early:
        _early.pop().stop(at_once=True)


def start(modules: list[str]) -> Server:
    """Return a server that is loading some or all of these modules, forked if possible."""
    return (forker or start_cold)(modules)


def start_cold(modules: list[str]) -> Server:
    """Return a new interpreter that is loading some or all of these modules, and no others."""
    if not _early:
        return Server(modules)
    server = _early.pop()
    if set(server.modules) <= set(modules):
        return server
    server.stop(at_once=True)
    return Server(modules)
