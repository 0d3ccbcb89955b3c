"""Read a package's programs: a file, or a folder of files."""

import os
import re
from copy import copy
from typing import NamedTuple

from mljudge.languages import LANGUAGES, Language, is_installed, language_of
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.settings import with_constants
from mljudge.results import MIB
from mljudge.runner import Source

MAX_PROGRAM_BYTES = 16 * MIB
_TEMPLATE = ".template"
_NOTES = (_TEMPLATE, ".md", ".txt", "README", "Makefile")
# The format's language codes and extensions, where they differ from ours.
_CODES = {"python3": "python", "python3numpy": "python", "python2": "Python 2"}
_OTHERS = {
    ".C": "cpp",
    ".cs": "C#",
    ".go": "Go",
    ".hs": "Haskell",
    ".kt": "Kotlin",
    ".py2": "Python 2",
    ".viva": "VIVA",
}
_CHECKTESTDATA = b"""import sys
from checktestdata.pyctd import main
sys.argv[1:] = ["grammar.ctd"]
main()
sys.exit(42)
"""
_MAIN = re.compile(rb"\bmain\s{0,20}\(|__main__")
_PYTHON_2_PRINT = re.compile(rb"(?m)(^|:)[ \t]*+print [ \t]*+[\w\"']")
_PYTHON_2_NAMES = {"raw_input", "xrange"}


class Unusable(NamedTuple):
    """A program that cannot be run here, and why."""

    reason: str


def codes_of(language: Language) -> tuple[str, ...]:
    """The format's codes for one of our languages."""
    is_python = language.name in ("python", "pypy")
    return ("python3", "python3numpy", "python") if is_python else (language.name,)


def programs_in(package: IcpcPackage, folder: str) -> list[str]:
    """The paths of the programs in a folder, without the notes and templates beside them."""
    entries = package.tree.entries(folder)
    if folder.startswith("submissions/"):  # submissions.yaml can give any file a language.
        return [f"{folder}/{name}" for name in entries if not name.endswith(_TEMPLATE)]
    paths = [f"{folder}/{name}" for name in entries if not name.endswith(_NOTES)]
    # DOMjudge's flat layout: the folder is itself one program.
    flat = any(path.endswith((".h", ".hpp", "/build", "/run")) for path in paths)
    return [folder] if flat else paths


def output_validators(package: IcpcPackage) -> dict[str, Source]:
    """The package's output validators by path: none if it uses the default one."""
    tree, config = package.tree, package.config
    paths = programs_in(package, "output_validator")
    if not paths:
        paths = programs_in(package, "output_validators")
    elif paths[1:] or not tree.entries("output_validator").get(paths[0].rpartition("/")[2]):
        paths = ["output_validator"]
    if config.custom is False and not config.talks_back:
        return {}
    if (config.custom or config.talks_back) and not paths:
        folder = "output_validators" if config.legacy else "output_validator"
        raise tree.error(folder, "empty, but problem.yaml asks for a validator of its own")
    if config.talks_back and paths[1:]:
        raise tree.error("output_validators", "this kind of problem can have only one")
    return {path: _runnable(package, path) for path in paths}


def grader(package: IcpcPackage) -> Source:
    """The package's own grader."""
    paths = programs_in(package, "graders")
    if len(paths) != 1:
        raise package.tree.error("graders", "'grading: custom' needs exactly one program here")
    return _runnable(package, paths[0])


def _runnable(package: IcpcPackage, path: str) -> Source:
    source = read_program(package, path)
    if isinstance(source, Unusable):
        raise package.tree.error(path, f"this program cannot be run: {source.reason}")
    # Reading bounds a validator's speed, so full optimisation would only take longer to compile.
    language = copy(source.language)
    language.compile = language.compile.replace(" -O2 ", " -O1 ")
    return source._replace(language=language)


