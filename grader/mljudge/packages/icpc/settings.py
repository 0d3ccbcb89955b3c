"""Read a package's YAML files, within bounds and with errors that name the file and the key."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import yaml

from mljudge.errors import PackageError
from mljudge.packages.icpc.tree import Tree
from mljudge.results import MIB

MAX_NESTING = 20
MAX_EXPANDED_BYTES = 2 * MIB
MAX_WORDS = 200
_NODE_BYTES = 16
_PARSED_FACTOR = 64  # Bytes of memory that one byte of YAML can turn into.
_Base: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_Base):  # type: ignore[misc]
    """Leaves scalars as they were typed, so that `1e-6` and `010` reach a validator unchanged."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [entry for entry in resolvers if entry[0].endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


class Settings(NamedTuple):
    """One map in a YAML file. `prefix` is the keys that lead to it."""

    tree: Tree
    path: str
    values: dict[str, object]
    prefix: str = ""

    def error(self, key: str, cause: str) -> PackageError:
        """The error to raise about a key."""
        return self.tree.error(self.path, f"{self.prefix}{key[:100]}: {cause}")

    def allow(self, keys: Collection[str]) -> None:
        """Refuse any other key: a misspelt one could change verdicts."""
        for key in self.values:
            if key not in keys:
                raise self.error(key, "the format has no such key")

    def section(self, key: str) -> "Settings":
        """The map under a key, or an empty one."""
        return _settings(self.tree, self.path, self.values.get(key), f"{self.prefix}{key}: ")

    def text(self, key: str, default: str = "") -> str:
        """A single value."""
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise self.error(key, "expected a single value")
        return value

    def choice(self, key: str, choices: Sequence[str]) -> str:
        """One of some words, by default the first."""
        word = self.text(key, choices[0])
        if word not in choices:
            raise self.error(key, f"expected one of {', '.join(choices)}")
        return word

    def words(self, key: str, default: str = "") -> tuple[str, ...]:
        """A list of values, or the words of a single one."""
        value = self.values.get(key, default)
        words = value.split() if isinstance(value, str) else value
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise self.error(key, "expected text or a list of values")
        if len(words) > MAX_WORDS:
            raise self.error(key, f"more than {MAX_WORDS} values")
        if any("\0" in word for word in words):
            raise self.error(key, "holds a null character")
        return tuple(words)

    def number(self, key: str, default: float, low: float, high: float) -> float:
        """A number from `low` to `high`."""
        if key not in self.values:
            return default
        text = self.text(key)
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise self.error(key, f"expected a number from {low:g} to {high:g}, got {text[:40]!r}")
        return value

    def is_set(self, key: str, default: bool = False) -> bool:
        """A truth value."""
        word = self.text(key, str(default)).lower()
        if word not in yaml.SafeLoader.bool_values:
            raise self.error(key, "expected true or false")
        return bool(yaml.SafeLoader.bool_values[word])


def read_settings(tree: Tree, path: str, constants: Mapping[bytes, bytes] = {}) -> Settings:
    """The map in a YAML file, or an empty one if there is no such file."""
    if not tree.has(path):
        return Settings(tree, path, {})
    text = with_constants(tree, path, tree.text(path).encode(), constants)
    tree.hold(path, len(text) * _PARSED_FACTOR)
    try:
        _check_bounds(text)
        return _settings(tree, path, yaml.load(text, _Loader), "")
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise tree.error(path, f"{line}not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise tree.error(path, str(error).partition("\n")[0]) from None


def with_constants(tree: Tree, path: str, data: bytes, constants: Mapping[bytes, bytes]) -> bytes:
    """A file's content with each {{name}} replaced by that constant's value."""
    room = MAX_EXPANDED_BYTES

    def value(match: re.Match[bytes]) -> bytes:
        nonlocal room
        found = constants.get(match[1], match[0])
        room -= len(found)
        if room < 0:
            raise tree.error(path, "too large once its constants are filled in")
        return found

    if constants:
        data = re.sub(rb"\{\{([\w.]+)\}\}", value, data)
        tree.hold(path, len(data))
    return data


def _settings(tree: Tree, path: str, value: object, prefix: str) -> Settings:
    value = {} if value is None else value
    if not isinstance(value, dict):
        raise tree.error(path, f"{prefix}expected lines of the form 'key: value'")
    values = {str(key): item for key, item in value.items() if item is not None}
    return Settings(tree, path, values, prefix)


def _check_bounds(text: bytes) -> None:
    """Measure a document with its aliases expanded, without expanding them."""
    total = 0
    sizes: dict[str | None, int] = {}
    unfinished: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if getattr(event, "tag", None):
            raise ValueError("YAML tags are not supported")
        if isinstance(event, yaml.CollectionStartEvent):
            unfinished.append((event.anchor, total))
            total += _NODE_BYTES
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = unfinished.pop()
            sizes[anchor] = total - start
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = _NODE_BYTES + len(event.value)
            total += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in sizes:
                raise ValueError(f"the alias *{event.anchor} names nothing complete before it")
            total += sizes[event.anchor]
        if len(unfinished) > MAX_NESTING:
            raise ValueError(f"nested more than {MAX_NESTING} deep")
        if total > MAX_EXPANDED_BYTES:
            raise ValueError("too large once its aliases are expanded")
