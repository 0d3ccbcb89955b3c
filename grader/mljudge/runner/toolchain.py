"""Finding a language's real programs, and the folders that they need to read."""

import os
import sys

from mljudge.errors import UserError
from mljudge.languages import Language, find_tools

# Version managers put a proxy on PATH, which needs the caller's home and environment. These
# arguments make it say where the real thing is.
_ASK = {"rustc": (["--print", "sysroot"], "bin/rustc"), "node": (["-p", "process.execPath"], "")}
_SYSTEM_COMPILER = ["/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/include"]


def locate(language: Language) -> dict[str, str]:
    """Return the path of each tool; raise UserError if one is missing."""
    tools = {}
    for name, path in find_tools(language).items():
        if path is None:
            raise UserError(f"{language.title} is not installed: install {language.install}")
        tools[name] = path if name == "python" else _behind_proxy(name, os.path.realpath(path))
    return tools


def _behind_proxy(name: str, path: str) -> str:
    if name not in _ASK or sys.platform != "linux":
        return path
    with open(path, "rb") as file:
        is_script = file.read(2) == b"#!"
    if name == "node" and os.path.basename(path).startswith("node") and not is_script:
        return path
    import subprocess

    arguments, below = _ASK[name]
    answer = subprocess.run(
        [name, *arguments], executable=path, cwd="/", capture_output=True, text=True, input=""
    )
    real = os.path.normpath(os.path.join(answer.stdout.strip(), below))
    if answer.returncode or not os.path.isfile(real):
        raise UserError(f"{name} does not work: {answer.stderr.strip() or real + ' is missing'}")
    return os.path.realpath(real)


def runtime_paths(tool: str) -> list[str]:
    """What a virtual machine reads, beyond the system's libraries."""
    prefix = os.path.dirname(os.path.dirname(tool))
    paths = [tool, f"{prefix}/lib", f"{prefix}/share/nodejs"]
    if os.path.basename(tool).startswith("java"):
        # Distributions keep the JDK's settings in /etc, and link to them.
        settings = [f"/etc/{name}" for name in os.listdir("/etc") if name.startswith("java")]
        paths += [f"{prefix}/conf", f"{prefix}/release", *settings, "/etc/crypto-policies"]
    return paths


def compiler_paths(tool: str) -> list[str]:
    """What a compiler reads and runs, beyond the system's libraries."""
    prefix = os.path.dirname(os.path.dirname(tool))
    parts = [name for name in os.listdir(prefix) if name.endswith("-linux-gnu")]
    parts += ["bin", "lib64", "libexec", "include"]
    return _SYSTEM_COMPILER + runtime_paths(tool) + [f"{prefix}/{part}" for part in parts]
