"""A package's test cases, each with the validator arguments that it inherits."""

from collections.abc import Iterator
from typing import NamedTuple

from mljudge.packages.icpc.config import Config
from mljudge.packages.icpc.settings import Settings, read_settings
from mljudge.packages.icpc.tree import Tree
from mljudge.results import Test

EVERY_VALIDATOR = ""
_GROUP_FILES = ("testdata.yaml", "test_group.yaml")
_HARMLESS_GRADER_FLAGS = {"first_error", "worst_error", "sum", "avg", "min", "max"}
_KEYS = """on_reject grading grader_flags accept_score reject_score range scoring max_score
    score_aggregation require_pass static_validation_score static_validator_args args full_feedback
    input_validator_flags input_validator_args output_validator_flags output_validator_args
    input_visualizer_args output_visualizer_args hint description"""


class Arguments(NamedTuple):
    """`input` is by validator name. `origin` is the file that set `output`."""

    input: dict[str, tuple[str, ...]]
    output: tuple[str, ...]
    origin: str


class Case(NamedTuple):
    """A test, named by its path under data/."""

    test: Test
    arguments: Arguments


def read_cases(tree: Tree, config: Config, group: str) -> list[Case]:
    """The cases under data/GROUP, in the order in which they run."""
    return list(_walk(tree, config, f"data/{group}", group_arguments(tree, config, "data")))


def group_arguments(tree: Tree, config: Config, *folders: str) -> Arguments:
    """The arguments in the last of these folders, each of which lies in the one before."""
    arguments = Arguments({}, config.validator_flags, "problem.yaml")
    for folder in folders:
        arguments = _in_folder(tree, config, folder, arguments)
    return arguments


def _walk(tree: Tree, config: Config, folder: str, inherited: Arguments) -> Iterator[Case]:
    arguments = _in_folder(tree, config, folder, inherited)
    entries = tree.entries(folder)
    for name in sorted(entries, key=lambda name: name.removesuffix(".in")):
        stem, _, suffix = name.rpartition(".")
        path = f"{folder}/{name}"
        if entries[name] and suffix == "files":
            raise tree.error(path, "tests that come with files are not supported")
        if entries[name]:
            yield from _walk(tree, config, path, arguments)
        elif suffix == "in":
            yield _case(tree, config, folder, stem, arguments)
        elif suffix == "ans" and f"{stem}.in" not in entries:
            raise tree.error(path, f"there is no {stem}.in beside it")
        elif suffix.lower() == "in":
            raise tree.error(path, "write the extension in lower case")


def _case(tree: Tree, config: Config, folder: str, stem: str, arguments: Arguments) -> Case:
    entries = tree.entries(folder)
    path = f"{folder}/{stem}"
    name = path.removeprefix("data/")
    group = name.partition("/")[0]
    if group != "invalid_input" and f"{stem}.ans" not in entries:
        raise tree.error(f"{path}.in", f"there is no {stem}.ans beside it")
    if not config.legacy and f"{stem}.yaml" in entries:
        arguments = _updated(config, read_settings(tree, f"{path}.yaml"), arguments)
    if group == "invalid_input":
        return Case(Test(name, group, tree.read(f"{path}.in", 256 << 20), b""), arguments)
    test = Test(name, group, tree.data_file(f"{path}.in"), tree.data_file(f"{path}.ans"))
    return Case(test, arguments)


def _in_folder(tree: Tree, config: Config, folder: str, arguments: Arguments) -> Arguments:
    for name in _GROUP_FILES:
        if name in tree.entries(folder):
            settings = read_settings(tree, f"{folder}/{name}", config.constants)
            arguments = _updated(config, settings, arguments)
    return arguments


def _updated(config: Config, settings: Settings, arguments: Arguments) -> Arguments:
    settings.allow(_KEYS.split())
    if settings.words("args"):
        raise settings.error("args", "arguments for submissions are not supported")
    if settings.values.get("grading") == "custom":
        raise settings.error("grading", "custom graders are not supported")
    for flag in settings.words("grader_flags"):
        if flag not in _HARMLESS_GRADER_FLAGS:
            raise settings.error("grader_flags", f"{flag} is not supported")
    for key in settings.values:
        if key in ("output_validator_flags", "output_validator_args"):
            output = config.validator_flags + settings.words(key)
            arguments = arguments._replace(output=output, origin=settings.path)
        elif key in ("input_validator_flags", "input_validator_args"):
            arguments = arguments._replace(input=_input_arguments(settings, key))
    return arguments


def _input_arguments(settings: Settings, key: str) -> dict[str, tuple[str, ...]]:
    if not isinstance(settings.values[key], dict):
        return {EVERY_VALIDATOR: settings.words(key)}
    section = settings.section(key)
    if section.values.keys() == {"name", "flags"}:
        return {section.text("name"): section.words("flags")}
    return {name: section.words(name) for name in section.values}