def read_program(
    package: IcpcPackage, path: str, language: str = "", entry: str = ""
) -> Source | Unusable:
    """The program at a path. `language` and `entry` are as submissions.yaml gives them."""
    files = read_files(package, path)
    if not path.startswith("submissions/") and files.keys() & {"build", "run"}:
        from mljudge.packages.icpc.scripts import without_scripts

        if not (plain := without_scripts(files)):
            return Unusable("its build and run scripts do more than compile and start it")
        files, entry = plain
    if len(files) == 1 and (name := next(iter(files))).endswith(".ctd"):
        return Source(
            "validator.py", _CHECKTESTDATA, LANGUAGES["python"], (("grammar.ctd", files[name]),)
        )
    kinds = {
        name: _language_name(name, code, package.config.legacy) for name, code in files.items()
    }
    found = {_CODES.get(language, language)} if language else set(filter(None, kinds.values()))
    if "cpp" in found:
        found.discard("c")
    if "Python 2" in found:
        found.discard("python")
    if not found:
        extensions = sorted({os.path.splitext(name)[1] or name for name in files})
        return Unusable(f"{', '.join(extensions[:5]) or 'an empty folder'} is not supported")
    if len(found) > 1:
        return Unusable("its files are in several languages")
    kind = found.pop()
    if kind not in LANGUAGES:
        return Unusable(f"{kind} is not supported")
    if not is_installed(LANGUAGES[kind]):
        return Unusable(f"{LANGUAGES[kind].title} is not installed")
    sources = [name for name in files if kinds[name] == kind] or list(files)
    main = _main_file(files, sources, LANGUAGES[kind], entry)
    if main is None:
        return Unusable("its main file is not clear")
    code = files.pop(main)
    return Source(main, code, LANGUAGES[kind], tuple(files.items()))


def read_files(package: IcpcPackage, path: str) -> dict[str, bytes]:
    """The files of the program at a path, by their paths within it."""
    tree = package.tree
    parent, _, name = path.rpartition("/")
    is_folder = not parent or tree.entries(parent)[name]
    files, room = {}, MAX_PROGRAM_BYTES
    for file in tree.files(path) if is_folder else [path]:
        if file.endswith(_TEMPLATE) and is_folder:
            continue
        code = with_constants(
            tree, file, tree.read(file, MAX_PROGRAM_BYTES), package.config.constants
        )
        room -= len(code)
        if room < 0:
            raise tree.error(path, f"larger than the limit of {MAX_PROGRAM_BYTES // MIB} MiB")
        files[file.removeprefix(f"{path}/") if is_folder else name] = code
    return files


def _language_name(name: str, code: bytes, legacy: bool) -> str | None:
    extension = os.path.splitext(name)[1]
    if extension == ".py":
        shebang = code.partition(b"\n")[0] if code.startswith(b"#!") else b""
        # Old packages mean Python 2 by a plain .py, and newer ones Python 3.
        if b"python2" in shebang or (legacy and b"python3" not in shebang and _is_python_2(code)):
            return "Python 2"
    ours = language_of(name)
    return _OTHERS.get(extension) or (ours.name if ours else None)


def _is_python_2(code: bytes) -> bool:
    if not (_PYTHON_2_PRINT.search(code) or any(name.encode() in code for name in _PYTHON_2_NAMES)):
        return False
    import ast

    try:
        names = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    used = {name.id for name in names}
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    fits_both = "NameError" in used or b"version_info" in code
    return bool(_PYTHON_2_NAMES & used - bound) and not fits_both


def _main_file(
    files: dict[str, bytes], sources: list[str], language: Language, entry: str
) -> str | None:
    if entry and language.name not in ("c", "cpp"):
        return next((name for name in sources if entry in (name, name.rpartition(".")[0])), None)
    sources = [name for name in sources if "/" not in name] or sources
    for stem in "__main__", "main":
        for name in sources:
            if os.path.splitext(name)[0].lower() == stem:
                return name
    if len(sources) > 1 and language.name not in ("c", "cpp"):
        sources = [name for name in sources if _MAIN.search(files[name])]
        return sources[0] if len(sources) == 1 else None
    return next(iter(sources), None)
