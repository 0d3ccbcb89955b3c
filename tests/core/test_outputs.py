"""Text, open lengths, free signs and orders, metrics and a problem's own check."""

import itertools
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands import edit, judge, judge_json, write
from mljudge.errors import PackageError
from mljudge.languages import LANGUAGES, is_installed
from mljudge.languages.starters import starter
from mljudge.packages.native.package import Package
from mljudge.problem import OPEN, Int, Ints, Limits, Metric, Reals, Size, Tokens, Tolerance
from mljudge.runner import Program, Source
from mljudge.values.checking import BadAnswer, Checker
from mljudge.values.outputs import with_lengths
from mljudge_tools.authoring.proving import proven_tests
from mljudge_tools.authoring.stored import rebuild
from mljudge_tools.authoring.validation import Effort, validate
from mljudge_tools.export import standalone

RULE = Tolerance(0.11, 0)


def judged(fields, answer, output, check=None):
    return Checker(with_lengths(fields), RULE, check).judge(dict, answer.encode(), output.encode())


@pytest.mark.parametrize(
    ("fields", "answer", "right", "wrong", "message"),
    [
        ([Reals("v", "2, 2", up_to="sign")], "1.0 2.0 3.0 4.0", "-1 -2 3 4", "-1 2 3 4", "v[0, 0]"),
        ([Ints("p", "2, 2", up_to="order")], "1 2 3 4", "3 4 1 2", "2 1 4 3", "in any order"),
        ([Tokens("t", "3", up_to="order")], "a b b", "b a b", "a a b", "got a, expected b"),
        ([Tokens("t", "1")], "10", "10", "10.0", "got 10.0, expected 10"),
        ([Ints("a", OPEN), Ints("b", OPEN)], "1 5 6 7", "1 5 6 7", "2 5 6 7", "len_a: got 2"),
        ([Size("k"), Ints("a", "k, 2")], "1 5 6", "1.0 5 6", "2 5 6", "ends before a[1, 0]"),
        ([Size("k"), Ints("a", "k"), Int("z")], "0 1", "0 1", "-1 1", "cannot have the shape"),
        ([Size("k"), Ints("a", "k, 0")], "1", "1", "1e18", "cannot have the shape"),
        ([Ints("a", OPEN)], "", "\n", "1", "a has 1 values, expected 0"),
        (
            [Ints("y", "10", metric=Metric("accuracy", 0.9))],
            "1 " * 10,
            "1 " * 9 + "0",
            "1 " * 8 + "0 0",
            "the accuracy is 0.8, and should be at least 0.9",
        ),
        ([Reals("y", "2", metric=Metric("rmse", 1))], "0.0 0.0", "1 -1", "nan 0", "not a finite"),
    ],
)
def test_one_word_in_the_declaration_sets_what_is_right(fields, answer, right, wrong, message):
    assert judged(fields, answer, right).accepted
    assert message in judged(fields, answer, wrong).message


def test_scale_gives_part_of_the_score():
    fields = [Reals("y", "1", metric=Metric("mae", scale=(5, 1)))]
    assert [judged(fields, "0.0", got).score for got in ("0.5", "2", "9")] == [1, 0.75, 0]


rows = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=4, max_size=4)


@given(rows, st.data())
def test_any_order_is_accepted_exactly_when_the_rows_can_be_paired(wanted, data):
    moves = st.tuples(st.integers(-1, 1), st.integers(-1, 2))
    got = [
        (a + m, b + n) for a, b in data.draw(st.permutations(wanted)) for m, n in [data.draw(moves)]
    ]
    paired = any(
        all(abs(a - b) <= 1 for row, other in zip(order, wanted) for a, b in zip(row, other))
        for order in itertools.permutations(got)
    )
    answer, output = (" ".join(str(v / 10) for row in part for v in row) for part in (wanted, got))
    assert judged([Reals("p", "4, 2", up_to="order")], answer, output).accepted == paired


@pytest.mark.parametrize("result", [None, 2, "wrong", (0, 1), float("nan")])
def test_check_that_returns_nonsense_is_not_the_outputs_fault(result):
    with pytest.raises(BadAnswer, match="it must return"):
        judged([Int("a")], "1", "1", lambda inputs, expected, got: result)


def test_check_sees_only_values_within_the_bounds():
    def check(inputs, expected, got):
        return [0, 0.5, 1][got["a"]], "close"

    assert judged([Int("a", 0, 2)], "2", "1", check) == (0.5, "close")
    assert "must be from 0 to 2" in judged([Int("a", 0, 2)], "2", "7", check).message
    assert "not an integer" in judged([Int("a", 0, 2)], "2", "1.5", check).message


