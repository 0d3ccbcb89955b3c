"""What problem.yaml and DOMjudge's files say, in any version of the format."""

from typing import NamedTuple

from mljudge.packages.icpc.settings import Settings, read_settings
from mljudge.packages.icpc.tree import Tree
from mljudge.results import MIB, Limits

LEGACY = ("legacy", "legacy-icpc")
VERSIONS = (*LEGACY, "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
MAX_SECONDS = 3600
_MAX_MIB = 1 << 20
_USUAL_CODE_KIB = 128
_OUR_LANGUAGES = {"c", "cpp", "java", "javascript", "python3", "rust"}
_REFUSED_TYPES = {"interactive", "multi-pass", "scoring", "submit-answer"}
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
    """`name` is empty if none is given. `custom` is None if the package's folders decide."""

    version: str
    name: str
    timing: Timing
    memory_bytes: int
    output_bytes: int
    validator_limits: Limits
    custom: bool | None
    validator_flags: tuple[str, ...]
    constants: dict[bytes, bytes]

    @property
    def legacy(self) -> bool:
        return self.version in LEGACY

    def limits(self, cpu_seconds: float) -> Limits:
        """A submission's limits, given the time limit."""
        return Limits(cpu_seconds, self.memory_bytes, self.output_bytes)


def read_config(tree: Tree) -> Config:
    """The package's configuration. A package that could not be judged rightly is refused."""
    problem = read_settings(tree, "problem.yaml")
    version = problem.text("problem_format_version", "legacy")
    if version not in VERSIONS:
        raise problem.error("problem_format_version", f"expected one of {', '.join(VERSIONS)}")
    custom = _is_custom(problem)
    problem.allow(_KEYS.split())
    limits = problem.section("limits")
    limits.allow(_LIMIT_KEYS.split())
    domjudge = _read_ini(tree)
    _refuse_features(tree, problem, limits, domjudge)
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
        custom,
        problem.words("validator_flags"),
        _constants(problem.section("constants")),
    )


def _is_custom(problem: Settings) -> bool | None:
    known = {"type": {"pass-fail"}, "validation": {"default", "custom"}}
    for key, allowed in known.items():
        for word in problem.words(key):
            kind = "scoring" if word.lower() == "score" else word.lower()
            if kind in _REFUSED_TYPES:
                raise problem.error(key, f"{kind} problems are not supported, only pass-fail ones")
            if kind not in allowed:
                raise problem.error(key, f"expected {' or '.join(sorted(allowed))}, got {word!r}")
    words = [word.lower() for word in problem.words("validation")]
    return "custom" in words if words else None


def _refuse_features(tree: Tree, problem: Settings, limits: Settings, domjudge: Settings) -> None:
    if problem.is_set("allow_file_writing"):
        raise problem.error("allow_file_writing", "submissions that write files are not supported")
    languages = set(problem.words("languages", "all"))
    if "all" not in languages and not languages >= _OUR_LANGUAGES:
        raise problem.error("languages", "limiting the languages is not supported")
    if limits.number("code", _USUAL_CODE_KIB, 0, _MAX_MIB) < _USUAL_CODE_KIB:
        raise limits.error("code", f"a limit under {_USUAL_CODE_KIB} KiB is not supported")
    for key in "special_run", "special_compare":
        if domjudge.text(key):
            raise domjudge.error(key, "programs kept on a DOMjudge server are not supported")
    for folder, feature in ("include", "included files"), ("static_validator", "static validators"):
        if any(tree.files(folder)):
            raise tree.error(folder, f"{feature} are not supported")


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
