"""A program's `build` and `run` scripts. They are read, and never run.

A confined program cannot start others, so only scripts that do what the judge would do itself are
understood: compile the sources, and start the program with its arguments unchanged.
"""

import re

_SETUP = re.compile(r"#|(set|chmod|cd) |\w+=[^;&|]*$|\w+=\"?\$\(.*\)\"?$|exit( 0| \$\?)?$")
_COMPILER = re.compile(r"(g\+\+|c\+\+|gcc|cc|clang(\+\+)?|javac|rustc|\$\{?CXX\}?) [^;&|<>]*$")
_DEFINITION = re.compile(r" -D(\w+)(?:=([\w.+-]+))?(?= |$)")
_START = re.compile(
    r"""(exec\ +)? ((python3?|pypy3?|java|node)\ +(-\w+\ +)*)?
    (?P<folder>"?\$\(dirname[^()]*\)"?|"?`dirname[^`]*`"?)? (?P<program>[^\s;&|<>]+)
    \ +("?\$[@*]"?|"?\$1"?\ +"?\$2"?\ +"?\$3"?)$""",
    re.VERBOSE,
)


def without_scripts(files: dict[str, bytes]) -> tuple[dict[str, bytes], str] | None:
    """The files to build instead, and the name of the one that `run` starts, if that is known.

    None if a script does anything more.
    """
    files = dict(files)
    build, run = files.pop("build", b""), files.pop("run", b"")
    definitions, started = b"", ""
    for line in _commands(build):
        if not _COMPILER.match(line) or line.count(" -D") != len(_DEFINITION.findall(line)):
            return None
        for name, value in _DEFINITION.findall(line):
            definitions += f"#define {name} {value or 1}\n".encode()
    if re.match(rb"#!.*(python|pypy)", run):
        files[started := "run.py"] = run
    elif run and not (build and run.startswith(b"\x7fELF")):
        commands = _commands(run)
        if len(commands) != 1 or not (start := _START.match(commands[0])):
            return None
        started = start["program"].strip('"').rpartition("/")[2]
    for name in files if definitions else ():
        if name.endswith((".c", ".cc", ".cpp", ".cxx")):
            files[name] = definitions + b"#line 1\n" + files[name].removeprefix(b"\xef\xbb\xbf")
    return files, started if started in files else ""


def _commands(script: bytes) -> list[str]:
    lines = script.decode(errors="replace").replace("\\\n", " ").splitlines()
    return [line for line in map(str.strip, lines) if line and not _SETUP.match(line)]
