"""Finding a language's real programs, and the folders that they need to read."""

import os

from mljudge.errors import UserError
from mljudge.languages import Language, find_tools

_SYSTEM_COMPILER = ["/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/include"]


def locate(language: Language) -> dict[str, str]:
    """Return the path of each tool; raise UserError if one is missing."""
    tools = {}
    for name, path in find_tools(language).items():
        if path is None:
            raise UserError(f"{language.title} is not installed: install {language.install}")
        # The link that leads to Python is what chooses its virtual environment.
        tools[name] = path if name == "python" else _behind_proxy(language, name, path)
    return tools


def _behind_proxy(language: Language, name: str, path: str) -> str:
    real = os.path.realpath(path)
    if not language.ask_where:
        return real
    with open(real, "rb") as file:
        is_script = file.read(2) == b"#!"
    # rustup may be a copy that bears the compiler's name, so that one is always asked.
    if os.path.basename(real).startswith(name) and not is_script and not language.in_home:
        return real
    import subprocess

    command = [path, *language.ask_where]  # By the link's name a proxy knows what to stand for.
    answer = subprocess.run(command, cwd=os.sep, capture_output=True, text=True, input="")
    real = os.path.normpath(os.path.join(answer.stdout.strip(), language.in_home))
    if answer.returncode or not os.path.isfile(real):
        raise UserError(f"{name} does not work: {answer.stderr.strip() or real + ' is missing'}")
    return os.path.realpath(real)


def runtime_paths(language: Language, tool: str) -> list[str]:
    """What an interpreter or a virtual machine reads, beyond the system's libraries."""
    return [tool, *language.runtime_paths(_home(tool))]


def compiler_paths(language: Language, tool: str) -> list[str]:
    """What a compiler reads and runs, beyond the system's libraries."""
    home = _home(tool)
    parts = [name for name in os.listdir(home) if name.endswith("-linux-gnu")]
    parts += ["bin", "lib64", "libexec", "include"]
    return _SYSTEM_COMPILER + runtime_paths(language, tool) + [f"{home}/{part}" for part in parts]


def _home(tool: str) -> str:
    return os.path.dirname(os.path.dirname(tool))
