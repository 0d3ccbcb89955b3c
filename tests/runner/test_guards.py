"""Each guard stops an attempt on a decoy that gets through without the sandbox."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import mljudge
from mljudge.runner import CompileError, Program
from runner.running import NOBODY, ROOMY, named, needs_root, run, source

# Runs a list of programs as whoever runs it, and prints each one's status, stdout and stderr.
DRIVER = """
import json, sys
from mljudge.languages import LANGUAGES
from mljudge.results import Limits
from mljudge.runner import Program, Source
code, sandbox = json.load(sys.stdin)
with Program(Source("a.py", code.encode(), LANGUAGES["python"]), Limits(10), sandbox=sandbox) as p:
    run = p.run(b"")
print(json.dumps([run.exit_status, run.stdout.decode(), run.stderr.decode()]))
"""
ATTEMPTS = {
    "read a file": "open(FILE).read()",
    "read through /proc": "open('/proc/self/root' + FILE).read()",
    "list a folder": "os.listdir(FOLDER)",
    "read the judge's package": "open(PACKAGE).read()",
    "append": "open(FILE, 'a').write('x')",
    "create": "open(FOLDER + '/new', 'w')",
    "create in its own folder": "open('new', 'w')",
    "rewrite its own source": "open(__file__, 'a')",
    "truncate": "os.truncate(FILE, 0)",
    "truncate by opening": "os.open(FILE, os.O_RDONLY | os.O_TRUNC)",
    "remove": "os.remove(FILE)",
    "rename": "os.rename(FILE, FILE + '2')",
    "link": "os.link(FILE, FILE + '2')",
    "symlink": "os.symlink(FILE, FILE + '2')",
    "make a folder": "os.mkdir(FOLDER + '/new')",
    "make a pipe": "os.mkfifo(FOLDER + '/new')",
    "chmod": "os.chmod(FILE, 0o777)",
    "chown": "os.chown(FILE, os.getuid(), -1)",
    "utime": "os.utime(FILE, (0, 0))",
    "lock": "import fcntl; fcntl.flock(open(__file__), fcntl.LOCK_SH)",
    "tcp": "socket.create_connection(('127.0.0.1', TCP))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "unix socket": "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', UNIX)",
    "socket pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', UNIX)",
    "fork": "os.fork() or os._exit(0)",
    "subprocess": "import subprocess; subprocess.run(['true'])",
    "exec": "os.execv(sys.executable, [sys.executable, '-c', ''])",
    "signal": "os.kill(PID, signal.SIGCONT)",
    "signal by descriptor": "signal.pidfd_send_signal(os.pidfd_open(PID), signal.SIGCONT)",
    "signal its group": "os.kill(0, signal.SIGCONT)",
    "aim SIGIO": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
    "limit another": "import resource; resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
    "renice another": "os.setpriority(os.PRIO_PROCESS, PID, 19)",
    "pin another": "os.sched_setaffinity(PID, os.sched_getaffinity(0))",
    "read another's environment": "open(f'/proc/{PID}/environ').read()",
    "read another's arguments": "open(f'/proc/{PID}/cmdline').read()",
    "find another's folder": "os.readlink(f'/proc/{PID}/cwd')",
    "open another's file": "open(f'/proc/{PID}/fd/0')",
    "hide memory in a file": "import ctypes; libc = ctypes.CDLL(None, use_errno=True)\n"
    "if libc.memfd_create(b'x', 0) < 0: raise OSError(ctypes.get_errno(), '')",
    "hide memory by sharing": "import mmap; mmap.mmap(-1, 4096)",
}


@pytest.fixture(
    scope="module", params=["caller", pytest.param("nobody", marks=[needs_root, pytest.mark.slow])]
)
def account(request):
    """Options for subprocess: as whoever runs the tests, and, if that is root, as a plain user."""
    if request.param == "caller":
        return {}
    options = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    try:
        subprocess.run([sys.executable, "-c", "import mljudge.runner"], check=True, **options)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("other users cannot use this Python")
    return options


def drive(code, sandbox, account, python=sys.executable, **options):
    done = subprocess.run(
        [python, "-c", DRIVER],
        input=json.dumps([code, sandbox]),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        **account,
        **options,
    )
    return json.loads(done.stdout)


def outcome(code, sandbox, account):
    """As `drive`, but from this process where that will do."""
    if account:
        return drive(code, sandbox, account)
    execution = run(code, sandbox=sandbox)
    return [execution.exit_status, execution.stdout.decode(), execution.stderr.decode()]


@pytest.fixture
def decoys(open_folder, account):
    file = open_folder / "answer"
    file.write_text("secret")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(["sleep", "120"], stdin=subprocess.DEVNULL, **account) as process,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(open_folder / "socket"))
        for path in open_folder.iterdir():
            os.chown(path, account.get("user", -1), -1)
        yield {
            "FILE": str(file),
            "FOLDER": str(open_folder),
            "PACKAGE": mljudge.__file__,
            "TCP": tcp.getsockname()[1],
            "UDP": udp.getsockname()[1],
            "UNIX": unix.getsockname(),
            "PID": process.pid,
        }
        process.kill()


if not hasattr(os, "pidfd_open"):
    del ATTEMPTS["signal by descriptor"]


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_only_the_sandbox_stops(attempt, decoys, account):
    code = f"import os, signal, socket, sys\nglobals().update({decoys})\n{ATTEMPTS[attempt]}"
    before = os.stat(decoys["FILE"])
    status, _, stderr = outcome(code, True, account)
    assert status == 1
    assert stderr.splitlines()[-1].startswith("PermissionError")
    assert os.stat(decoys["FILE"]) == before
    assert outcome(code, False, account) == [0, "", ""]


@pytest.mark.parametrize("sandbox", [True, False])
def test_the_callers_environment_is_not_passed_on(sandbox, account):
    environment = {**os.environ, "TOKEN": "decoy-value"}
    _, printed, _ = drive("import os; print(os.environ)", sandbox, account, env=environment)
    assert "LANG" in printed
    assert "decoy-value" not in printed


def test_a_run_holds_no_descriptor_but_its_three(open_folder):
    code = "import os; print([n for n in range(1024) if os.path.lexists(f'/proc/self/fd/{n}')])"
    with open(open_folder / "decoy", "w") as decoy:
        assert drive(code, True, {}, pass_fds=[decoy.fileno()])[1] == "[0, 1, 2]\n"


def test_the_input_is_read_only_and_hides_its_path(tmp_path):
    path = tmp_path / "1.in"
    path.write_text("data")
    code = "import os; print(os.readlink('/proc/self/fd/0'), flush=True); os.write(0, b'x')"
    execution = run(code, input=str(path))
    assert execution.stdout
    assert b"1.in" not in execution.stdout
    assert b"PermissionError" in execution.stderr
    assert path.read_text() == "data"


def test_answers_beside_the_libraries_are_hidden(open_folder, account):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", open_folder / "v"], check=True)
    (site,) = open_folder.glob("v/lib/python*/site-packages")
    shutil.copytree(Path(mljudge.__file__).parent, site / "mljudge")
    (site / "mljudge/_data").mkdir(exist_ok=True)
    (site / "mljudge/_data/1.ans").write_text("secret")
    (site / "neighbour.py").write_text("print('imported')")
    (site / "psutil").symlink_to(Path(psutil.__file__).parent)
    (site / "shortcut").symlink_to(site / "mljudge/_data")
    python = str(open_folder / "v/bin/python")
    for attempt in (
        "open('mljudge/_data/1.ans')",
        "open('shortcut/1.ans')",
        "os.listdir('mljudge')",
    ):
        code = f"import neighbour, os; os.chdir({str(site)!r}); {attempt}"
        _, stdout, stderr = drive(code, True, account, python, cwd="/")
        assert stdout == "imported\n"
        assert "PermissionError" in stderr
        assert drive(code, False, account, python, cwd="/") == [0, "imported\n", ""]


@needs_root
def test_root_can_use_libraries_in_another_users_home(open_folder):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", open_folder / "v"], check=True)
    (site,) = open_folder.glob("v/lib/python*/site-packages")
    shutil.copytree(Path(mljudge.__file__).parent, site / "mljudge")
    (site / "neighbour.py").write_text("print('imported')")
    os.chown(open_folder, NOBODY, NOBODY)
    open_folder.chmod(0o700)
    python = str(open_folder / "v/bin/python")
    assert drive("import neighbour", True, {}, python, cwd="/") == [0, "imported\n", ""]


READERS = {
    "c": '#include <stdio.h>\nint main(){ return !fopen("FILE", "r"); }',
    "rust": 'fn main(){ std::fs::read("FILE").unwrap(); }',
    "java": "class A { public static void main(String[] a) throws Exception {"
    ' new java.io.FileReader("FILE"); } }',
    "javascript": 'require("fs").readFileSync("FILE")',
}
STARTERS = {
    "c": "#include <unistd.h>\nint main(){ return fork() < 0; }",
    "javascript": 'require("child_process").execFileSync(process.execPath, ["-v"])',
}
INCLUDERS = {
    "c": 'int main(){ return\n#include "FILE"\n; }',
    "cpp": 'asm(".data; .incbin \\"FILE\\"; .text"); int main(){}',
    "rust": 'fn main(){ print!("{}", include_str!("FILE")); }',
}


@pytest.mark.parametrize(("language", "code"), [*READERS.items(), *STARTERS.items()])
def test_every_language_is_confined(language, code, tmp_path):
    (tmp_path / "answer").write_text("0")
    code = code.replace("FILE", str(tmp_path / "answer"))
    assert run(code, named(language)).exit_status > 0
    assert run(code, named(language), sandbox=False).exit_status == 0


def test_a_native_program_is_confined_in_every_run(tmp_path):
    # The first run is forked, and the later ones are spawned.
    (tmp_path / "answer").write_text("0")
    code = f"""
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>
int main() {{
    int others = 0;
    for (int n = 3; n < 256; n++) others += fcntl(n, F_GETFD) >= 0;
    int child = fork();
    if (!child) return 0;
    printf("%c %d %d %d", getchar(), others, child, open("{tmp_path}/answer", 0));
    printf(" %d %d %d", socket(AF_INET, SOCK_STREAM, 0), kill(getppid(), 0), kill(getpid(), 0));
}}
"""
    with Program(source(code, "a.c"), ROOMY, jobs=2) as program:
        printed = [run.stdout for run in program.run_all([b"%d" % n for n in range(8)])]
    assert printed == [b"%d 0 -1 -1 -1 -1 0" % n for n in range(8)]


@pytest.mark.parametrize("language", INCLUDERS)
def test_a_compiler_cannot_read_an_answer(language, tmp_path):
    (tmp_path / "answer").write_text("0")
    code = INCLUDERS[language].replace("FILE", str(tmp_path / "answer"))
    # The control comes first, to show that its cached result is not used under the sandbox.
    assert run(code, named(language), sandbox=False).exit_status == 0
    with pytest.raises(CompileError, match="answer"):
        run(code, named(language))


def test_neither_runs_nor_compilers_can_open_the_cache(tmp_path):
    run("int main(){}", "a.c")
    entry = next(tmp_path.glob("cache/mljudge/compiled/*"))
    assert b"PermissionError" in run(f"open({str(entry)!r})").stderr
    with pytest.raises(CompileError, match="Permission denied"):
        run(f'#include "{entry}"', "a.c")


@pytest.mark.parametrize("version", [1, 2])
def test_old_landlock_versions_keep_readable_files_whole(version, tmp_path):
    decoy = tmp_path / "library"
    decoy.write_text("whole")
    code = f"""
