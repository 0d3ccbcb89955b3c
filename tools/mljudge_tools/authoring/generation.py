"""Generate tests with their answers. The same seed gives the same bytes."""

from collections.abc import Iterable, Iterator
from random import Random

from mljudge.errors import PackageError, UserError
from mljudge.packages.native.package import Package
from mljudge.problem import SAMPLE, Case, Corners
from mljudge.results import Test
from mljudge.values.fields import BadInput
from mljudge.values.outputs import answer_text
from mljudge.values.text import write
from mljudge_tools.authoring.corner_tests import Solved, planned_corner, random_corner, recipes
from mljudge_tools.authoring.drawing import draw

ATTEMPTS = 300


def draw_test(package: Package, name: str, group: str, case: Case, rng: Random) -> Test:
    """A valid, well-conditioned test of a case. One that draws nothing is taken as written."""
    # It imports NumPy, which those who only write tests to files do not need.
    from mljudge_tools.authoring.stability import Answer, is_stable

    if isinstance(case, Corners):
        return _test(package, name, group, random_corner(package, group, case, rng))
    problem = package.problem
    for _ in range(ATTEMPTS):
        before = rng.getstate()
        try:
            data = write(problem.inputs, draw(problem, case, rng))
            # The answer comes from the written text, as a submission's does.
            values = package.parse(data)
        except (BadInput, UserError) as error:
            fault = str(error).removeprefix("input: ")
            if rng.getstate() == before:
                break
            continue
        except Exception as error:
            fault = f"{type(error).__name__}: {error}"
            break
        truth = package.solution().outputs(values)
        test = Test(name, group, data, answer_text(problem.rule, values, truth))
        if not (package.checker.unique or (own := package.check(test, test.answer())).accepted):
            fault = f"the reference's own answer is refused: {own.message}"
        elif rng.getstate() == before or is_stable(Answer(package, values, truth)):
            return test
        else:
            fault = "the answer changes between runs, or when the input moves by a rounding error"
    raise PackageError(f"{package.declaration_path}: case '{case.name}' gives no test: {fault}")


def _test(package: Package, name: str, group: str, solved: Solved) -> Test:
    problem, (values, truth) = package.problem, solved
    return Test(
        name, group, write(problem.inputs, values), answer_text(problem.rule, values, truth)
    )


def planned_tests(package: Package, seed: str = "") -> Iterator[Test]:
    """The declared set. The empty seed gives the stored tests; samples never depend on the seed."""
    corners = recipes(package)
    seen: dict[tuple[str, str], int] = {}
    for name, group, case in package.problem.plan():
        # Seeding by name, not by position, keeps the other tests as they are when a case is added.
        copy = seen[group.name, case.name] = seen.get((group.name, case.name), 0) + 1
        secret = "" if group.name == SAMPLE else seed
        if isinstance(case, Corners):
            corner = planned_corner(package, group.name, case, next(corners), secret)
            yield _test(package, name, group.name, corner)
        else:
            rng = Random(f"{package.problem.title}/{group.name}/{case.name}/{copy}/{secret}")
            yield draw_test(package, name, group.name, case, rng)


def fresh_tests(package: Package, count: int, seed: str) -> Iterator[Test]:
    """`count` tests that take the declared families in turn, without repeats where possible."""
    rng = Random(f"{package.problem.title}/{seed}")
    families = [(group, case) for _, group, case in package.problem.plan() if group.name != SAMPLE]
    rng.shuffle(families)
    seen: set[int] = set()
    turn = 0
    for number in range(1, count + 1):
        for _ in families:
            group, case = families[turn % len(families)]
            turn += 1
            name = f"{number:0{max(3, len(str(count)))}}-{case.name}"
            test = draw_test(package, name, group.name, case, rng)
            if hash(test.input_data) not in seen:
                break
        seen.add(hash(test.input_data))
        yield test


def test_files(tests: Iterable[Test], by_part: bool = False) -> Iterator[tuple[str, bytes]]:
    """Each test's two files, flat or under sample/ and secret/."""
    for test in tests:
        folder = ("sample/" if test.group == SAMPLE else "secret/") if by_part else ""
        yield f"{folder}{test.name}.in", test.input()
        yield f"{folder}{test.name}.ans", test.answer()
