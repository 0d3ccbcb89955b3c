"""The languages that submissions may be written in, one table entry each."""

import os
import sys
from typing import NamedTuple

from mljudge.errors import UserError


class Language(NamedTuple):
    """How to build and run a program.

    A command's first word is looked up on PATH. In its other words `{sources}` is the program's
    source files, `{file}` its main file, `{main}` its main class and `{mib}` the memory limit.
    """

    name: str
    title: str
    extensions: tuple[str, ...]
    run: str
    compile: str = ""
    install: str = ""  # What `judge doctor` says to install.
    runtime_mib: int = 0  # Memory that a virtual machine may use on top of the limit.
    # The ways the runtime dies with no memory left: exit status and a part of its last words.
    out_of_memory: tuple[tuple[int, bytes], ...] = ()


# Static programs start in half the time, but macOS has none.
_LINK = ("" if sys.platform == "darwin" else "-static -s ") + "-o program {sources} -lm"
if os.path.exists("/usr/bin/ld.gold"):  # It links them in less than half the time.
    _LINK = "-fuse-ld=gold " + _LINK
_JVM = "-XX:+UseSerialGC -XX:-UsePerfData -Xshare:auto -Dfile.encoding=UTF-8"
_JAVAC_JVM = " ".join(f"-J{flag}" for flag in f"{_JVM} -XX:TieredStopAtLevel=1 -Xmx1g".split())
_ABORTED = -6
NODE_PRELOAD = ".blocking.cjs"

LANGUAGES: dict[str, Language] = {
    language.name: language
    for language in (
        Language("python", "Python", (".py", ".py3"), run="python {file}"),
        Language(
            "c",
            "C",
            (".c",),
            compile=f"gcc -x c -std=gnu17 -O2 -pipe -pthread {_LINK}",
            run="./program",
            install="gcc (Debian and Ubuntu: apt install gcc)",
        ),
        Language(
            "cpp",
            "C++",
            (".cpp", ".cc", ".cxx", ".c++"),
            compile=f"g++ -x c++ -std=gnu++20 -O2 -pipe -pthread {_LINK}",
            run="./program",
            install="g++ 10 or later (Debian and Ubuntu: apt install g++)",
            out_of_memory=((_ABORTED, b"instance of 'std::bad_alloc'"),),
        ),
        Language(
            "rust",
            "Rust",
            (".rs",),
            compile="rustc --edition=2021 --crate-name=program -O -Cstrip=symbols -Ccodegen-units=1"
            " -o program {file}",
            run="./program",
            install="rustc (rustup, or on Debian and Ubuntu: apt install rustc)",
            out_of_memory=((_ABORTED, b"memory allocation of "),),
        ),
        Language(
            "java",
            "Java",
            (".java",),
            compile=f"javac {_JAVAC_JVM} -encoding UTF-8 -proc:none -cp . -d . {{sources}}",
            run=f"java {_JVM} -Xmx{{mib}}m -Xmn16m -Xss128m -XX:+ExitOnOutOfMemoryError"
            " -XX:+DisplayVMOutputToStderr -Xlog:disable -cp {folder} {main}",
            install="a JDK, 11 or later (Debian and Ubuntu: apt install default-jdk-headless)",
            runtime_mib=96,
            out_of_memory=(
                (3, b"Terminating due to java.lang.OutOfMemoryError"),
                (1, b"\n\tat java.base/java.nio.Bits.reserveMemory("),  # A direct buffer.
            ),
        ),
        Language(
            "javascript",
            "JavaScript",
            (".js", ".mjs", ".cjs"),
            compile="node --check {file}",
            run="node --max-old-space-size={mib} --stack-size=120000 --v8-pool-size=1"
            f" --require {{folder}}/{NODE_PRELOAD} {{file}}",
            install="Node.js (Debian and Ubuntu: apt install nodejs)",
            runtime_mib=64,
            out_of_memory=((_ABORTED, b"JavaScript heap out of memory"),),
        ),
    )
}


def language_for(filename: str, name: str | None = None) -> Language:
    """Return the language called `name`, or else the one that the file's extension stands for."""
    if name is not None:
        for language in LANGUAGES.values():
            if name.lower() in (language.name, language.title.lower()):
                return language
        raise UserError(f"unknown language {name!r}: choose from {', '.join(LANGUAGES)}")
    extension = os.path.splitext(filename)[1].lower()
    for language in LANGUAGES.values():
        if extension in language.extensions:
            return language
    known = ", ".join(language.extensions[0] for language in LANGUAGES.values())
    raise UserError(f"{filename}: the extension is not one of {known}; give --language")


def find_tools(language: Language) -> dict[str, str | None]:
    """Return the real path of each program that the language needs, or None for a missing one."""
    if language.name == "python":
        return {"python": sys.executable}
    names = [command.split()[0] for command in (language.compile, language.run) if command]
    return {name: _which(name) for name in names if name != "./program"}


def _which(name: str) -> str | None:
    # shutil.which would add 4 ms of imports to every run.
    for folder in os.get_exec_path():
        path = os.path.join(folder, name + (".exe" if sys.platform == "win32" else ""))
        if os.path.isabs(path) and os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None


def is_installed(language: Language) -> bool:
    """Tell whether this machine has the language's compiler and runtime."""
    return all(find_tools(language).values())