DECLARATION = """
from mljudge.problem import *


def check(inputs, expected, got):
    shared = len(set(got["words"]) & set(expected["words"]))
    fine = got["tail"] == expected["tail"] and got["total"] == expected["total"]
    return fine * (shared + 1) / (len(set(got["words"] + expected["words"])) + 1), "Not those."


PROBLEM = Problem(
    "Words",
    "Other",
    [
        Size("k", 1, 3),
        Ints("lens", "k", 0, 3),
        Reals("x", "sum(lens)", -9, 9),
        Text("line", 1, 30, alphabet="ab ", typical=(8, 20)),
    ],
    [Tokens("words", OPEN), Real("total"), Text("tail"), Ints("sizes", OPEN)],
    [
        Group("sample", 0, [Case("sample", k=2, lens=[1, 1], x=[1, 2], line="ab b a")]),
        Group("basic", 100, [Case("random", 6), Smallest(), LowerBounds(), UpperBounds()]),
    ],
    CHECK
)
"""
SOLUTION = """
def solve(x, line):
    words = line.split()
    return words, sum(x), line[-2:], [len(word) for word in words]
"""
MISTAKES = """
from mljudge.problem import Mistake
MISTAKES = [Mistake("head", "That is the head.", {"[-2:]": "[:2]"})]
"""


def words_problem(check=""):
    write("words/problem.py", DECLARATION.replace("CHECK", check))
    write("words/statement.md", "Split it.")
    write("words/reference/solution.py", SOLUTION)
    write("words/reference/mistakes.py", MISTAKES)
    rebuild(Package("words"))
    return Package("words")


def test_text_and_open_lengths_work_from_validation_to_stress():
    package = words_problem()
    assert package.tests()[0].answer() == b"3\nab b a\n3.0 _a\n2 1 1\n"
    assert validate("./words", Effort()).works
    wrong = write("wrong.py", package.wrong_solution(package.mistakes[0]).code)
    found = judge_json("stress", wrong, "-p", "./words", "--seed", 1)
    assert len(found["input"].split()[-1]) == 3
    assert found["diagnosis"]["id"] == "head"
    assert "each space inside a text as _" in " ".join(judge("show", "./words").stdout.split())


def test_mistake_that_changes_a_length_is_named_in_any_allowed_order():
    words_problem()
    edit(Path("words/problem.py"), 'Tokens("words", OPEN)', 'Tokens("words", OPEN, up_to="order")')
    edit(
        Path("words/reference/mistakes.py"), '"[-2:]": "[:2]"', '"line.split()": "line.split()[:2]"'
    )
    wrong = SOLUTION.replace("split()", "split()[:2]").replace("words,", "words[::-1],")
    assert judge_json("run", write("wrong.py", wrong), "-p", "./words")["diagnosis"]["id"] == "head"


def test_own_check_gives_partial_points_here_and_runs_in_exports():
    package = words_problem("check=check")
    code = package.solution().code.replace("return words,", "return words + ['c'],")
    report = judge_json("run", write("more.py", code), "-p", "./words")
    assert report["verdict"] == "WA"
    assert 0 < report["score"] <= 50
    assert report["tests"][0]["message"] == "Not those."
    sample = package.tests()[0]
    checker = write("checker.py", standalone.icpc_checker(package))
    command = [sys.executable, "-I", "-S", checker, sample.input_data, sample.answer_data, "."]
    assert subprocess.run(command, input=b"3 a b ab 3 _a").returncode == 42
    assert subprocess.run(command, input=b"2 a b 3 _a").returncode == 43

    edit(Path("words/problem.py"), "    shared =", "    import numpy\n    shared =")
    with pytest.raises(PackageError, match="import numpy, but this format's checker"):
        standalone.icpc_checker(Package("words"))


FILLS = {
    "c": "len_words[0] = 1; words[0] = tail[0] = line; total[0] = x[2]; sizes[0] = 7; return 1;",
    "rust": "len_words[0] = 1; words[0] = line.clone(); tail[0] = line; total[0] = x[2];"
    " sizes[0] = 7; return 1;",
}


@pytest.mark.parametrize("name", [name for name in LANGUAGES if LANGUAGES[name].dialect])
def test_starter_reads_and_prints_text_and_sums_of_lengths(name):
    language = LANGUAGES[name]
    if not is_installed(language):
        pytest.skip(f"needs {language.title}")
    code = starter(words_problem().problem, name)
    code = code.replace("return 0;", FILLS.get(name, FILLS["c"]), 1)
    with Program(
        Source(f"main{language.extensions[0]}", code.encode(), language), Limits(5)
    ) as program:
        assert program.run(b"2 1 2 1 2 0.5 a_b").stdout == b"1\na_b\n0.5 a_b\n7\n"


def test_wrong_gradient_is_found_by_finite_differences(small):
    edit(small / "problem.py", 'doc="the result"', 'gradient="x"')
    write(
        small / "reference/oracle.py",
        "import numpy as np\ndef loss(x): return ((x - x.mean(1)[:, None]) ** 2).sum() / 2",
    )

    def opinion():
        checks = validate(str(small), Effort(jobs=1)).checks
        return next(check for check in checks if check.name == "second opinion")

    assert "finite differences agree" in opinion().note
    assert not opinion().faults
    assert proven_tests(Package(str(small)), None)
    edit(small / "reference/oracle.py", "/ 2", "/ 2.01")
    assert "but finite differences give" in opinion().faults[0]
    with pytest.raises(PackageError, match="but finite differences give"):
        proven_tests(Package(str(small)), None)
