"""A package's right and wrong solutions as sources that can be judged or exported."""

from pathlib import Path

from mljudge.languages import LANGUAGES
from mljudge.packages.native.package import Package
from mljudge.packages.native.solution import Solution
from mljudge.runner import Source, read_source


def as_source(solution: Solution) -> Source:
    """A Python solution's standalone program."""
    return Source(f"{solution.name}.py", solution.code.encode(), LANGUAGES["python"])


def right_sources(package: Package) -> list[Source]:
    """The Python solutions, then any whole programs in other languages beside them."""
    extensions = {extension for one in LANGUAGES.values() for extension in one.extensions}
    extensions -= set(LANGUAGES["python"].extensions)
    sources = [as_source(package.solution(name)) for name in package.solution_names()]
    paths = sorted(Path(package.reference_folder).iterdir())
    programs = [(path, read_source(str(path))) for path in paths if path.suffix in extensions]
    return sources + [source._replace(name=path.name) for path, source in programs]