import os
from mljudge.runner.forkserver import landlock, linux, seccomp
landlock.abi = lambda: {version}
linux.drop_privileges()
landlock.enter(landlock.ruleset([({str(decoy)!r}, landlock.READ)]))
seccomp.Filter(seccomp.for_server(1 << 30)).load()
for flags in (os.O_RDONLY, os.O_RDONLY | os.O_TRUNC, os.O_ACCMODE | os.O_TRUNC, os.O_WRONLY):
    try:
        os.open({str(decoy)!r}, flags)
        print("opened")
    except PermissionError:
        print("refused")
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["opened", "refused", "refused", "refused"]
    assert decoy.read_text() == "whole"


def test_a_kernel_without_landlock_is_refused_by_name():
    # The filter answers every Landlock call as such a kernel does.
    code = """
from mljudge.runner.forkserver import linux, seccomp
linux.forbid_new_privileges()
rules = seccomp._dispatch({"landlock_create_ruleset": seccomp._MISSING}) + seccomp._ALLOW
seccomp.Filter(b"".join(rules)).load()
"""
    command = [sys.executable, "-c", code + DRIVER]
    done = subprocess.run(command, input='["", true]', capture_output=True, text=True)
    assert "NoSandboxError" in done.stderr
    assert "--no-sandbox" in done.stderr
    subprocess.run(command, input='["", false]', text=True, check=True)


