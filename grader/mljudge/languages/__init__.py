"""The languages that submissions may be written in. Each is one module, with its starter."""

import os
from collections.abc import Iterator, Mapping
from importlib import import_module

from mljudge.errors import UserError
from mljudge.languages.language import Language, find_tools, is_installed

__all__ = ["LANGUAGES", "Language", "find_tools", "is_installed", "language_for", "language_of"]

# Of two languages with the same extension, the first is meant unless the other is asked for.
_MODULES = ("python", "c", "cpp", "rust", "java", "javascript", "pypy")


class _Table(Mapping[str, Language]):
    """The languages by name. A run loads only the one that it needs."""

    def __getitem__(self, name: str) -> Language:
        if name not in _MODULES:
            raise KeyError(name)
        language: Language = import_module(f"{__name__}.{name}").LANGUAGE
        return language

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


LANGUAGES = _Table()


def language_of(filename: str) -> Language | None:
    """Return the language that the file's extension stands for, if any."""
    extension = os.path.splitext(filename)[1].lower()
    return next((one for one in LANGUAGES.values() if extension in one.extensions), None)


def language_for(filename: str, name: str | None = None) -> Language:
    """Return the language called `name`, or else the one that the file's extension stands for."""
    if name is not None:
        for language in LANGUAGES.values():
            if name.lower() in (language.name, language.title.lower()):
                return language
        raise UserError(f"unknown language {name!r}: choose from {', '.join(LANGUAGES)}")
    if found := language_of(filename):
        return found
    known = ", ".join(dict.fromkeys(language.extensions[0] for language in LANGUAGES.values()))
    raise UserError(f"{filename}: the extension is not one of {known}; give --language")
