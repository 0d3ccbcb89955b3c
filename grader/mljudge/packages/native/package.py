"""A problem package on disk: its declaration, solutions, mistakes and stored tests."""

import math
import os
import re
from collections.abc import Callable
from functools import cached_property
from importlib.machinery import SourceFileLoader
from typing import Any

from mljudge.errors import PackageError, UserError
from mljudge.files import read_text
from mljudge.packages.native.declaration_faults import mistake_faults, problem_faults
from mljudge.packages.native.solution import Solution, answer_text, aside, uses_numpy
from mljudge.problem import SAMPLE, Mistake, Problem, Values
from mljudge.results import Test
from mljudge.values.fields import OPEN, BadInput, parse
from mljudge.values.judgement import RIGHT, Judgement
from mljudge.values.rules import BadAnswer, compare, number, quote

_HERE = os.path.abspath(os.path.join(__file__, os.pardir, os.pardir, os.pardir))
INSTALLED_DATA = os.path.join(_HERE, "_data")
# A wheel carries the problems inside the package; a checkout has them at its top.
ROOT = INSTALLED_DATA if os.path.isdir(INSTALLED_DATA) else os.path.dirname(os.path.dirname(_HERE))

NOT_SOLUTIONS = ("mistakes", "oracle", "properties")
# On inputs this small the plain solution is done before NumPy would have been imported.
SMALL_INPUT_BYTES = 4096


class _ReadOnlyLoader(SourceFileLoader):
    """Uses the bytecode that pip made, and writes none."""

    def set_data(self, *arguments: object, **options: object) -> None:
        pass


def run_module(path: str, shared: Callable[[str], str | None] | None = None) -> dict[str, Any]:
    """The globals of one of a package's Python files. `shared` finds code that it may import."""
    namespace: dict[str, Any] = {"__name__": "package", "__file__": path, "print": aside}
    try:
        if shared:
            from mljudge.packages.native.bundling import bundle

            exec(bundle(read_text(path, PackageError), shared), namespace)
        else:
            exec(_ReadOnlyLoader("package", path).get_code("package") or "", namespace)
    except PackageError:
        raise
    except (Exception, SystemExit) as error:
        import traceback

        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        where = f"{path}, line {frames[-1].lineno}" if frames else path
        raise PackageError(f"{where}: {type(error).__name__}: {error}") from error
    return namespace


