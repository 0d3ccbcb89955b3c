"""An ICPC package behind the interface that both formats share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from mljudge.packages.icpc.admission import admit
from mljudge.packages.icpc.jury import Jury
from mljudge.packages.icpc.output_validator import OutputValidator
from mljudge.packages.icpc.package import IcpcPackage, read_package
from mljudge.packages.icpc.programs import grader, output_validators
from mljudge.packages.icpc.referee import IcpcReferee
from mljudge.packages.icpc.scoring import GRADER, Mark
from mljudge.packages.icpc.statement import title
from mljudge.packages.task import Admission, Scoring, Task
from mljudge.results import MIB, Limits, Test, TestResult, Verdict
from mljudge.runner import Source

if TYPE_CHECKING:
    from mljudge.packages.statement import Statement

MAX_FILE_BYTES = 256 * MIB
_JUDGED_WITH = """problem.yaml domjudge-problem.ini data/testdata.yaml data/test_group.yaml
    data/sample data/secret include output_validator output_validators graders"""


class OpenIcpc(NamedTuple):
    """A package with its own programs at the ready. `loading.OpenPackage` is the contract."""

    package: IcpcPackage
    validator: OutputValidator
    sandbox: bool
    declared: None = None

    def task(self, tests: Sequence[Test] | None = None, cpu_seconds: float | None = None) -> Task:
        package, scheme = self.package, self.package.scheme
        own = [case.test for case in package.cases]
        tests = own if tests is None else tests
        limits, full_limits = self._limits(cpu_seconds)
        return Task(
            package.name,
            title(package),
            limits,
            tests,
            {test.group: scheme.points.get(test.group, 100) for test in tests},
            self.validator.check,
            full_limits=full_limits,
            referee=IcpcReferee(package.config, self.validator),
            scoring=None
            if scheme.is_plain
            else Scoring(own, lambda f: scheme.tally(self.marks(f))),
            all_or_nothing=True,
            admit=self._admit,
        )

    def marks(self, result_of: Callable[[Test], TestResult]) -> dict[str, Mark]:
        """The format's own results for a submission, as `Scheme.marks` gives them."""
        tests = {case.test.name: case.test for case in self.package.cases}
        return self.package.scheme.marks(self.validator.jury, lambda name: result_of(tests[name]))

    def _limits(self, cpu_seconds: float | None) -> tuple[Limits, Callable[[], Limits] | None]:
        config = self.package.config
        if seconds := cpu_seconds or config.timing.stated_seconds:
            return config.limits(seconds), None
        from mljudge.packages.icpc.time_limit import derived_limit, remembered_limit

        if seconds := remembered_limit(self.package):
            return config.limits(seconds), None
        # No derived limit is under the resolution, so a run that fits that needs no other.
        least = config.limits(config.timing.resolution_seconds)
        return least, lambda: config.limits(
            derived_limit(self.package, self.validator, self.sandbox)
        )

    def _admit(self, source: Source) -> Admission:
        admission = admit(self.package, source)
        self.validator.jury.start()
        if note := self.missing_comparer():
            admission.notes[Verdict.WA] = note
        return admission

    def missing_comparer(self) -> str:
        """A warning, if the package names a program that only its DOMjudge server has."""
        name = self.package.config.special_compare
        if self.validator.paths or name in ("", "compare"):
            return ""
        return (
            f"The package names DOMjudge's comparer '{name}' and does not include it, "
            "so the default validator was used."
        )

    def outside_tests(self, folder: str) -> list[Test]:
        from mljudge.packages.icpc.outside_cases import outside_cases

        cases = outside_cases(self.package, folder, self.sandbox)
        self.validator.add(cases)
        return [case.test for case in cases]

    def statement(self) -> "Statement":
        from mljudge.packages.icpc.statement import statement_of

        return statement_of(self.package)

    def files(self) -> Iterator[tuple[str, bytes]]:
        tree = self.package.tree
        if self.package.config.minimise:
            raise tree.error("problem.yaml", "objective: min, but a site ranks high scores first")
        for top in filter(tree.has, _JUDGED_WITH.split()):
            for path in [top] if top.endswith((".yaml", ".ini")) else tree.files(top):
                yield f"{self.entry}/{path}", tree.read(path, MAX_FILE_BYTES)

    @property
    def entry(self) -> str:
        return self.package.name


@contextmanager
def open_icpc(path: str, sandbox: bool) -> Iterator[OpenIcpc]:
    """Open a folder or a zip."""
    with read_package(path) as package:
        validators = output_validators(package)
        graders = {GRADER: grader(package)} if package.scheme.has_own_grader else {}
        with Jury(validators | graders, package.config.validator_limits, sandbox) as jury:
            yield OpenIcpc(package, OutputValidator(package, list(validators), jury), sandbox)
