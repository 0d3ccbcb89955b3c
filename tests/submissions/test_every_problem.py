"""Each bundled problem takes its function starters, and treats functions as it does programs."""

import pytest

from mljudge.judging import judge
from mljudge.languages import LANGUAGES
from mljudge.packages import catalog
from mljudge.packages.task import package_task
from mljudge.runner import Source
from mljudge.submissions.live import LiveFunction
from mljudge.submissions.starters import STYLES, function_starter
from submissions.handins import as_function, formula_mistakes, judged

MOST_INPUT_BYTES = 20_000  # A larger input tries the reference's speed, and no more of a starter.
QUICK = ("softmax-cross-entropy", "seq2seq")
SLUGS = [
    pytest.param(slug, marks=[] if slug in QUICK else pytest.mark.slow) for slug in catalog.slugs()
]
# Checks the arguments against their annotations, and answers in the annotated types.
FILLING = """import inspect, typing
import numpy as np
import reference


def through_reference(starter, given):
    hints = typing.get_type_hints(starter)
    for name, value in given.items():
        assert isinstance(value, typing.get_origin(hints[name]) or hints[name]), name
    plain = {name: v.tolist() if hasattr(v, "tolist") else v for name, v in given.items()}
    wanted = inspect.signature(reference.solve).parameters
    result = reference.solve(**{
        name: np.array(plain[name]) if name in ARRAYS else plain[name] for name in wanted
    })
    kinds = typing.get_args(hints["return"]) if typing.get_origin(hints["return"]) is tuple else ()
    if kinds:
        return tuple(map(typed, kinds, result))
    return typed(hints["return"], result)


def typed(kind, value):
    if kind.__name__ == "Tensor":
        return __import__(kind.__module__).tensor(np.array(value))
    return np.array(value) if kind is np.ndarray else np.array(value).tolist()
"""


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("slug", SLUGS)
def test_filled_in_starter_is_accepted(slug, style):
    if style == "torch":
        pytest.importorskip("torch")
    package = catalog.find(slug)
    code = function_starter(package.problem, style).replace(
        'raise NotImplementedError("fill in solve")',
        "return __import__('filling').through_reference(solve, locals())",
    )
    solution = package.solution()
    arrays = [f.name for f in package.problem.inputs if f.axes and not f.text]
    files = {
        "filling.py": f"{FILLING}ARRAYS = {arrays * solution.listing.uses_numpy}",
        "reference.py": as_function(solution.code),
    }
    extra = tuple((name, text.encode()) for name, text in files.items())
    tests = [test for test in package.tests() if len(test.input()) < MOST_INPUT_BYTES]
    report = judge(
        package_task(package, tests), Source("s.py", code.encode(), LANGUAGES["python"], extra)
    )
    failure = report.first_failure
    assert report.verdict == "AC", (failure.message, failure.execution.stderr)
    assert report.kind == "function"


def program_output(wrong, values):
    try:
        return wrong.printed(values).split()
    except Exception:
        return None


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("slug", SLUGS)
def test_mistake_gives_the_same_output_as_a_function(slug):
    """The output is all that verdict and diagnosis see, unless its form is complained of."""
    package = catalog.find(slug)
    tests = sorted(package.tests(), key=lambda test: len(test.input()))[:12:2]
    for wrong in formula_mistakes(package):
        scope = {}
        exec(as_function(wrong.code), scope)
        with LiveFunction(scope["solve"], package, True) as function:
            runs = list(function.run_all(test.input_data for test in tests))
        for test, run in zip(tests, runs):
            output = None if run.exit_status else run.stdout.split()
            assert output == program_output(wrong, package.parse(test.input())), wrong.name


@pytest.mark.parametrize(
    ("slug", "count"), [("adam", 2), pytest.param("max-pool", None, marks=pytest.mark.slow)]
)
def test_mistake_gets_the_same_diagnosis_as_a_function(slug, count):
    """benchmarks/functions.py does this on every problem."""
    named = 0
    for wrong in formula_mistakes(catalog.find(slug))[:count]:
        program, function = (
            judged(c, slug, tests=None) for c in (wrong.code, as_function(wrong.code))
        )
        assert (program.kind, function.kind) == ("program", "function")
        assert (program.verdict, program.diagnosis) == (function.verdict, function.diagnosis)
        named += bool(function.diagnosis)
    assert named >= 2
