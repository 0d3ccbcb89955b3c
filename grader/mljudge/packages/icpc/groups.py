"""How each group of tests is scored. Both generations of the format are read into one form."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mljudge.packages.icpc.cases import Folder
from mljudge.packages.icpc.config import Config
from mljudge.packages.icpc.settings import Settings

SCORE_MODES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": sum,
    "avg": lambda scores: sum(scores) / len(scores),
    "min": min,
    "max": max,
}
VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
IGNORE_SAMPLE, ANY_ACCEPTED = "ignore_sample", "accept_if_any_accepted"
_LEGACY_KEYS = {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}
_LARGE = 1e15


class Scores(Enum):
    """What becomes of a score that the output validator gives."""

    IGNORED = auto()
    TAKEN = auto()
    BOUNDED = auto()  # It may not pass the test's worth, and an unbounded test must have one.
    FORBIDDEN = auto()


class Group(NamedTuple):
    """`items` are groups and tests' names. `flags` are for the grader, the package's if `custom`.

    A test earns `worth` or `reject_score`. `best` is the highest score, and may be infinite. If
    `breaks`, the group ends at a rejection. It runs only if those in `requires` were accepted.
    """

    name: str
    items: Sequence["Group | str"]
    flags: tuple[str, ...]
    best: float
    worth: float = 0
    scores: Scores = Scores.IGNORED
    breaks: bool = False
    requires: tuple[str, ...] = ()
    reject_score: float = 0
    custom: bool = False

    def mode(self, modes: Collection[str]) -> str:
        """The last of some modes among the flags, or else the first of them."""
        return next((flag for flag in reversed(self.flags) if flag in modes), next(iter(modes)))

    def combined(self, scores: Sequence[float]) -> float:
        """The score that the default grader makes of its items' scores."""
        counted = scores[-1:] if IGNORE_SAMPLE in self.flags else scores
        return SCORE_MODES[self.mode(SCORE_MODES)](counted)

    def groups(self) -> Iterator["Group"]:
        """This group, and those in it at any depth."""
        yield self
        for item in self.items:
            yield from item.groups() if isinstance(item, Group) else ()


def has_graders(folder: Folder) -> bool:
    """Whether any settings are the graders', which early drafts of the new format still had."""
    uses = not _LEGACY_KEYS.isdisjoint(folder.settings.values)
    return uses or any(map(has_graders, folder.folders()))


def graded_group(config: Config, folder: Folder, above: Sequence[Settings]) -> Group:
    """A legacy group. `above` are the settings that it inherits, the nearest first."""
    chain = [folder.settings, *above]

    def nearest(key: str) -> Settings:
        return next((settings for settings in chain if key in settings.values), folder.settings)

    items = [
        graded_group(config, item, chain) if isinstance(item, Folder) else item.test.name
        for item in folder.items
        if not isinstance(item, Folder) or any(item.cases())
    ]
    custom = nearest("grading").choice("grading", ("default", "custom")) == "custom"
    flags = nearest("grader_flags").words("grader_flags")
    for flag in () if custom else flags:
        if flag not in (*SCORE_MODES, *VERDICT_MODES, IGNORE_SAMPLE, ANY_ACCEPTED):
            raise nearest("grader_flags").error("grader_flags", f"there is no flag {flag[:40]!r}")
    # The other two are old words for the same, from problem.yaml.
    endings = ("break", "first_error", "continue", "grade")
    group = Group(
        folder.name,
        items,
        tuple(flag for flag in flags if custom or flag != IGNORE_SAMPLE or not folder.name),
        _highest(nearest("range")),
        nearest("accept_score").number("accept_score", 1, -_LARGE, _LARGE),
        Scores.TAKEN if config.validator_scores else Scores.IGNORED,
        nearest("on_reject").choice("on_reject", endings) in endings[:2],
        reject_score=nearest("reject_score").number("reject_score", 0, -_LARGE, _LARGE),
        custom=custom,
    )
    if custom:
        return group
    # Only the legacy format says whether the validator gives scores. Elsewhere, trust the range.
    unknown = config.validator_scores and (config.legacy or math.isfinite(group.best))
    bests = [
        i.best if isinstance(i, Group) else math.inf if unknown else group.worth for i in items
    ]
    return group._replace(best=min(group.best, group.combined(bests)))


def _highest(settings: Settings) -> float:
    try:
        low, high = map(float, settings.words("range", "-inf inf"))
    except ValueError:
        low = high = math.nan
    if not low <= high:
        raise settings.error("range", "expected two numbers, the lower first")
    return high


def aggregated_group(data: Folder) -> Group:
    """All of data/ in a 2025-09 package, where samples earn nothing."""
    sample, secret = data.folders()
    names = [case.test.name for case in sample.cases()]
    samples = [Group(sample.name, names, (), 0)] if names else []
    items = [*samples, _aggregated(secret, [sample.name])]
    return Group("", items, (IGNORE_SAMPLE, "always_accept"), items[-1].best)


def _aggregated(folder: Folder, earlier: list[str]) -> Group:
    is_secret = folder.name == "secret"
    settings, score_key, mode_key = folder.settings, "max_score", "score_aggregation"
    if "scoring" in settings.values:  # As the drafts spelt it.
        settings, score_key, mode_key = settings.section("scoring"), "score", "aggregation"
        settings.allow([score_key, mode_key, "max_score", "require_pass"])
    modes = ("sum", "min", "pass-fail")
    mode = settings.choice(mode_key, modes if is_secret else modes[::-1])
    best = 100 if is_secret else math.inf
    if score_key in settings.values:
        unbounded = settings.text(score_key) == "unbounded"
        best = math.inf if unbounded else settings.number(score_key, 0, 0, _LARGE)
    requires = settings.words("require_pass")
    for name in set(requires) - set(earlier):
        raise settings.error("require_pass", f"no group named {name[:100]!r} comes before this one")

    inner = [item for item in folder.folders() if any(item.cases())]
    grouped = is_secret and any(item.settings.path.endswith(".yaml") for item in inner)
    if grouped and mode != "pass-fail":
        if folder.items != folder.folders():
            raise settings.tree.error("data/secret", "it has both groups and tests of its own")
        names = [item.name for item in inner]
        groups = [_aggregated(item, earlier + names[:at]) for at, item in enumerate(inner)]
        reachable = SCORE_MODES[mode]([group.best for group in groups])
        if reachable > best:
            raise settings.error(score_key, f"{best:g}, but its groups can earn {reachable:g}")
        return Group(folder.name, groups, (mode,), reachable, requires=requires)
    if mode == "pass-fail" and best == math.inf:
        raise settings.error(score_key, "a pass-fail group needs one")
    tests = [case.test.name for case in folder.cases()]
    group = Group(folder.name, tests, (mode,), best, best, Scores.BOUNDED, requires=requires)
    if mode == "sum":
        return group._replace(worth=best / len(tests))
    scores = Scores.BOUNDED if mode == "min" else Scores.FORBIDDEN
    return group._replace(flags=("min",), scores=scores, breaks=True)
