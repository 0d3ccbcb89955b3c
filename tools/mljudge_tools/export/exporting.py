"""Export problems from start to finish."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from mljudge.packages.native.package import Package
from mljudge.problem import SAMPLE
from mljudge_tools.export import destination
from mljudge_tools.export.contents import contents_of
from mljudge_tools.export.formats import Format


class Export(NamedTuple):
    """One package. Of its `secret` tests, `public` have an input that is also a stored test's."""

    path: Path
    files: dict[str, bytes]
    secret: int
    public: int
    mistakes: int


def export(
    packages: Mapping[Path, Package],
    form: Format,
    seed: str | None,
    *,
    force: bool = False,
    sandbox: bool = True,
    progress: Callable[[Package], None] = lambda _: None,
) -> list[Export]:
    """Write each package to its path. Nothing is written until all are built and may be written."""
    build = import_module(f"{__package__}.{form.module}").files
    for path, package in packages.items():
        destination.check(path, package.slug, force)
    exports = []
    for path, package in packages.items():
        progress(package)
        contents = contents_of(package, seed, sandbox)
        files = build(contents)
        written = {Path(name).stem for name in files if name.endswith(".in")}
        secret = [test for test in contents.tests if test.group != SAMPLE and test.name in written]
        stored = {test.input() for test in package.tests()}
        public = sum(test.input() in stored for test in secret)
        exports.append(Export(path, files, len(secret), public, len(package.mistakes)))
    for built in exports:
        destination.write(built.path, form, packages[built.path].slug, built.files, force)
    return exports
