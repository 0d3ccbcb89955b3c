"""Open a package, from a folder or a zip."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mljudge.errors import PackageError
from mljudge.packages.icpc import is_icpc
from mljudge.packages.icpc.cases import Case, read_data
from mljudge.packages.icpc.config import Config, read_config
from mljudge.packages.icpc.scoring import Scheme
from mljudge.packages.icpc.tree import Tree, contest_folder


class IcpcPackage(NamedTuple):
    """`name` is that of the folder or the zip. `cases` holds the samples, then the secret tests."""

    name: str
    tree: Tree
    config: Config
    cases: list[Case]
    scheme: Scheme


@contextmanager
def read_package(path: str) -> Iterator[IcpcPackage]:
    """Read a package, running none of its code. A zip's files last until the block ends."""
    if not is_icpc(path):
        raise PackageError(f"{path}: not a zip or a folder with a problem.yaml")
    name = os.path.basename(os.path.abspath(path))
    if os.path.isdir(path):
        yield _read(name, Tree(path, path, contest_folder(path)))
        return

    from tempfile import TemporaryDirectory

    from mljudge.packages.icpc.archive import unpack

    with TemporaryDirectory(prefix="mljudge-package-") as folder:
        inner = unpack(path, folder)
        tree = Tree(os.path.join(folder, inner), os.path.join(path, inner), folder)
        yield _read(os.path.splitext(name)[0], tree)


def _read(name: str, tree: Tree) -> IcpcPackage:
    config = read_config(tree)
    tree.checks_names = not config.legacy
    data = read_data(tree, config, "sample", "secret")
    if all(case.test.group != "secret" for case in data.cases()):
        advice = "run its generators" if tree.has("generators") else "add NAME.in and NAME.ans"
        raise tree.error("data/secret", f"no tests in it; {advice}")
    scheme = Scheme(config, data)
    cases = [
        case._replace(test=case.test._replace(group=scheme.group_of(case.test.name)))
        for case in data.cases()
    ]
    return IcpcPackage(name, tree, config, cases, scheme)
