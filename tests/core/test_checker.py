import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mljudge.packages.native.outside_tests import make_test
from mljudge.problem import Int, Real
from mljudge.values.checking import BadAnswer, Checker
from mljudge.values.rules import Rounded, Tolerance
from mljudge.values.words import number

TIE = "0.065 0.065 0 0 0"
SMALL = "0.001 0.002 0.003"


def accepts(output, answer, rule, field=Real):
    return Checker([field("y")], rule).judge(dict, answer, output).accepted


@pytest.mark.parametrize(
    ("data", "output", "accepted"),
    [
        ("1.0 2.0 3.0", "-1.2247 0.0 1.2247", True),
        ("0.1 0.2 0.3", "-1.2238 -0.0000 1.2238", True),
        (TIE, "1.2187 1.2187 -0.8125 -0.8125 -0.8125", True),
        (TIE, "1.2188 1.2188 -0.8125 -0.8125 -0.8125", True),
        (TIE, "1.2189 1.2188 -0.8125 -0.8125 -0.8125", False),
        (TIE, "1.2186 1.2188 -0.8125 -0.8125 -0.8125", False),
        (TIE, "1.21875 1.2188 -0.8125 -0.8125 -0.8125", False),
        ("1.0 2.0 3.0", "-1.224736 0.000000 1.224736", False),
        ("1.0 2.0 3.0", "nan nan nan", False),
        (SMALL, "-0.3062 0 0.3062", True),
        (SMALL, "-1.2247 0 1.2247", False),
        (SMALL, "-1.2099 0 1.2099", False),
        (SMALL, "-0.7746 0 0.7746", False),
        (SMALL, "-0.3015 0 0.3015", False),
        ("1000000 999999.999 999999.998", "0.3062 0.0000 -0.3062", True),
        ("1.0 2.0 3.0", "\n-12247e-4\r\n\t+.0 1.22470005 \n\n", True),
        ("1.0 2.0 3.0", "-1.2248 0 1.2247", False),
        ("1.0 2.0 3.0", "-1.2247 0", False),
        ("1.0 2.0 3.0", "-1.2247 0 1.2247 0", False),
        ("1.0 2.0 3.0", "\ufeff-1.2247 0 1.2247", False),
    ],
)
def test_layernorm_acceptance(layernorm, data, output, accepted):
    test = make_test(layernorm, "case", data.encode(), "case")
    assert layernorm.check(test, output.encode()).accepted == accepted


@pytest.mark.parametrize("name", ["float32", "one-pass-variance"])
def test_precision_mistakes_fail_at_the_bound(layernorm, name):
    test = make_test(layernorm, "case", b"1000000 999999.999 999999.998", "case")
    mistake = next(mistake for mistake in layernorm.mistakes if mistake.id == name)
    numbers = layernorm.wrong_solution(mistake).truth(layernorm.parse(test.input()))
    assert not layernorm.check(test, " ".join(f"{v:.4f}" for v in numbers).encode()).accepted


@given(st.integers(-99999, 99999), st.floats(-0.5, 0.5), st.integers(-2, 2))
def test_rounded_answer_file_carries_the_whole_rule(units, fraction, step):
    true = (units + fraction) / 1e4
    distance = abs(step - fraction)
    answer = Rounded(4).write(true).encode()
    assert accepts(answer + b" ", answer, Rounded(4))
    assert Rounded(4).accepts(float(answer), float(answer))
    if abs(distance - 0.52) > 1e-6:
        printed = f"{(units + step) / 1e4:.4f}".encode()
        assert accepts(printed, answer, Rounded(4)) == (distance < 0.52)


@given(st.floats(-1e30, 1e30))
def test_tolerance_accepts_inside_its_margin_only(true):
    rule = Tolerance()
    answer = rule.write(true).encode()
    assert accepts(repr(true + 0.9 * rule.margin(true)).encode(), answer, rule)
    assert not accepts(repr(true - 1.1 * rule.margin(true)).encode(), answer, rule)


def test_integers_are_exact_whatever_the_tolerance():
    assert accepts(b"5000000.0", b"5000000", Tolerance(), Int)
    assert not accepts(b"5000001", b"5000000", Tolerance(), Int)


@pytest.mark.parametrize(
    "token", ["nan", "inf", "1e999", "1_0", "١", "0x1", ".", "1e", "--1", "1,5"]
)
def test_only_ascii_decimals_are_numbers(token):
    assert math.isnan(number(token.encode()))


@pytest.mark.parametrize("answer", [b"", b"nan", b"1.0.0"])
def test_broken_answer_is_not_the_outputs_fault(answer):
    with pytest.raises(BadAnswer):
        accepts(b"1.0", answer, Tolerance())


def test_message_says_where_what_and_how_many(layernorm):
    test = make_test(layernorm, "case", b"1 2 3", "case")
    fault = layernorm.check(test, b"-1.2247 \x1b[31m 7").message
    assert fault == r"y[1]: got \x1b[31m, expected 0.0000 (2 of 3 values differ)"
