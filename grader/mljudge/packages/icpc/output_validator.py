"""Check outputs with the package's own validators, or with the default one."""

import math
from collections.abc import Iterable, Mapping

from mljudge.packages.icpc import default_validator
from mljudge.packages.icpc.cases import Case
from mljudge.packages.icpc.jury import MAX_MESSAGE_BYTES, Jury, ending
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.task import Ruling
from mljudge.results import Execution, Test
from mljudge.values.rules import RIGHT, Judgement

ACCEPTED, REJECTED = 42, 43
Feedback = Mapping[str, bytes]


class OutputValidator:
    """Checks outputs on a package's cases. `paths` is empty if the default validator is used."""

    def __init__(self, package: IcpcPackage, paths: list[str], jury: Jury) -> None:
        self.paths, self.jury = paths, jury
        self._package = package
        self._cases: dict[tuple[str, str], Case] = {}
        self._flags: dict[tuple[str, ...], default_validator.Flags] = {}
        self.add(package.cases)

    def add(self, cases: Iterable[Case]) -> None:
        """Be ready to check the outputs on these cases too."""
        for case in cases:
            self._cases[case.test[:2]] = case
            words, strict = case.arguments.output, not self._package.config.legacy
            if not self.paths and words not in self._flags:
                try:
                    self._flags[words] = default_validator.parse_flags(words, strict)
                except ValueError as error:
                    raise self._package.tree.error(case.arguments.origin, str(error)) from None

    def case(self, test: Test) -> Case:
        """The case that a test comes from."""
        return self._cases[test[:2]]

    def check(self, test: Test, output: bytes) -> Judgement:
        """The judgement of an output."""
        fault = self.judge(test, output).fault
        return RIGHT if fault is None else Judgement(0, fault)

    def judge(self, test: Test, output: bytes) -> Ruling:
        """The ruling on an output. Every validator must accept it."""
        if not self.paths:
            flags = self._flags[self.case(test).arguments.output]
            fault = default_validator.compare(output, test.answer(), flags)
            return Ruling(fault, fault or "")
        for path in self.paths:
            ruling = self.ruling(path, test, *self.jury.run(path, output, *self.call(test, {})))
            if ruling.fault is not None:
                break
        return ruling

    def call(self, test: Test, earlier: Feedback) -> tuple[list[str], dict[str, bytes | str]]:
        """A validator's arguments and files, given the feedback of its earlier passes."""
        files = {"test.in": test.input_data, "test.ans": test.answer_data}
        arguments = [*files, "feedback/", *self.case(test).arguments.output]
        return arguments, files | {f"feedback/{name}": data for name, data in earlier.items()}

    def ruling(self, path: str, test: Test, run: Execution, feedback: Feedback) -> Ruling:
        """What one run of a validator means."""
        lead = f"{path} failed on {test.name}"
        judge_message = feedback.get("judgemessage.txt", b"")
        if run.exceeded or run.exit_status not in (ACCEPTED, REJECTED):
            words = feedback.get("judgeerror.txt") or run.stderr or judge_message
            raise self.jury.failure(f"{lead}: {ending(run, words)}")
        if run.exit_status == REJECTED:
            said = b"\n".join(
                map(bytes.strip, (feedback.get("teammessage.txt", b""), judge_message))
            )
            fault = _text(said[:MAX_MESSAGE_BYTES]) or "rejected by the output validator"
            return Ruling(fault, _text(judge_message))
        try:
            scores = _scores(feedback) if self._package.config.validator_scores else (1, None)
        except ValueError as error:
            raise self.jury.failure(f"{lead}: {error}") from None
        return Ruling(None, _text(judge_message), *scores)


def _scores(feedback: Feedback) -> tuple[float, float | None]:
    """The share and the points in a validator's feedback."""
    share, points = (_number(feedback, name) for name in ("score_multiplier.txt", "score.txt"))
    if share is not None and points is not None:
        raise ValueError("it wrote both score.txt and score_multiplier.txt")
    if share is not None and not 0 <= share <= 1:
        raise ValueError(f"score_multiplier.txt holds {share:g}, not a number from 0 to 1")
    return 1 if share is None else share, points


def _number(feedback: Feedback, name: str) -> float | None:
    if name not in feedback:
        return None
    try:
        if math.isfinite(value := float(feedback[name])):
            return value
    except ValueError:
        pass
    raise ValueError(f"{name} holds {_text(feedback[name][:40])!r}, not a number")


def _text(data: bytes) -> str:
    return data.decode(errors="replace").strip()
