"""A package's test cases, in their folders, each with the arguments that it inherits."""

from collections.abc import Iterator
from typing import NamedTuple

from mljudge.packages.icpc.config import Config
from mljudge.packages.icpc.settings import Settings, read_settings
from mljudge.packages.icpc.tree import Tree
from mljudge.results import MIB, Test

EVERY_VALIDATOR = ""
_GROUP_FILES = ("testdata.yaml", "test_group.yaml")
_KEYS = """on_reject grading grader_flags accept_score reject_score range scoring max_score
    score_aggregation require_pass static_validation_score static_validator_args args full_feedback
    input_validator_flags input_validator_args output_validator_flags output_validator_args
    input_visualizer_args output_visualizer_args hint description"""


class Arguments(NamedTuple):
    """`input` is by validator name. `origin` is the file that set `output`."""

    input: dict[str, tuple[str, ...]]
    output: tuple[str, ...]
    origin: str
    submission: tuple[str, ...] = ()


class Case(NamedTuple):
    """A test, named by its path under data/. `files` gives the submission's, by name and path."""

    test: Test
    arguments: Arguments
    files: tuple[tuple[str, str], ...] = ()


class Folder(NamedTuple):
    """`name` is the path under data/. `items` are in the order in which they run."""

    name: str
    settings: Settings
    arguments: Arguments
    items: list["Case | Folder"]

    def cases(self) -> Iterator[Case]:
        """The cases at any depth."""
        for item in self.items:
            yield from item.cases() if isinstance(item, Folder) else [item]

    def folders(self) -> list["Folder"]:
        """The folders directly in it."""
        return [item for item in self.items if isinstance(item, Folder)]


def read_data(tree: Tree, config: Config, *groups: str) -> Folder:
    """data/, with only the given folders in it."""
    settings = _group_settings(tree, config, "data")
    arguments = _updated(config, settings, Arguments({}, config.validator_flags, "problem.yaml"))
    items: list[Case | Folder] = [_walk(tree, config, f"data/{g}", arguments) for g in groups]
    return Folder("", settings, arguments, items)


def _walk(tree: Tree, config: Config, folder: str, inherited: Arguments) -> Folder:
    settings = _group_settings(tree, config, folder)
    arguments = _updated(config, settings, inherited)
    entries = tree.entries(folder)
    items: list[Case | Folder] = []
    for name in sorted(entries, key=lambda name: name.removesuffix(".in")):
        stem, _, suffix = name.rpartition(".")
        path = f"{folder}/{name}"
        if entries[name] and (config.legacy or suffix != "files"):
            items.append(_walk(tree, config, path, arguments))
        elif suffix == "in":
            items.append(_case(tree, config, folder, stem, arguments))
        elif suffix == "ans" and f"{stem}.in" not in entries:
            raise tree.error(path, f"there is no {stem}.in beside it")
        elif suffix.lower() == "in":
            raise tree.error(path, "write the extension in lower case")
    return Folder(folder.removeprefix("data/"), settings, arguments, items)


def _case(tree: Tree, config: Config, folder: str, stem: str, arguments: Arguments) -> Case:
    entries = tree.entries(folder)
    path = f"{folder}/{stem}"
    name = path.removeprefix("data/")
    group = name.partition("/")[0]
    files: tuple[tuple[str, str], ...] = ()
    if not config.legacy and f"{stem}.yaml" in entries:
        arguments = _updated(config, read_settings(tree, f"{path}.yaml"), arguments)
    if not config.legacy and f"{stem}.files" in entries:
        paths = tree.files(f"{path}.files")
        files = tuple((one.removeprefix(f"{path}.files/"), tree.real_path(one)) for one in paths)
    if group == "invalid_input":
        return Case(Test(name, group, tree.read(f"{path}.in", 256 * MIB), b""), arguments, files)
    if f"{stem}.ans" not in entries and not config.talks_back:
        raise tree.error(f"{path}.in", f"there is no {stem}.ans beside it")
    answer = tree.data_file(f"{path}.ans") if f"{stem}.ans" in entries else b""
    return Case(Test(name, group, tree.data_file(f"{path}.in"), answer), arguments, files)


def _group_settings(tree: Tree, config: Config, folder: str) -> Settings:
    settings = Settings(tree, folder, {})
    for name in filter(tree.entries(folder).__contains__, _GROUP_FILES):
        found = read_settings(tree, f"{folder}/{name}", config.constants)
        settings = found._replace(values=settings.values | found.values)
    return settings


def _updated(config: Config, settings: Settings, arguments: Arguments) -> Arguments:
    settings.allow(_KEYS.split())
    for key, value in settings.values.items():
        if key in ("output_validator_flags", "output_validator_args"):
            named = isinstance(value, dict)
            words = settings.section(key).words("flags") if named else settings.words(key)
            output = config.validator_flags + words
            arguments = arguments._replace(output=output, origin=settings.path)
        elif key in ("input_validator_flags", "input_validator_args"):
            arguments = arguments._replace(input=_input_arguments(settings, key))
        elif key == "args":
            arguments = arguments._replace(submission=settings.words(key))
    return arguments


def _input_arguments(settings: Settings, key: str) -> dict[str, tuple[str, ...]]:
    if not isinstance(settings.values[key], dict):
        return {EVERY_VALIDATOR: settings.words(key)}
    section = settings.section(key)
    if section.values.keys() == {"name", "flags"}:
        return {section.text("name"): section.words("flags")}
    return {name: section.words(name) for name in section.values}
