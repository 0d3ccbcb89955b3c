"""Corner tests: what they catch, what they avoid, and how they are kept."""

from itertools import islice
from random import Random

import pytest

from commands import edit, judge, judge_json, write
from mljudge.errors import PackageError
from mljudge.packages import catalog
from mljudge.packages.native.package import Package
from mljudge.problem import Corners
from mljudge.values.shapes import flatten
from mljudge_tools.authoring import corner_search
from mljudge_tools.authoring.corner_tests import fairness
from mljudge_tools.authoring.corners import corners
from mljudge_tools.authoring.generation import planned_tests
from mljudge_tools.authoring.mutation import check_guards, check_mutants
from mljudge_tools.authoring.recipes import random_recipes
from mljudge_tools.authoring.stability import Answer, is_stable
from mljudge_tools.authoring.stored import rebuild
from mljudge_tools.stress.inputs import inputs

ATTENTION = """
def solve(x, wq, wk, wv, n, dk):
    scores = (x @ wq) @ (x @ wk).T / dk**0.5 + np.triu(np.full((n, n), GUARD), 1)
    weights = np.exp(scores - scores.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True) @ (x @ wv)
"""
PENALTIES = """
def solve(lr, strength, w, g):
    moved = w - lr * g
    shrunk = GUARD * np.maximum(abs(moved) - lr * strength, 0)
    return strength * abs(w).sum(), strength * w @ w, shrunk, moved - 2 * lr * strength * w
"""
STOPPING = """
def solve(n, patience, delta, errors):
    best = epoch = 0
    while epoch < n - 1 and epoch - best < patience:
        epoch += 1
        bar = errors[best] - delta
        best = epoch if errors[epoch] < GUARD else best
    return epoch, best
"""
SWEEPS = """
def solve(sweeps, discount, p, rewards, v0):
    v = v0
    for _ in range(sweeps):
        v, old = (rewards + discount * (p @ v)).max(1), v
        if abs(v - old).max() < GUARD:
            break
    q = rewards + discount * (p @ v)
    return v, (q.max(1, keepdims=True) - q <= 1e-9).argmax(1)
"""
NETWORK = """
def solve(k, p, pad, x, kernels, conv_bias, weights, bias):
    view = np.lib.stride_tricks.sliding_window_view
    patches = view(np.pad(x, [(0, 0), (pad, pad), (pad, pad)]), (k, k), (1, 2))
    maps = np.einsum("cijuv,fcuv->fij", patches, kernels) + conv_bias[:, None, None]
    pooled = view(maps.clip(0, GUARD), (p, p), (1, 2))[:, ::p, ::p].max((3, 4))
    return weights @ pooled.ravel() + bias
"""
CENTRING = "x - np.mean(x, axis=1, keepdims=True)"
# Only bounds of mixed signs take a value this far from its row's mean.
CAPPED = """
n, d, *x = map(float, open(0).read().split())
for row in zip(*[iter(x)] * int(d)):
    print(*(min(value - sum(row) / d, 1000) for value in row))
"""
GUARDABLE = """import numpy as np

def solve(x):
    scores = np.where(x > 0, x, -np.inf)
    scores[:, 0] = x[:, 0]
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    y = weights / weights.sum(axis=1, keepdims=True)
    for _ in range(30):
        y = y + x / 2
    return y
"""


def parsed(package, tests=None):
    return [(test, package.parse(test.input())) for test in tests or package.tests()]


@pytest.mark.parametrize("seed", ["", "private"])
@pytest.mark.parametrize(
    ("slug", "code", "right", "wrong"),
    [
        pytest.param("masked-self-attention", ATTENTION, "-np.inf", "-1e4", id="mask of 1e4"),
        pytest.param("masked-self-attention", ATTENTION, "-np.inf", "-1e9", id="mask of 1e9"),
        pytest.param("l1-l2", PENALTIES, "np.sign(moved)", "moved / abs(moved)", id="sign"),
        pytest.param("early-stopping", STOPPING, "bar", "max(bar, 1)", id="clamped bar"),
        pytest.param("value-iteration", SWEEPS, "0", "1e-6", id="early exit"),
        pytest.param("cnn", NETWORK, "None", "1000", id="capped relu"),
    ],
)
def test_guard_for_safety_is_rejected(slug, code, right, wrong, seed):
    package = catalog.find(slug)
    tests = parsed(package, seed and planned_tests(package, seed))

    def passes(guard):
        reference, text = package.solution(), "import numpy as np" + code.replace("GUARD", guard)
        solution = reference.rewritten("guarded", {reference.path: text})
        return all(package.check(test, solution.printed(values)).accepted for test, values in tests)

    assert passes(right)
    assert not passes(wrong)


