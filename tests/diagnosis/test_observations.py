"""What is said of wrong outputs when no mistake is named."""

import numpy as np
import pytest

from diagnosis.learners import task
from mljudge.diagnosis.evidence import Evidence
from mljudge.diagnosis.observations import observe
from mljudge.judging.verdicts import result_of
from mljudge.results import Execution


def observed(slug, name, change):
    """The observations on a program that is right, but for a change to one output."""
    problem, results = task(slug), []
    package = problem.package
    for test in (test for test in problem.tests if len(test.input()) < 3000):
        values, words = package.parse(test.input()), []
        for field, shape, flat in package.solution().outputs(values):
            array = np.reshape(flat, shape)
            array = change(array, values) if field.name == name else array
            words += field.spell(np.ravel(array).tolist())
        results.append(
            result_of(problem, test, Execution(0, None, " ".join(words).encode(), b"", 0, 0, 0))
        )
    return list(observe(Evidence(package, results)))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda a, _: a.T, "is transposed"),
        (lambda a, _: -a, "has the opposite sign"),
        (lambda a, _: a[:, ::-1], "is reversed along d"),
        (lambda a, v: np.vstack([v["w"], a[:-1]]), "is one step behind along steps"),
        (lambda a, _: np.sort(a, axis=None), "has the right values in another order"),
        (lambda a, _: 2.5 * a, "is 2.5 times the right one"),
        (lambda a, _: a + 1, "is too large by 1"),
        (lambda a, v: a * v["steps"], "is the right one times steps"),
        (lambda a, v: a / v["d"] ** 0.5, "is the right one divided by √d"),
    ],
)
def test_relation_that_holds_on_every_test_is_told(change, words):
    assert f"On every test, path {words}." in observed("adam", "path", change)


def test_relation_that_fails_on_one_kind_of_test_is_not_told():
    notes = observed("adam", "path", lambda a, v: -a if v["steps"] > 1 else a + 1)
    assert not any("opposite" in note for note in notes)


def test_factor_that_has_no_value_explains_nothing():
    notes = observed("rope", "y", lambda a, _: np.concatenate([a[..., ::2], a[..., 1::2]], -1))
    assert "On every test, y has the right values in another order." in notes


def test_smallest_failure_leads_and_right_outputs_are_named():
    notes = observed("softmax-cross-entropy", "grad", lambda a, _: np.sin(a) + 1)
    assert notes[0].startswith("The smallest failing test is ")
    assert ", z = [[" in notes[0]
    assert "p and loss are right on every test; only grad differs." in notes


def test_first_wrong_step_is_told():
    notes = observed("adam", "path", lambda a, _: np.vstack([a[:1], np.cos(a[1:]) + 5]))
    assert "On every test, path[0] is right; path[1] is the first that is not." in notes


def test_traits_are_told_only_when_many_tests_pass():
    def traits(fails):
        notes = observed("adam", "path", lambda a, v: a + np.cos(a) * fails(v))
        return [note for note in notes if note.startswith("In every failing test")]

    assert "d is at least" in traits(lambda values: values["d"] > 4)[0]
    assert not traits(lambda values: values["d"] > 1)


def test_text_of_open_length_is_observed_by_name():
    notes = observed("bpe-train", "tokens", lambda a, _: a[::-1])
    assert "merges is right on every test; only tokens differs." in notes
    assert "On every test, tokens is reversed." in notes


def test_factor_that_is_not_finite_explains_no_finite_output():
    notes = observed("conv2d-backward", "dx", lambda a, v: np.sin(a) if v["stride"] == 3 else a)
    assert not any("the right one" in note for note in notes)