def test_grants_that_have_no_effect_are_named_and_are_no_verdict():
    # The filter reports every rule as added, and adds none.
    code = """
from mljudge.runner.forkserver import linux, seccomp
linux.forbid_new_privileges()
rules = seccomp._dispatch({"landlock_add_rule": seccomp._fail(0)}) + seccomp._ALLOW
seccomp.Filter(b"".join(rules)).load()
"""
    command = [sys.executable, "-c", code + DRIVER]
    done = subprocess.run(command, input='["", true]', capture_output=True, text=True)
    assert "JudgeError" in done.stderr
    assert "/mnt/c" in done.stderr


@needs_root
@pytest.mark.parametrize("attempt", ["tcp", "udp", "unix socket", "fork"])
def test_without_landlock_another_user_is_still_under_the_filters(attempt, decoys):
    os.chmod(decoys["UNIX"], 0o777)
    code = f"import os, signal, socket\nglobals().update({decoys})\n{ATTEMPTS[attempt]}"
    assert b"Operation not permitted" in run(code, sandbox=False, user=NOBODY).stderr
    assert run(code, sandbox=False).exit_status == 0


def test_a_thread_may_ask_for_its_vector_length():
    # Other processors than aarch64 do not know the request, but the filter lets it through.
    code = "from ctypes import *; CDLL(None, use_errno=True).prctl(51); print(get_errno())"
    assert run(code).stdout == run(code, sandbox=False).stdout