@pytest.mark.parametrize("slug", ["value-iteration", "gradient-descent", "max-pool"])
def test_corners_keep_laws_and_requirements(slug):
    package = catalog.find(slug)
    problem = package.problem
    for _, values in islice(corners(problem, Corners(), random_recipes(problem, Random(0))), 40):
        for field in problem.inputs:
            field.check(flatten(values[field.name]), values)


def test_range_narrows_a_field_and_a_number_fixes_one(pristine):
    problem = Package(str(pristine)).problem
    drawn = corners(problem, Corners(n=3, x=(-2, 7)), random_recipes(problem, Random(0)))
    found = [values for _, values in islice(drawn, 60)]
    entries = {entry for values in found for entry in flatten(values["x"])}
    assert {values["n"] for values in found} == {3}
    assert (min(entries), max(entries), 0 in entries) == (-2, 7, True)


def test_secret_changes_digits_but_not_zeros_ties_or_bounds(pristine):
    problem = Package(str(pristine)).problem

    def entries(style, secret):
        ((_, values),) = corners(problem, Corners(), [f"n=two.0 d=high.0 x={style}.5"], secret)
        return flatten(values["x"])

    for style in "zero", "bounds", "whole":
        assert entries(style, "a") == entries(style, "")
    assert len(set(entries("constant", "a"))) == 1
    assert entries("tiny", "a") != entries("tiny", "")
    assert entries("tiny", "a") == pytest.approx(entries("tiny", ""), rel=0.13, abs=0)


def test_recipes_are_searched_again_only_after_a_change(small, monkeypatch):
    before = (small / "corners.txt").read_text()
    with monkeypatch.context() as patch:
        patch.delattr(corner_search, "Search")
        rebuild(Package(str(small)))
        assert list(planned_tests(Package(str(small)), "private"))
    edit(small / "problem.py", "-1000, 1000", "-50, 50")
    rebuild(Package(str(small)))
    assert (small / "corners.txt").read_text().split("\n")[0] != before.split("\n")[0]


def test_lost_or_resaved_recipes_give_the_same_tests(small):
    (small / "corners.txt").unlink()
    assert judge("gen", small).returncode == 0
    stored = [test.input() for test in Package(str(small)).tests()]
    recipes = small / "corners.txt"
    write(recipes, b"\xef\xbb\xbf" + recipes.read_bytes().replace(b"\n", b" \r\n\r\n"))
    assert [test.input() for test in planned_tests(Package(str(small)))] == stored
    recipes.unlink()
    assert [test.input() for test in planned_tests(Package(str(small)))] == stored


def test_edited_recipes_are_not_replaced_unasked(small):
    edit(small / "corners.txt", "x=zero.0", "x=high.0")
    edit(small / "problem.py", '"the matrix"', '"a matrix"')
    assert "corners.txt: edited by hand" in judge("gen", small).stderr
    assert "x=high.0" in (small / "corners.txt").read_text()


@pytest.mark.slow
def test_stress_tries_one_entry_against_all_the_others(small):
    code = "def solve(x):\n    return (x - x.mean(axis=1, keepdims=True)).clip(None, 1850)"
    options = "--no-locate", "--seed", 1, "--seconds", 30
    assert judge_json("stress", write("capped.py", code), "-p", small, *options)["cases"] < 50


def test_tie_between_large_rounded_scores_is_unfair():
    package = catalog.find("masked-self-attention")
    sizes = {"n": 2, "d": 2, "dk": 1, "dv": 1, "wq": [[9.9], [9.9]], "wv": [[1.0], [0.0]]}
    for large, fair in (9999.9, False), (0.9, True):
        # Both tokens have the same key, but only as long as both sums are rounded alike.
        values = {**sizes, "x": [[large, 0.1], [0.1, large]], "wk": [[9.9], [9.9]]}
        assert is_stable(Answer(package, values, package.solution().outputs(values))) or not fair
        assert bool(fairness(package).admits(values)) == fair


