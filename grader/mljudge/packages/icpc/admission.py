"""What a package asks of a source, what it adds to it, and which Python runs it."""

import os

from mljudge.languages import LANGUAGES, is_installed
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.programs import codes_of, read_files
from mljudge.packages.task import Admission
from mljudge.results import Verdict
from mljudge.runner import CompileError, Source
from mljudge.runner.build import modules_for
from mljudge.runner.forkserver.preload import HEAVY

NO_PYPY = (
    "Time limits of ICPC packages usually assume that Python runs on PyPy, which is often several "
    "times faster. It is not installed here, so this ran on CPython."
)


def admit(package: IcpcPackage, source: Source) -> Admission:
    """The forms in which to try a source. Raises CompileError if the package does not take it."""
    config, language = package.config, source.language
    if config.languages and config.languages.isdisjoint(codes_of(language)):
        allowed = ", ".join(sorted(config.languages))
        raise CompileError(f"This problem does not take {language.title}, only: {allowed}.")
    size = len(source.code) + sum(len(data) for _, data in source.extra)
    if size > config.code_bytes:
        limit = config.code_bytes / 1024
        raise CompileError(f"The source has {size:,} bytes, and this problem allows {limit:g} KiB.")
    source = _with_included(package, source)
    if language.name != "python" or any(name.startswith(HEAVY) for name in modules_for(source)):
        return Admission([source], {})
    if not is_installed(pypy := LANGUAGES["pypy"]):
        return Admission([source], {Verdict.TLE: NO_PYPY})
    # PyPy is some versions behind, and lacks our libraries.
    return Admission([source._replace(language=pypy), source], {})


def _with_included(package: IcpcPackage, source: Source) -> Source:
    folders = package.tree.entries("include")
    chosen = [code for code in (*codes_of(source.language), "default") if folders.get(code)]
    if not chosen:
        return source
    files = {source.name: source.code, **dict(source.extra)}
    included = read_files(package, f"include/{chosen[0]}")
    files |= included
    drivers = (
        name
        for name in included
        if os.path.splitext(name)[0] in ("main", "__main__", "Main")
        and name.endswith(source.language.extensions)
    )
    main = next(drivers, source.name)
    return Source(main, files.pop(main), source.language, tuple(files.items()))
