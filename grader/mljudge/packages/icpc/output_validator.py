"""Check outputs with the package's own validators, or with the default one."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from mljudge.errors import JudgeError
from mljudge.packages.icpc import default_validator
from mljudge.packages.icpc.cases import Case
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.programs import Unusable, read_program
from mljudge.results import Execution, Test
from mljudge.runner import CompileError, Program, Source
from mljudge.values.judgement import RIGHT, Judgement

ACCEPTED, REJECTED = 42, 43
MAX_MESSAGE_BYTES = 2000


class Ruling(NamedTuple):
    """`fault` is None for an accepted output. `judge_message` is what judgemessage.txt holds."""

    fault: str | None
    judge_message: str = ""


def custom_validators(package: IcpcPackage) -> dict[str, Source]:
    """The package's output validators by path: none if it uses the default one."""
    tree, config = package.tree, package.config
    if config.custom is False:
        return {}
    paths = []
    if entries := tree.entries("output_validator"):
        enclosed = list(entries.values()) == [True]
        paths = [f"output_validator/{next(iter(entries))}" if enclosed else "output_validator"]
    else:
        paths = [f"output_validators/{name}" for name in tree.entries("output_validators")]
        if any(path.endswith((".h", ".hpp")) for path in paths):  # DOMjudge's flat layout.
            paths = ["output_validators"]
    if config.custom and not paths:
        raise tree.error("output_validators", "empty, but problem.yaml says 'validation: custom'")
    validators = {}
    for path in paths:
        source = read_program(package, path)
        if isinstance(source, Unusable):
            raise tree.error(path, f"this validator cannot be run: {source.reason}")
        validators[path] = source
    return validators


class OutputValidator:
    """Checks outputs on a package's cases. A validator's own failure raises JudgeError.

    `has_failed` tells such a failure, which is the package's fault, from one of the judge.
    """

    def __init__(self, package: IcpcPackage, sandbox: bool) -> None:
        self._tree = package.tree
        self.sources = custom_validators(package)
        self.has_failed = False
        self._limits, self._sandbox = package.config.validator_limits, sandbox
        self._arguments: dict[tuple[str, str], tuple[str, ...]] = {}
        self._flags: dict[tuple[str, ...], default_validator.Flags] = {}
        self._programs: dict[str, Program] = {}
        self.add(package.cases)

    def add(self, cases: Sequence[Case]) -> None:
        """Be ready to check the outputs on these cases too."""
        self._arguments |= {case.test[:2]: case.arguments.output for case in cases}
        origins = {case.arguments.output: case.arguments.origin for case in cases}
        for arguments, origin in () if self.sources else origins.items():
            try:
                self._flags[arguments] = default_validator.parse_flags(arguments)
            except ValueError as error:
                raise self._tree.error(origin, str(error)) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._programs:
            self._programs.popitem()[1].close()

    def check(self, test: Test, output: bytes) -> Judgement:
        """The judgement of an output."""
        fault = self.judge(test, output).fault
        return RIGHT if fault is None else Judgement(0, fault)

    def judge(self, test: Test, output: bytes) -> Ruling:
        """The judgement on an output. Every validator must accept it."""
        arguments = self._arguments[test[:2]]
        if not self.sources:
            fault = default_validator.compare(output, test.answer(), self._flags[arguments])
            return Ruling(fault, fault or "")
        for path in self.sources:
            judgement = self._run(path, test, output, arguments)
            if judgement.fault is not None:
                break
        return judgement

    def _run(self, path: str, test: Test, output: bytes, arguments: Sequence[str]) -> Ruling:
        files = {"test.in": test.input_data, "test.ans": test.answer_data}
        try:
            if path not in self._programs:
                program = Program(self.sources[path], self._limits, jobs=1, sandbox=self._sandbox)
                self._programs[path] = program
            execution, feedback = self._programs[path].run_with_files(
                output, [*files, "feedback/", *arguments], files
            )
        except JudgeError:
            if broken := self._programs.pop(path, None):  # The next check starts it afresh.
                broken.close()
            raise
        except CompileError as error:
            self.has_failed = True
            raise JudgeError(f"{path} does not compile:\n{error}") from None
        judge_message = feedback.get("judgemessage.txt", b"")
        if execution.exceeded or execution.exit_status not in (ACCEPTED, REJECTED):
            words = feedback.get("judgeerror.txt") or execution.stderr or judge_message
            self.has_failed = True
            raise JudgeError(f"{path} failed on {test.name}: {ending(execution, words)}")
        said = b"\n".join(map(bytes.strip, (feedback.get("teammessage.txt", b""), judge_message)))
        fault = _text(said[:MAX_MESSAGE_BYTES]) or "rejected by the output validator"
        accepted = execution.exit_status == ACCEPTED
        return Ruling(None if accepted else fault, _text(judge_message))


def ending(execution: Execution, words: bytes) -> str:
    """How a validator that did not exit with 42 ended, with the last line of its words."""
    status = execution.exit_status
    how = f"exit status {status}" if status >= 0 else f"signal {-status}"
    if execution.exceeded:
        how = f"it broke its {execution.exceeded} limit"
    last = _text(words[-MAX_MESSAGE_BYTES:]).rpartition("\n")[2]
    return f"{how}: {last}" if last else how


def _text(data: bytes) -> str:
    return data.decode(errors="replace").strip()