def test_tie_counts_only_if_it_is_exact(small):
    (small / "reference/plain.py").unlink()
    edit(small / "reference/solution.py", CENTRING, "1.0 * (x >= x.mean(axis=1, keepdims=True))")
    package = Package(str(small))
    for entry, fair in (0.5, True), (0.1, False):
        values = {"n": 1, "d": 8, "x": [[entry] * 8]}
        assert is_stable(Answer(package, values, package.solution().outputs(values)))
        assert bool(fairness(package).admits(values)) == fair


def test_guard_that_the_tests_miss_is_missing_evidence(small):
    package = Package(str(small))
    assert not check_guards(package, parsed(package)).gaps
    ordinary = [test for test in package.tests() if test.group == "basic"]
    check = check_guards(package, parsed(package, ordinary))
    assert "survives: solve: x clipped above at 500" in check.gaps
    assert not check.faults


def test_solution_that_is_wrong_in_a_corner_is_reported(small):
    edit(small / "reference/plain.py", "sum(row) / len(row)", "min(sum(row) / len(row), 900)")
    package = Package(str(small))
    assert "plain.py and the reference disagree" in check_guards(package, parsed(package)).gaps[-1]


def test_mutant_that_never_ends_is_caught(small):
    # The reference gives up by itself, so that the test ends even if nothing counts the turns.
    loop = """
    left, turns = 3, iter(range(9999))
    while left > 0 and next(turns, None) is not None:
        left -= 1
    return """
    edit(small / "reference/solution.py", "\n    return ", loop)
    package = Package(str(small))
    survivors = check_mutants(package, parsed(package)[:2]).gaps
    assert "survives: solve: left -= 2" in survivors
    assert "survives: solve: left += 1" not in survivors


def test_corners_that_cannot_be_drawn_are_explained(small):
    edit(small / "problem.py", "Corners(8)", "Corners(8, n=0)")
    with pytest.raises(PackageError, match=r"problem\.py: Corners finds no input"):
        rebuild(Package(str(small)))


def test_new_problem_rejects_a_guard(pristine):
    report = judge_json("run", write("s.py", CAPPED), "-p", pristine)
    assert report["verdict"] == "WA"


@pytest.fixture
def cornerless(small):
    path = small / "problem.py"
    path.write_text(path.read_text().replace("Corners(8),", ""))
    (small / "corners.txt").unlink(missing_ok=True)
    return small


def test_stress_draws_corners_where_none_are_declared(cornerless):
    drawn = islice(inputs(Package(str(cornerless)), Random(0)), 60)
    drawn = [flatten(values["x"]) for values in drawn]
    assert any(len(entries) > 9 and {-1000, 1000} >= set(entries) for entries in drawn)
    assert any(0 < max(map(abs, entries)) < 1e-5 for entries in drawn)


@pytest.mark.slow
def test_stress_finds_a_fault_among_many_bounds_of_mixed_signs(cornerless):
    judge("gen", cornerless)
    code = CAPPED.replace("1000", "2000") + "assert len(x) < 30 or set(x) != {-1000, 1000}"
    assert judge("run", write("s.py", code), "-p", cornerless).returncode == 0
    found = judge_json("stress", "s.py", "-p", cornerless, "--seed", 1, "--seconds", 30)
    assert found["verdict"] == "RE"


@pytest.mark.slow
def test_validate_tries_guards_with_the_mutants(cornerless):
    judge("gen", cornerless)
    assert "survives: solve: x " in judge("validate", cornerless, "--mutants").stdout


@pytest.mark.slow
def test_each_kind_of_guard_is_tried(small):
    (small / "reference/plain.py").unlink()
    write(small / "reference/solution.py", GUARDABLE)
    rebuild(package := Package(str(small)))
    survivors = "\n".join(check_guards(package, parsed(package)[:1]).gaps)
    kinds = "clipped", "an ε", "for infinity", "taken for 0", "ending the loop", "over all rows"
    assert [kind for kind in kinds if kind not in survivors] == []
