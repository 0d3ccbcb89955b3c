from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands import RIGHT, SAMPLE_VARIANCE, judge, judge_json, write
from mljudge.packages.native.package import Package
from mljudge.problem import Case
from mljudge.values import text
from mljudge_tools.authoring.drawing import draw
from mljudge_tools.stress.shrinking import Shrinker

MEDIAN = RIGHT.replace("sum(x) / len(x)", "__import__('statistics').median(x)")


def stress(code, *options):
    return judge_json("stress", write("s.py", code), "--seed", 1, "--seconds", 60, *options)


def test_median_for_mean_shrinks_to_three_simple_values():
    found = stress(MEDIAN)
    assert found["verdict"] == "WA"
    assert sorted(abs(float(word)) for word in found["input"].split()) in ([0, 0, 1], [0, 1, 1])


@pytest.mark.parametrize("length", [37, 83])
@pytest.mark.slow
def test_fault_at_one_length_is_found(length):
    assert len(stress(RIGHT + f"assert len(x) != {length}")["input"].split()) == length


def test_right_program_passes_and_leaves_no_files(tmp_path):
    found = stress(RIGHT, "--seconds", 2)
    assert (found["verdict"], found["input"]) == ("AC", None)
    assert [path.name for path in tmp_path.iterdir()] == ["s.py"]


def test_failure_is_diagnosed_and_saved_as_a_test():
    found = stress(SAMPLE_VARIANCE, "--save", "t")
    assert found["diagnosis"]["id"] == "sample-variance"
    assert judge("run", "s.py", "--tests", "t").returncode == 1
    assert judge("run", write("right.py", RIGHT), "--tests", "t").returncode == 0


@pytest.mark.slow
def test_computed_zero_is_not_blamed_on_printing():
    code = """import numpy as np
words = open(0).read().split()
c, h, w, kh, kw, stride, pad = map(int, words[:7])
x = np.array(words[7:], float).reshape(c, h, w)
x = np.pad(x * (abs(x) > 1e-5), [(0, 0), (pad, pad), (pad, pad)], constant_values=-np.inf)
windows = np.lib.stride_tricks.sliding_window_view(x, (kh, kw), (1, 2))[:, ::stride, ::stride]
print(*(f"{value:.10g}" for value in windows.max((3, 4)).ravel()))
"""
    found = stress(code, "-p", "max-pool")
    assert found["verdict"] == "WA"
    assert found["diagnosis"] is None


@settings(max_examples=15)
@given(seed=st.integers(0, 999))
def test_shrinking_keeps_a_matrix_valid_and_failing(pristine, seed):
    problem = Package(str(pristine)).problem

    def fails(values):
        assert text.parse(problem.inputs, text.write(problem.inputs, values)) == values
        return any(sum(value > 1 for value in row) >= 2 for row in values["x"])

    shrinker = Shrinker(problem, draw(problem, Case("big", n=9, d=12), Random(seed)), fails)
    shrinker.run()
    assert shrinker.best == {"n": 1, "d": 2, "x": [[2.0, 2.0]]}