class Package:
    """The package whose problem.py is in `folder`.

    In a collection, `problem/<slug>` has `reference/<slug>` and `testcases/<slug>` beside it.
    Anywhere else, `reference` and `testcases` are inside the folder.
    """

    def __init__(self, folder: str) -> None:
        self.folder = os.path.abspath(folder)
        parent, self.slug = os.path.split(self.folder)
        top = os.path.dirname(parent)
        self.reference_folder = os.path.join(self.folder, "reference")
        self.tests_folder = os.path.join(self.folder, "testcases")
        if os.path.basename(parent) == "problem" and not os.path.isdir(self.reference_folder):
            self.reference_folder = os.path.join(top, "reference", self.slug)
            self.tests_folder = os.path.join(top, "testcases", self.slug)
        self.declaration_path = os.path.join(self.folder, "problem.py")
        self._solutions: dict[str, Solution] = {}

        self.problem: Problem = run_module(self.declaration_path).get("PROBLEM", ...)
        if fault := next(problem_faults(self.problem), None):
            raise PackageError(f"{self.declaration_path}: {fault}")

    def reference_path(self, name: str) -> str:
        """The path of one of the Python files beside the reference."""
        return os.path.join(self.reference_folder, name + ".py")

    def solution_names(self) -> list[str]:
        """The right solutions, the reference first. Names starting with _ are shared code."""
        files = os.listdir(self.reference_folder) if os.path.isdir(self.reference_folder) else []
        names = {file[:-3] for file in files if re.fullmatch(r"[a-zA-Z].*\.py", file)}
        return ["solution", *sorted(names - {"solution", *NOT_SOLUTIONS})]

    def solution(self, name: str = "solution") -> Solution:
        """A right solution or the oracle, with the shared code that it imports copied in."""
        if name not in self._solutions:
            from mljudge.languages.python_io import main_code
            from mljudge.packages.native.bundling import bundle

            path = self.reference_path(name)
            try:
                code = bundle(read_text(path, PackageError), self.shared_code)
            except (SyntaxError, ValueError) as error:
                raise PackageError(f"{path}: {error}") from error
            main = main_code(self.problem, self._inputs_of(path, code), uses_numpy(code))
            self._solutions[name] = Solution(self.problem, name, path, f"{code}\n\n{main}")
        return self._solutions[name]

    def _inputs_of(self, path: str, code: str) -> list[str]:
        import ast

        for node in ast.parse(code).body:
            if isinstance(node, ast.FunctionDef) and node.name == "solve":
                names = [argument.arg for argument in node.args.args]
                for name in set(names) - {field.name for field in self.problem.inputs}:
                    raise PackageError(f"{path}: solve takes '{name}', which is not an input")
                return names
        raise PackageError(f"{path}: it must define a function named solve")

    def shared_code(self, module: str) -> str | None:
        """The source of a module that solutions may import definitions from, or None."""
        collection = os.path.join(os.path.dirname(self.reference_folder), "_shared")
        for folder in self.reference_folder, collection, os.path.join(ROOT, "reference", "_shared"):
            if os.path.isfile(path := os.path.join(folder, module + ".py")):
                return read_text(path, PackageError)
        return None

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The known mistakes."""
        path = self.reference_path("mistakes")
        mistakes: list[Mistake] = run_module(path, self.shared_code).get("MISTAKES", ...)
        if fault := next(mistake_faults(mistakes), None):
            raise PackageError(f"{path}: {fault}")
        return mistakes

    def wrong_solution(self, mistake: Mistake) -> Solution:
        """The program that makes a known mistake."""
        return self.solution(mistake.of).edited(mistake)

    def tests(self) -> list[Test]:
        """The stored tests, in test order."""
        tests = []
        present = {}
        for part in SAMPLE, "secret":
            folder = os.path.join(self.tests_folder, part)
            present[part] = set(os.listdir(folder)) if os.path.isdir(folder) else set()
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

    def truth(self, values: Values, input_bytes: int) -> list[Any]:
        """The true outputs for an input of that size, from the quickest right solution."""
        small = input_bytes <= SMALL_INPUT_BYTES and self._has_plain
        return self.solution("plain" if small else "solution").truth(values)

    @cached_property
    def _has_plain(self) -> bool:
        return os.path.isfile(self.reference_path("plain"))

    def answer(self, values: Values) -> bytes:
        """The reference's answer file for an input."""
        return answer_text(self.problem, values, self.solution().truth(values))

    def contradiction(self, answer: bytes, truth: list[Any]) -> str | None:
        """Why someone's answer cannot be right, or None. It may be rounded or more exact."""
        tokens = answer.split()
        if len(tokens) != len(truth):
            return f"it has {len(tokens)} values, but the reference gives {len(truth)}"
        rule = self.problem.rule
        for at, (token, true) in enumerate(zip(tokens, truth)):
            value = number(token)
            if math.isnan(value):
                hint = "; use a decimal point, and spaces between values" * (b"," in token)
                return f"value {at + 1} is '{quote(token)}', which is not a finite number{hint}"
            exact = isinstance(true, int)
            if not abs(value - true) <= (0 if exact else 1.01 * rule.margin(true)):
                wanted = true if exact else rule.show(float(rule.write(true)))
                return f"value {at + 1} is {quote(token)}, but the reference gives {wanted}"
        return None

    def audit(self, test: Test) -> None:
        """Raise PackageError if a stored test is broken, so that no contestant is blamed for it."""
        if isinstance(test.input_data, str):
            data = test.input()
            try:
                values = self.parse(data, test.input_data)
            except UserError as error:
                raise PackageError(str(error)) from None
            if fault := self.contradiction(test.answer(), self.truth(values, len(data))):
                raise PackageError(f"{test.answer_data!s}: {fault}")

    def check(self, test: Test, output: bytes) -> Judgement:
        """The judgement of an output, which names a wrong value by its field."""
        try:
            mismatch = compare(output, test.answer(), self.problem.rule)
        except BadAnswer as error:
            where = test.answer_data if isinstance(test.answer_data, str) else test.name
            raise PackageError(f"{where}: {error}") from None
        if mismatch is None or mismatch.position is None:
            return Judgement(0, mismatch.detail) if mismatch else RIGHT
        where = test.input_data if isinstance(test.input_data, str) else test.name
        label = self.label(mismatch.position, self.parse(test.input(), where))
        return Judgement(0, f"{label}: {mismatch.detail}")

    def label(self, position: int, values: Values) -> str:
        """The name of the output number at a position, such as y[3, 1]."""
        for field in self.problem.outputs:
            count = position + 1 if field.axes == [OPEN] else math.prod(field.shape(values))
            if position < count:
                return field.label(position, values)
            position -= count
        return "the output"
