"""A package's example submissions, and the verdicts that they are filed under."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from mljudge.packages.icpc.admission import admit
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.programs import Unusable, programs_in, read_program
from mljudge.packages.icpc.settings import Settings, read_settings
from mljudge.results import Verdict
from mljudge.runner import CompileError, Source

EVERYTHING = ("*",)
MAX_ALTERNATIVES = 64
MAX_KEYS = 2000
MAX_PATTERN_LENGTH = 1000
# The format has no verdicts of its own for the memory and output limits.
_VERDICTS = {
    "AC": {Verdict.AC},
    "WA": {Verdict.WA, Verdict.OLE},
    "TLE": {Verdict.TLE},
    "RTE": {Verdict.RE, Verdict.MLE, Verdict.OLE},
}
PARTIAL = "partially_accepted"
_ANY = "AC WA TLE RTE"
_FOLDERS = {
    "accepted": {"permitted": "AC"},
    PARTIAL: {"use_for_time_limit": "false"},
    "rejected": {"required": "WA TLE RTE"},
    "wrong_answer": {"permitted": "AC WA", "required": "WA"},
    "time_limit_exceeded": {"permitted": "AC TLE", "required": "TLE"},
    "run_time_error": {"permitted": "AC RTE", "required": "RTE"},
    "brute_force": {"permitted": "AC TLE RTE", "required": "TLE RTE"},
}
_LEGACY_FOLDERS = _FOLDERS | {
    "wrong_answer": {**_FOLDERS["wrong_answer"], "use_for_time_limit": "false"},
    "time_limit_exceeded": {"permitted": "AC WA TLE", "required": "TLE"},
    "run_time_error": {"required": "RTE"},
}
_RULE_KEYS = ("permitted", "required", "message", "use_for_time_limit", "score")
_PROGRAM_KEYS = ("language", "entrypoint", "authors", "model_solution")


class Rule(NamedTuple):
    """On the tests that `patterns` match, every verdict is permitted and one is required.

    `score` bounds that of each group that they match, or of the whole if they are EVERYTHING.
    """

    patterns: tuple[str, ...]
    permitted: frozenset[Verdict]
    required: frozenset[Verdict]
    message: str
    sets_time_limit: bool
    score: tuple[float, float] | None

    def covers(self, test_name: str) -> bool:
        return _matches(self.patterns, test_name)

    def names(self, group_name: str) -> bool:
        return self.covers(group_name) and not self.covers(group_name.rpartition("/")[0])

    @property
    def bounds_from_below(self) -> bool:
        return self.sets_time_limit and Verdict.TLE not in self.permitted

    @property
    def bounds_from_above(self) -> bool:
        return self.sets_time_limit and self.required == {Verdict.TLE}


class Submission(NamedTuple):
    """`name` is the path under submissions/."""

    name: str
    rules: list[Rule]
    language: str
    entry: str

    def source(self, package: IcpcPackage) -> Source | Unusable:
        """The program, if there is anything to expect of it and it can be run here."""
        if not self.rules:
            return Unusable("no verdict is expected of its folder")
        source = read_program(package, f"submissions/{self.name}", self.language, self.entry)
        try:
            if isinstance(source, Source):
                admit(package, source)
        except CompileError as error:
            return Unusable(str(error))
        return source


def read_submissions(package: IcpcPackage) -> list[Submission]:
    """Every example submission, in name order."""
    tree = package.tree
    file = read_settings(tree, "submissions/submissions.yaml")
    sections = {key: file.section(key) for key in file.values}
    if sum(1 + len(section.values) for section in sections.values()) > MAX_KEYS:
        raise tree.error(file.path, f"more than {MAX_KEYS} keys")
    for folder, defaults in (_LEGACY_FOLDERS if package.config.legacy else _FOLDERS).items():
        section = file.section(folder)
        sections[folder] = section._replace(values={**defaults, **section.values})
    globs = [(_expand(file, key), section, _rules(section)) for key, section in sections.items()]

    submissions = []
    for folder, is_folder in tree.entries("submissions").items():
        for path in programs_in(package, f"submissions/{folder}") if is_folder else ():
            name, rules, language, entry = path.removeprefix("submissions/"), [], "", ""
            for patterns, section, its_rules in globs:
                if _matches(patterns, name):
                    rules += its_rules
                    language = section.text("language", language)
                    entry = section.text("entrypoint", entry)
            submissions.append(Submission(name, rules, language, entry))
    return submissions


def accepted_sources(package: IcpcPackage) -> Iterator[tuple[str, Source]]:
    """The name and source of each accepted submission that can be run here."""
    for submission in read_submissions(package):
        is_accepted = submission.name.startswith("accepted/")
        if is_accepted and isinstance(source := submission.source(package), Source):
            yield submission.name, source


def _rules(section: Settings) -> list[Rule]:
    rules = [_rule(section, EVERYTHING)] if section.values.keys() & _RULE_KEYS else []
    for key in section.values:
        if key not in _RULE_KEYS + _PROGRAM_KEYS:
            if not isinstance(section.values[key], dict):
                raise section.error(key, "the format has no such key")
            section.section(key).allow(_RULE_KEYS)
            rules.append(_rule(section.section(key), _expand(section, key)))
    return rules


def _rule(section: Settings, patterns: tuple[str, ...]) -> Rule:
    use = section.text("use_for_time_limit")
    permitted = _verdicts(section, "permitted") - ({Verdict.TLE} if use == "lower" else set())
    required = frozenset({Verdict.TLE}) if use == "upper" else _verdicts(section, "required")
    timed = use in ("lower", "upper") or section.is_set("use_for_time_limit", default=True)
    return Rule(patterns, permitted, required, section.text("message"), timed, _score(section))


def _score(section: Settings) -> tuple[float, float] | None:
    try:
        bounds = [float(word) for word in section.words("score")]
    except ValueError:
        raise section.error("score", "expected a number, or a list of two") from None
    return (bounds[0], bounds[-1]) if bounds else None


def _verdicts(section: Settings, key: str) -> frozenset[Verdict]:
    words = section.words(key, _ANY)
    if not words or not _VERDICTS.keys() >= set(words):
        raise section.error(key, f"expected a list of {', '.join(_VERDICTS)}")
    return frozenset(verdict for word in words for verdict in _VERDICTS[word])


def _expand(section: Settings, pattern: str) -> tuple[str, ...]:
    """The patterns that one with braces stands for."""
    pending, done = [pattern], list[str]()
    while pending:
        if len(pending) + len(done) > MAX_ALTERNATIVES or len(pattern) > MAX_PATTERN_LENGTH:
            raise section.error(pattern, "the pattern is too large")
        text = pending.pop()
        if braces := re.search(r"\{([^{}]*)\}", text):
            before, after = text[: braces.start()], text[braces.end() :]
            pending += [before + choice + after for choice in braces[1].split(",")]
        else:
            done.append(text.rstrip("/"))
    return tuple(done)


def _matches(patterns: tuple[str, ...], path: str) -> bool:
    """Whether a pattern matches a path or one of its folders."""
    return any(
        pattern.count("/") <= path.count("/")
        and all(map(fnmatchcase, path.split("/"), pattern.split("/")))
        for pattern in patterns
    )
