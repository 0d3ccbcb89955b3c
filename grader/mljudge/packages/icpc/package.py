"""Open a package, from a folder or a zip."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mljudge.errors import PackageError
from mljudge.packages.icpc import is_icpc
from mljudge.packages.icpc.cases import Case, read_cases
from mljudge.packages.icpc.config import Config, read_config
from mljudge.packages.icpc.tree import Tree


class IcpcPackage(NamedTuple):
    """`name` is that of the folder or the zip. `cases` holds the samples, then the secret tests."""

    name: str
    tree: Tree
    config: Config
    cases: list[Case]


@contextmanager
def read_package(path: str) -> Iterator[IcpcPackage]:
    """Read a package, running none of its code. A zip's files last until the block ends."""
    if not is_icpc(path):
        raise PackageError(f"{path}: not a zip or a folder with a problem.yaml")
    name = os.path.basename(os.path.abspath(path))
    if os.path.isdir(path):
        yield _read(name, Tree(path, path))
        return

    from tempfile import TemporaryDirectory

    from mljudge.packages.icpc.archive import unpack

    with TemporaryDirectory(prefix="mljudge-package-") as folder:
        inner = unpack(path, folder)
        tree = Tree(os.path.join(folder, inner), os.path.join(path, inner))
        yield _read(os.path.splitext(name)[0], tree)


def _read(name: str, tree: Tree) -> IcpcPackage:
    config = read_config(tree)
    samples, secret = (read_cases(tree, config, group) for group in ("sample", "secret"))
    if not secret:
        raise tree.error("data/secret", "no tests in it; they are files NAME.in and NAME.ans")
    return IcpcPackage(name, tree, config, samples + secret)
