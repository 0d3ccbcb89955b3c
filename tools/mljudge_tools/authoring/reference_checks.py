"""Checks that the reference is right: a second opinion, and the problem's own laws."""

import os
from collections.abc import Callable
from importlib.util import find_spec

from mljudge.packages.native.answers import contradiction
from mljudge.packages.native.package import Package
from mljudge.problem import Values
from mljudge.results import Test
from mljudge.values.shapes import parameters
from mljudge.values.text import write
from mljudge.views.text import counted, excerpt
from mljudge_tools.authoring.data_checks import Parsed
from mljudge_tools.authoring.findings import Check
from mljudge_tools.authoring.generation import fresh_tests
from mljudge_tools.authoring.gradients import gradient_fault

EXAMPLES = 100


def check_second_opinion(package: Package, stored: Parsed, fresh: int) -> Check:
    """The oracle, or else the plain solution, agrees on the stored and on `fresh` new tests, as do
    finite differences with each gradient."""
    names = [name for name in ("oracle", "plain") if os.path.exists(package.reference_path(name))]
    for library in sorted(package.solution(names[0]).listing.libraries if names else ()):
        if not find_spec(library):
            note = f"{names[0]}.py needs {library}, which is not installed"
            return Check("second opinion", note, [], skipped=True)
    gradients = any(field.gradient for field in package.problem.outputs)
    if gradients and "oracle" not in names:
        gap = f"{package.reference_path('oracle')}: a gradient needs its loss(...) there"
        return Check("second opinion", "", [], gaps=[gap])
    if has_only_loss(package):
        names.remove("oracle")
    if not (names or gradients):
        gap = f"{package.reference_folder}: add plain.py or oracle.py, to check the reference by"
        return Check("second opinion", "", [], gaps=[gap])

    drawn = [(test, package.parse(test.input())) for test in fresh_tests(package, fresh, "opinion")]
    faults, notes, gaps = [], [], []
    for name in names[:1]:
        notes.append(f"{name}.py agrees on {len(stored)} stored and {fresh} fresh tests")
        for test, values in stored + drawn:
            opinion = package.solution(name).outputs(values)
            if fault := contradiction(package, values, test.answer(), opinion):
                faults.append(f"{_place(test)}: {fault.replace('the reference', name + '.py')}")
    if gradients:
        told = prove_gradients(package, stored + drawn, faults)
        notes.append(f"finite differences agree on {min(told.values())} or more tests")
        gaps = [f"finite differences can tell {name} on no test" for name in told if not told[name]]
    return Check("second opinion", "; ".join(notes), faults, gaps=gaps)


def has_only_loss(package: Package) -> bool:
    """Whether oracle.py serves only for finite differences, and gives no answers."""
    gradients = any(field.gradient for field in package.problem.outputs)
    return gradients and "solve" not in package.solution("oracle").namespace


def _place(test: Test) -> str:
    return test.answer_data if isinstance(test.answer_data, str) else f"fresh {test.name}"


def prove_gradients(package: Package, tests: Parsed, faults: list[str]) -> dict[str, int]:
    """On how many tests each gradient could be told. Contradictions go into `faults`."""
    told = {field.name: 0 for field in package.problem.outputs if field.gradient}
    for test, values in tests:
        for output in package.solution().outputs(values):
            if output.field.gradient:
                tells, fault = gradient_fault(package, values, output)
                told[output.field.name] += tells
                faults += [f"{_place(test)}: {fault}"] * bool(fault)
    return told


def check_properties(package: Package, stored: Parsed) -> Check | None:
    """Each law in properties.py, if there is one, holds on the tests and on Hypothesis's inputs."""
    path = package.reference_path("properties")
    if not os.path.exists(path):
        return None
    namespace = package.run(path)
    laws = {
        name: law
        for name, law in namespace.items()
        if hasattr(law, "__code__") and parameters(law)[:1] == ("solve",)
    }

    def broken(values: Values) -> list[str]:
        return [name for name, law in laws.items() if not _holds(package, law, values)]

    found = next((values for _, values in stored if broken(values)), None)
    found = found or _search(package, lambda values: bool(broken(values)))
    faults = []
    if found:
        data = excerpt(write(package.problem.inputs, found))
        faults = [f"{path}: {name} fails on the input {data}" for name in broken(found)]
    note = f"{counted(len(laws), 'law')} on the stored tests and {EXAMPLES} Hypothesis inputs"
    return Check("properties", note, faults)


def _holds(package: Package, law: Callable[..., bool], values: Values) -> bool:
    reference = package.solution()
    try:
        return law(reference.solve, **reference.arguments(law, values))
    except Exception:
        return False


def _search(package: Package, fails: Callable[[Values], bool]) -> Values | None:
    from mljudge_tools.authoring.strategies import find_input

    return find_input(package.problem, fails, EXAMPLES)
