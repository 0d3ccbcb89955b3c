"""Make sure, before anything is judged, that the sandbox works and hides what it must."""

import tempfile
from contextlib import suppress
from pathlib import Path

from mljudge.errors import JudgeError, UserError
from mljudge.languages import LANGUAGES
from mljudge.results import Limits
from mljudge.runner import Program, Source, launch, toolchain
from mljudge.runner.forkserver.access import grants, python_paths
from mljudge.runner.outcome import NoSandboxError


def check_sandbox() -> None:
    """Raise an error unless programs run confined here."""
    source = Source("probe.py", b"print(input())", LANGUAGES["python"])
    try:
        with Program(source, Limits(cpu_seconds=10), jobs=1, sandbox=True) as program:
            run = program.run(b"works\n")
    except NoSandboxError as error:
        raise UserError(f"{error.reason} A site never judges without it.") from None
    if run.stdout != b"works\n":
        raise JudgeError(f"the sandbox runs nothing: {run.stderr.decode(errors='replace')}")
    check_hidden(tempfile.gettempdir())


def check_hidden(path: str) -> None:
    """Raise UserError if a path lies among the libraries and tools, which submissions can read."""
    readable = python_paths(launch.site_folders())
    for language in LANGUAGES.values():
        with suppress(UserError):
            for tool in toolchain.locate(language).values() if language.compile else ():
                readable += toolchain.compiler_paths(language, tool)
    real = Path(path).resolve()
    for folder in [*readable, *(granted for granted, _ in grants(readable))]:
        if real.is_relative_to(Path(folder).resolve()):
            raise UserError(
                f"{path}: submissions can read what is under {folder}; use another place"
            )
