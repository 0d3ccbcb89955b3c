"""Checks that the reference is right: a second opinion, and the problem's own laws."""

import os
from collections.abc import Callable
from importlib.util import find_spec

from mljudge.packages.native.answers import contradiction
from mljudge.packages.native.code.modules import parameters
from mljudge.packages.native.package import Package
from mljudge.problem import Values
from mljudge.values.text import write
from mljudge.views.text import counted, excerpt
from mljudge_tools.authoring.data_checks import Parsed
from mljudge_tools.authoring.findings import Check
from mljudge_tools.authoring.generation import fresh_tests

EXAMPLES = 100


def check_second_opinion(package: Package, stored: Parsed, fresh: int) -> Check:
    """The oracle, or else the plain solution, agrees on the stored and on `fresh` new tests."""
    name = "oracle" if os.path.exists(package.reference_path("oracle")) else "plain"
    opinion = package.solution(name)
    if "torch" in opinion.libraries and not find_spec("torch"):
        return Check("second opinion", "oracle.py needs PyTorch, which is not installed", [], True)
    drawn = [(test, package.parse(test.input())) for test in fresh_tests(package, fresh, "opinion")]
    faults = []
    for test, values in stored + drawn:
        if fault := contradiction(package, values, test.answer(), opinion.outputs(values)):
            where = test.answer_data if isinstance(test.answer_data, str) else f"fresh {test.name}"
            faults.append(f"{where}: {fault.replace('the reference', name + '.py')}")
    note = f"{name}.py agrees on {len(stored)} stored and {fresh} fresh tests"
    return Check("second opinion", note, faults)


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
