"""What the judge needs to know of a language."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mljudge.languages.dialect import Dialect

ABORTED = -6
NATIVE = "./program"
Files = dict[str, bytes]


class Language:
    """How to build, run and explain programs. Each language's module fills this in.

    A command's first word is looked up on PATH. In its other words `{sources}` is the program's
    source files, `{file}` its main file, `{main}` its main class and `{mib}` the memory limit.
    """

    name: str
    title: str
    extensions: tuple[str, ...]
    run: str
    compile = ""
    install = ""  # What `judge doctor` says to install.
    doubler: str  # What `judge doctor` tries: it reads a number and prints its double.

    runtime_mib = 0  # Memory that the runtime may use on top of the limit.
    reserved_mib = 0  # Address space that it may ask for at once, and hardly touch.
    virtual_machine = False  # It reserves much address space, and has threads of its own.
    # The ways the runtime dies with no memory left: exit status and a part of its last words.
    out_of_memory: tuple[tuple[int, bytes], ...] = ()
    # Version managers put a proxy on PATH, which needs the caller's home and environment. These
    # arguments make it print where the real tool is, or the folder that has it at `in_home`.
    ask_where: tuple[str, ...] = ()
    in_home = ""

    comment = "//"
    editor_mode: str  # Its name in the Ace editor.
    dialect: "Dialect | None" = None  # None for the Python starter.
    missing_library: bytes  # A pattern for that complaint, with the library's name as its group.
    libraries = "the standard library"  # What a submission can count on.
    print_lines: tuple[str, str]  # These print one value, and a row, called NAME in format SPEC.

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def lay_out(self, name: str, code: bytes, others: Files) -> tuple[str, str, Files]:
        """Return the main file's name, the main class's, and the contents of every file."""
        return name, "", others | {name: code}

    def runtime_paths(self, home: str) -> list[str]:
        """What the tools that are installed in `home` read, beyond the system's libraries."""
        return [f"{home}/lib"]

    def number_format(self, spec: str) -> str:
        """A printf-style precision, such as ".4f", as `print_lines` need it."""
        return spec


def find_tools(language: Language) -> dict[str, str | None]:
    """Return the path of each program that the language needs, or None for a missing one."""
    names = [command.split()[0] for command in (language.compile, language.run) if command]
    return {name: _which(name) for name in names if name != NATIVE}


def _which(name: str) -> str | None:
    if name == "python":
        return sys.executable
    # shutil.which would add 4 ms of imports to every run.
    for folder in os.get_exec_path():
        path = os.path.join(folder, name + (".exe" if sys.platform == "win32" else ""))
        is_program = os.path.isabs(path) and os.path.isfile(path) and os.access(path, os.X_OK)
        # ccache poses as the compiler that comes after it, and needs a folder of its own.
        if is_program and not os.path.realpath(path).endswith("ccache"):
            return path
    return None


def is_installed(language: Language) -> bool:
    """Tell whether this machine has the language's compiler and runtime."""
    return all(find_tools(language).values())
