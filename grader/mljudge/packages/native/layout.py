"""Where a package's files are, and which of them an import means."""

import os
import re
import sys

_ENGINE = os.path.abspath(os.path.join(__file__, os.pardir, os.pardir, os.pardir))
INSTALLED_DATA = os.path.join(_ENGINE, "_data")
# A wheel carries the problems inside the package; a checkout has them at its top.
ROOT = (
    INSTALLED_DATA if os.path.isdir(INSTALLED_DATA) else os.path.dirname(os.path.dirname(_ENGINE))
)

SHARED = "_shared"
NOT_SOLUTIONS = ("mistakes", "oracle", "properties")


class Layout:
    """The package whose problem.py is in `folder`.

    In a collection, `problem/<slug>` has `reference/<slug>` and `testcases/<slug>` beside it.
    Anywhere else, `reference` and `testcases` are inside the folder.
    """

    def __init__(self, folder: str) -> None:
        self.folder = os.path.abspath(folder)
        parent, self.slug = os.path.split(self.folder)
        top = os.path.dirname(parent)
        self.reference_folder = os.path.join(self.folder, "reference")
        self.tests_folder = os.path.join(self.folder, "testcases")
        if os.path.basename(parent) == "problem" and not os.path.isdir(self.reference_folder):
            self.reference_folder = os.path.join(top, "reference", self.slug)
            self.tests_folder = os.path.join(top, "testcases", self.slug)
        self.declaration_path = os.path.join(self.folder, "problem.py")
        self._resolved: dict[tuple[str, str], str | None] = {}

    def reference_path(self, name: str) -> str:
        """The path of one of the Python files beside the reference."""
        return os.path.join(self.reference_folder, name + ".py")

    def solution_names(self) -> list[str]:
        """The right solutions, the reference first. Names starting with _ are shared code."""
        files = os.listdir(self.reference_folder) if os.path.isdir(self.reference_folder) else []
        names = {file[:-3] for file in files if re.fullmatch(r"[a-zA-Z].*\.py", file)}
        return ["solution", *sorted(names - {"solution", *NOT_SOLUTIONS})]

    def resolve(self, module: str, importer: str) -> str | None:
        """The file that an import means, or None for a library.

        A plain name is looked for beside the importer, in its collection's `_shared`, and in ours.
        `reference.SLUG.NAME`, with underscores for hyphens, is another problem's file.
        """
        if (module, importer) not in self._resolved:
            paths = self._candidates(module, os.path.dirname(importer))
            self._resolved[module, importer] = next(filter(os.path.isfile, paths), None)
        return self._resolved[module, importer]

    def _candidates(self, module: str, folder: str) -> list[str]:
        declares = folder == self.folder or folder.endswith(os.path.join("problem", SHARED))
        room = "problem" if declares else "reference"
        rooms = [os.path.dirname(folder), os.path.join(ROOT, room)]
        match module.split("."):
            case ["reference", slug, name]:
                slugs = slug, slug.replace("_", "-")
                return [os.path.join(place, s, f"{name}.py") for place in rooms for s in slugs]
            case [name] if name not in sys.stdlib_module_names:
                folders = [folder, *(os.path.join(place, SHARED) for place in rooms)]
                paths = [os.path.join(place, f"{name}.py") for place in folders]
                return [] if _hides_library(paths[0], name) else paths
        return []


def _hides_library(path: str, name: str) -> bool:
    """Whether a file is a solution named after its library, such as torch.py."""
    if os.path.basename(os.path.dirname(path)) == SHARED or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return bool(re.search(rb"(?m)^(import|from) %b\b" % name.encode(), file.read()))
