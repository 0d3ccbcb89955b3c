"""A program laid out in a temporary folder, with the commands that compile and run it."""

import os
import sys

from mljudge.errors import UserError
from mljudge.languages.language import NATIVE
from mljudge.results import MIB, Limits
from mljudge.runner import folders, toolchain
from mljudge.runner.forkserver import preload
from mljudge.runner.source import Source

_EXECUTABLE = "program.exe" if sys.platform == "win32" else "program"


class Build:
    """`compile` is empty when there is nothing to compile, or the cache had the result.

    `root` holds all of the program's temporary files, and `folder`, inside it, the program itself.
    """

    def __init__(self, source: Source, limits: Limits, root: str, confined: bool) -> None:
        self.language = language = source.language
        self.root, self.folder = root, os.path.join(root, "program")
        self.is_python = language.name == "python"
        self.is_native = language.run == NATIVE
        if self.is_native and sys.platform == "linux" and os.statvfs(root).f_flag & os.ST_NOEXEC:
            raise UserError(f"{os.path.dirname(root)} allows no programs: set TMPDIR to another")
        self.file, main, self._files = _lay_out(source)
        self.preload = modules_for(source)
        tools = toolchain.locate(language)
        tools[NATIVE] = os.path.join(self.folder, _EXECUTABLE)
        others = [name for name in self._files if name.lower().endswith(language.extensions)]
        sources = [_as_argument(name) for name in dict.fromkeys([self.file, *others])]
        values = {"main": main, "folder": self.folder, "mib": limits.memory_bytes // MIB}

        def expand(template: str, file: str) -> list[str]:
            tool, *words = template.split()
            command = [tools[tool]]
            for word in words:
                command += sources if word == "{sources}" else [word.format(file=file, **values)]
            return command

        self.command = expand(language.run, os.path.join(self.folder, self.file))
        self.compile = expand(language.compile, sources[0]) if language.compile else []
        try:
            for name, data in self._files.items():
                folders.write(self.folder, name, data)
        except (ValueError, FileExistsError, IsADirectoryError, NotADirectoryError) as error:
            raise UserError(f"{source.name}: cannot lay out its files: {error}") from None
        if self.compile:
            self._try_cache(confined)

    def _try_cache(self, confined: bool) -> None:
        from mljudge.runner import cache

        compiler = os.stat(self.compile[0])
        # An unconfined compiler can read what a confined one cannot, so the two share nothing.
        self._key = (self.compile, compiler.st_mtime_ns, compiler.st_size, confined, self._files)
        products = cache.load(self._key)
        if products is not None:
            for name, data in products.items():
                folders.write(self.folder, name, data)
            self.compile = []
            self._make_runnable()

    def compiled(self) -> None:
        """Take note that `compile` has succeeded."""
        from mljudge.runner import cache

        products = {}
        for parent, _, names in os.walk(self.folder):
            for path in (os.path.join(parent, name) for name in names):
                name = os.path.relpath(path, self.folder)
                if name not in self._files and not os.path.islink(path):
                    with open(path, "rb") as file:
                        products[name] = file.read()
        cache.store(self._key, products)
        self.compile = []
        self._make_runnable()

    def _make_runnable(self) -> None:
        if self.is_native:
            os.chmod(self.command[0], 0o755)


def modules_for(source: Source) -> list[str]:
    """Name the modules to preload: those that the source imports and does not bring itself."""
    if source.language.name != "python":
        return []
    own = {name.split("/")[0].removesuffix(".py") for name, _ in source.extra}
    code = b"\n".join([source.code, *(data for name, data in source.extra if name.endswith(".py"))])
    return [name for name in preload.modules_for(code) if name.partition(".")[0] not in own]


def _lay_out(source: Source) -> tuple[str, str, dict[str, bytes]]:
    """Return the main file's name, the main class's, and the contents of every file."""
    name = os.path.basename(source.name)
    if name in ("", ".", "..", _EXECUTABLE):
        name = "submission" + source.language.extensions[0]
    others = {path: data for path, data in source.extra if path != _EXECUTABLE}
    return source.language.lay_out(name, source.code, others)


def _as_argument(name: str) -> str:
    """Keep a file name from being read as an option."""
    return f"./{name}" if name.startswith(("-", "@")) else name
