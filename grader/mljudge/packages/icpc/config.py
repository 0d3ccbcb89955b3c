"""What problem.yaml and DOMjudge's files say, in any version of the format."""

import math
from typing import NamedTuple

from mljudge.packages.icpc.settings import Settings, read_settings
from mljudge.packages.icpc.tree import Tree
from mljudge.results import MIB, Limits

LEGACY = ("legacy", "legacy-icpc")
VERSIONS = (*LEGACY, "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
MAX_SECONDS = 3600
_MAX_MIB = 1 << 20
_MAX_PASSES = 1000
_KINDS = {
    "type": ("pass-fail", "scoring", "interactive", "multi-pass"),
    "validation": ("default", "custom", "score", "interactive", "multi-pass"),
}
_KEYS = """problem_format_version type name uuid version author credits source source_url license
    rights_owner embargo_until limits validation validator_flags grading scoring keywords languages
    allow_file_writing constants"""
_LIMIT_KEYS = """time_limit time_resolution time_multiplier time_safety_margin time_multipliers
    memory output code compilation_time compilation_memory validation_time validation_memory
    validation_output validation_passes"""


class Timing(NamedTuple):
    """The stated time limit, if any, and the rule that derives and checks one."""

    stated_seconds: float | None
    resolution_seconds: float
    accepted_factor: float
    too_slow_factor: float


class Config(NamedTuple):
    """`name` is empty if none is given. `custom` is None if the package's folders decide.

    `languages` is empty if any will do. `grading` holds settings that every group inherits.
    """

    version: str
    name: str
    timing: Timing
    memory_bytes: int
    output_bytes: int
    validator_limits: Limits
    custom: bool | None
    validator_flags: tuple[str, ...]
    constants: dict[bytes, bytes]
    interactive: bool
    passes: int
    scoring: bool
    validator_scores: bool
    minimise: bool
    grading: Settings
    languages: frozenset[str]
    code_bytes: float
    special_compare: str

    @property
    def talks_back(self) -> bool:
        """Whether the output validator writes some of the submission's input."""
        return self.interactive or self.passes > 1

    @property
    def legacy(self) -> bool:
        """If not, the 2025-09 rules for numbers and file names hold."""
        return self.version in LEGACY

    def limits(self, cpu_seconds: float) -> Limits:
        """A submission's limits, given the time limit."""
        return Limits(cpu_seconds, self.memory_bytes, self.output_bytes)


def read_config(tree: Tree) -> Config:
    """The package's configuration. A package that could not be judged rightly is refused."""
    problem = read_settings(tree, "problem.yaml")
    version = problem.choice("problem_format_version", VERSIONS)
    kinds = _kinds(problem)
    problem.allow(_KEYS.split())
    limits = problem.section("limits")
    limits.allow(_LIMIT_KEYS.split())
    domjudge = _read_ini(tree)
    _refuse_features(problem, domjudge, "interactive" in kinds)
    scoring = bool(kinds & {"scoring", "score"})
    grading = problem.section("grading" if "grading" in problem.values else "scoring")
    languages = frozenset(problem.words("languages", "all"))
    return Config(
        version,
        _name(problem) or domjudge.text("name"),
        _timing(tree, limits, domjudge, version in LEGACY),
        _mib(limits, "memory", 2048),
        _mib(limits, "output", 8),
        Limits(
            limits.number("validation_time", 60, 0.001, MAX_SECONDS),
            _mib(limits, "validation_memory", 2048),
            _mib(limits, "validation_output", 8),
        ),
        "custom" in kinds if problem.words("validation") else None,
        problem.words("validator_flags") or domjudge.words("special_compare_args"),
        _constants(problem.section("constants")),
        interactive="interactive" in kinds,
        passes=int(limits.number("validation_passes", 2, 1, _MAX_PASSES))
        if "multi-pass" in kinds
        else 1,
        scoring=scoring,
        validator_scores="score" in kinds or (scoring and version not in LEGACY),
        minimise=scoring and grading.choice("objective", ("max", "min")) == "min",
        grading=grading,
        languages=frozenset() if "all" in languages else languages,
        code_bytes=1024 * limits.number("code", math.inf, 0, _MAX_MIB),
        special_compare=domjudge.text("special_compare")[:100],
    )


def _kinds(problem: Settings) -> set[str]:
    kinds = set()
    for key, allowed in _KINDS.items():
        for word in map(str.lower, problem.words(key)):
            if word == "submit-answer":
                raise problem.error(key, "submit-answer problems are not supported")
            if word not in allowed:
                raise problem.error(key, f"expected some of {', '.join(allowed)}; got {word!r}")
            kinds.add(word)
    return kinds


def _refuse_features(problem: Settings, domjudge: Settings, interactive: bool) -> None:
    if problem.is_set("allow_file_writing"):
        raise problem.error("allow_file_writing", "submissions that write files are not supported")
    # DOMjudge names an interactive problem's own validator here, and its default one "run".
    if domjudge.text("special_run") not in ("", "run") and not interactive:
        raise domjudge.error("special_run", "programs kept on a DOMjudge server are not supported")
    if any(problem.tree.files("static_validator")):
        raise problem.tree.error("static_validator", "static validators are not supported")


def _read_ini(tree: Tree) -> Settings:
    path = "domjudge-problem.ini"
    values: dict[str, object] = {}
    for line in tree.text(path).splitlines() if tree.has(path) else []:
        key, _, value = (part.strip() for part in line.partition("="))
        quote = value[:1]
        value = value[1:].partition(quote)[0] if quote in ("'", '"') else value.partition(";")[0]
        if value:
            values[key.lower()] = value.strip()
    return Settings(tree, path, values)


def _timing(tree: Tree, limits: Settings, domjudge: Settings, legacy: bool) -> Timing:
    stated, key = (limits, "time_limit")
    if key not in limits.values:
        stated, key = domjudge, "timelimit"
        if tree.has(".timelimit"):
            stated = Settings(tree, ".timelimit", {key: tree.text(".timelimit").strip()})
    factors = limits.section("time_multipliers")
    factors.allow(["ac_to_time_limit", "time_limit_to_tle"])
    accepted = limits.number("time_multiplier", 5 if legacy else 2, 1, 1000)
    return Timing(
        stated.number(key, 0, 0.001, MAX_SECONDS) or None,
        limits.number("time_resolution", 1, 0.001, MAX_SECONDS),
        factors.number("ac_to_time_limit", accepted, 1, 1000),
        factors.number("time_limit_to_tle", 1.5, 1, 1000),
    )


def _mib(limits: Settings, key: str, default: int) -> int:
    return int(limits.number(key, default, 1, _MAX_MIB) * MIB)


def _name(problem: Settings) -> str:
    if not isinstance(problem.values.get("name"), dict):
        return problem.text("name")
    names = problem.section("name")
    return names.text("en" if "en" in names.values else next(iter(names.values), ""))


def _constants(section: Settings) -> dict[bytes, bytes]:
    constants: dict[str, str] = {}
    for name, value in section.values.items():
        if isinstance(value, dict):
            variants = section.section(name)
            constants |= {
                f"{name}.{variant}": variants.text(variant) for variant in variants.values
            }
            constants[name] = variants.text("value")
        else:
            constants[name] = constants[f"{name}.value"] = section.text(name)
    return {name.encode(): value.encode() for name, value in constants.items()}
