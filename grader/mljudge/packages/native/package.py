"""A problem package on disk: its declaration, solutions, mistakes and stored tests."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mljudge.errors import PackageError, UserError
from mljudge.packages.native.code.modules import Modules
from mljudge.packages.native.layout import INSTALLED_DATA, Layout
from mljudge.problem import SAMPLE, Mistake, Problem, Values
from mljudge.results import Test
from mljudge.values.checking import BadAnswer, Checker
from mljudge.values.fields import BadInput
from mljudge.values.outputs import with_lengths
from mljudge.values.rules import Judgement
from mljudge.values.text import parse

if TYPE_CHECKING:
    from mljudge.packages.native.solution import Solution


class Package(Layout):
    """Each part is read when it is first asked for. A broken one raises PackageError."""

    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._solutions: dict[str, Solution] = {}
        declared: Problem = self._declared(self.declaration_path, "PROBLEM")
        self.problem = declared._replace(outputs=with_lengths(declared.outputs))

    def run(self, path: str) -> dict[str, Any]:
        """The globals of one of the package's Python files."""
        return Modules(self.resolve).run(path)

    def solution(self, name: str = "solution") -> "Solution":
        """A right solution, or the oracle."""
        if name not in self._solutions:
            from mljudge.packages.native.solution import Solution

            path = self.reference_path(name)
            self._solutions[name] = Solution(self.problem, name, path, self.resolve)
        return self._solutions[name]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The mistakes that the problem lists itself."""
        return self._mistakes_in(self.reference_folder)

    @cached_property
    def inherited_mistakes(self) -> list[Mistake]:
        """Other problems' mistakes in the code that the reference imports from them."""
        reference = self.solution()
        found: dict[str, Mistake] = {}
        for mistake in self._mistakes_of_parts():
            try:
                reference.edited(mistake)
            except PackageError:
                continue
            part = os.path.basename(os.path.dirname(mistake.part))
            name = f"{part}-{mistake.id}" if mistake.id in found else mistake.id
            found[name] = mistake._replace(id=name)
        own = {mistake.id for mistake in self.mistakes}
        return [mistake for mistake in found.values() if mistake.id not in own]

    @property
    def known_mistakes(self) -> list[Mistake]:
        """Its own mistakes, then the inherited ones."""
        return self.mistakes + self.inherited_mistakes

    def _mistakes_of_parts(self) -> Iterator[Mistake]:
        reference = self.solution()
        for path in dict.fromkeys(piece.path for piece in reference.listing.pieces if piece.needed):
            folder, file = os.path.split(path)
            if file == "solution.py" and path != reference.path:
                for mistake in self._mistakes_in(folder):
                    if mistake.of == "solution" and mistake.kind != "form" and not mistake.verdict:
                        yield mistake._replace(part=path, only_group=None, on_plain=None)

    def _mistakes_in(self, folder: str) -> list[Mistake]:
        path = os.path.join(folder, "mistakes.py")
        return self._declared(path, "MISTAKES") if os.path.isfile(path) else []

    def _declared(self, path: str, name: str) -> Any:
        declared = self.run(path).get(name)
        if not path.startswith(INSTALLED_DATA + os.sep):  # Those were checked before the release.
            from mljudge.packages.native.declaration_faults import FAULTS

            for fault in FAULTS[name](declared):
                raise PackageError(f"{path}: {fault}")
        return declared

    def wrong_solution(self, mistake: Mistake) -> "Solution":
        """The solution that makes a known mistake."""
        return self.solution(mistake.of).edited(mistake)

    def tests(self) -> list[Test]:
        """The stored tests, in test order."""
        tests = []
        present = {}
        for part in SAMPLE, "secret":
            folder = os.path.join(self.tests_folder, part)
            entries = os.scandir(folder) if os.path.isdir(folder) else ()
            present[part] = {entry.name for entry in entries if entry.is_file()}
        for name, group, _ in self.problem.plan():
            part = SAMPLE if group.name == SAMPLE else "secret"
            stem = f"{self.tests_folder}{os.sep}{part}{os.sep}{name}"
            for suffix in ".in", ".ans":
                if name + suffix not in present[part]:
                    raise PackageError(f"{stem}{suffix}: missing; `judge gen` rebuilds the tests")
            tests.append(Test(name, group.name, stem + ".in", stem + ".ans"))
        return tests

    def parse(self, data: bytes, where: str = "input") -> Values:
        """An input's values. Raises UserError, naming `where`, if it is not valid."""
        try:
            return parse(self.problem.inputs, data)
        except BadInput as error:
            raise UserError(f"{where}: {error}") from None
        except Exception as error:
            raise PackageError(f"{self.declaration_path}: an expression failed: {error}") from error

    @cached_property
    def checker(self) -> Checker:
        """What compares this problem's outputs."""
        return Checker(self.problem.outputs, self.problem.rule, self.problem.check)

    def check(self, test: Test, output: bytes) -> Judgement:
        """The judgement of an output, which names a wrong value by its field."""

        def place(data: bytes | str) -> str:
            return data if isinstance(data, str) else test.name

        try:
            return self.checker.judge(
                lambda: self.parse(test.input(), place(test.input_data)), test.answer(), output
            )
        except BadAnswer as error:
            where = f"{self.declaration_path}, on " * bool(self.problem.check)
            raise PackageError(f"{where}{place(test.answer_data)}: {error}") from None
