import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mljudge.packages.icpc.default_validator import compare, parse_flags


def fault(output, answer, flags=""):
    return compare(output, answer, parse_flags(flags.split()))


@pytest.mark.parametrize(
    ("output", "answer", "flags", "accepted"),
    [
        (b"YES \r\n\n", b"yes\n", "", True),
        (b"YES", b"yes", "case_sensitive", False),
        ("É".encode(), "é".encode(), "", False),
        (b"1.0", b"1", "", False),
        (b"1 2", b"12", "", False),
        (b"", b"\n", "", True),
        (b"a  b\n", b"a b\n", "space_change_sensitive", False),
        (b"a b", b"a b\n", "space_change_sensitive", False),
        (b" a", b"a ", "space_change_sensitive", False),
        (b"A 1.00\n", b"a 1\n", "space_change_sensitive float_tolerance 0", True),
        (b"3.14000000e-2", b"0.0314", "float_tolerance 1e-9", True),
        (b"1.5", b"1", "float_absolute_tolerance 0.5", True),
        (b"1.5000001", b"1", "float_absolute_tolerance 0.5", False),
        (b"1001", b"1000", "float_absolute_tolerance 0.01", False),
        (b"1001", b"1000", "float_relative_tolerance 0.01", True),
        (b"0.001", b"0", "float_relative_tolerance 0.01", False),
        (b"2", b"1", "float_relative_tolerance 0.5", False),
        (b"1", b"2", "float_relative_tolerance 0.5", True),
        (b"0.001 1001", b"0 1000", "float_tolerance 0.01", True),
        (b"nan", b"1", "float_tolerance 1", False),
        (b"1", b"inf", "float_tolerance 1", False),
        (b"inf", b"1e308", "float_tolerance 2", False),
        (b"NaN", b"nan", "float_tolerance 1", True),
        (b"1_0", b"10", "float_tolerance 1", False),
        (b"0x1p3", b"8", "float_tolerance 0", True),
        (b"8e", b"8", "float_tolerance 0", True),
        (b"1.0", b"1", "float_tolerance -1", False),
    ],
)
def test_verdict(output, answer, flags, accepted):
    assert (fault(output, answer, flags) is None) == accepted


def test_messages_say_where_and_what():
    assert fault(b"a\nb C\n", b"a b d") == "line 2, token 3: got C, expected d"
    assert fault(b"", b"a") == "no output, expected a"
    assert fault(b"a", b"a b") == "the output ends after token 1, expected b"
    assert fault(b"a \x1b", b"a") == "line 1, token 2: got \\x1b, expected no more output"
    assert "off by 0.5, where 0.1 is allowed" in fault(b"1.5", b"1", "float_tolerance 0.1")
    assert fault(b"a\nb \n", b"a\nb\n", "space_change_sensitive").startswith("line 2: ")


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 59_999), st.sampled_from(["", "float_tolerance 0.1"]))
def test_one_wrong_token_is_found_anywhere_in_a_long_output(position, flags):
    tokens = [b"%d.5" % (number % 1000) for number in range(60_000)]
    answer = b" ".join(tokens)
    assert fault(b"\r\n".join(tokens), answer, flags) is None
    tokens[position] = b"-7"
    where = f"line {position + 1}, token {position + 1}: got -7,"
    assert fault(b"\r\n".join(tokens), answer, flags).startswith(where)


@pytest.mark.parametrize(
    ("output", "answer"),
    [(b"0x64", b"100"), (b"100e", b"100"), (b"100\0x", b"100"), (b"100", b"0x64"), (b"a\0", b"a")],
)
def test_new_format_has_only_decimal_numbers_and_whole_tokens(output, answer):
    flags = ["float_tolerance", "1e-6"]
    assert compare(output, answer, parse_flags(flags)) is None
    assert compare(output, answer, parse_flags(flags, strict=True)) is not None


def test_new_format_sets_a_tolerance_once():
    with pytest.raises(ValueError, match="already set"):
        parse_flags(["float_tolerance", "1", "float_absolute_tolerance", "2"], strict=True)
