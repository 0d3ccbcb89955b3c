import re

import pytest
from hypothesis import given

from mljudge.problem import Int, Partition, Permutations, Probabilities, Problem, Reals, Size
from mljudge.values.fields import BadInput
from mljudge.values.text import parse, write
from mljudge_tools.authoring.strategies import small_inputs

FIELDS = [
    Size("n", 1, 3),
    Size("k", 1, "n"),
    Int("odd", 0, 9, require=("odd % 2", "it is odd")),
    Reals("w", "2 * k, n", -1, 1),
    Permutations("order", "n"),
    Probabilities("p", "k"),
    Partition("parts", "k", "n"),
]
VALID = b"2 1 3\n0.5 -1.0\n1e-05 0.0\n1 0\n1.0\n2\n"


@given(small_inputs(Problem("", "", FIELDS, [], [])))
def test_writing_then_parsing_returns_the_input(values):
    assert parse(FIELDS, write(FIELDS, values)) == values


def test_each_row_is_written_on_its_own_line():
    assert write(FIELDS, parse(FIELDS, b" ".join(VALID.split()))) == VALID


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b"2 1 3", b"2 3 3", "k is 3, but must be from 1 to 2"),
        (b"2 1 3", b"2.0 1 3", "n is '2.0', which is not an integer"),
        (b"2 1 3", b"9" * 5000 + b" 1 3", "which is not an integer"),
        (b"2 1 3", b"2 1 4", "it is odd"),
        (b"1e-05", b"1e999", "w[1, 0] is inf"),
        (b"1e-05", b"nan", "w[1, 0] is 'nan'"),
        (b"1 0\n", b"1 1\n", "every index exactly once"),
        (b"\n1.0\n", b"\n0.9\n", "sums to 1"),
        (b"\n2\n", b"\n1\n", "sum to n"),
        (b"\n2\n", b"\n", "ends before parts[0]"),
        (b"\n2\n", b"\n2 2\n", "has 12 values, but its sizes call for 11"),
    ],
    ids=lambda part: str(part[:20]),
)
def test_invalid_input_is_refused_with_its_cause(old, new, complaint):
    with pytest.raises(BadInput, match=re.escape(complaint)):
        parse(FIELDS, VALID.replace(old, new))
