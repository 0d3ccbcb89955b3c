import pytest

from commands import RIGHT, judge, judge_json, write
from mljudge.errors import UserError
from mljudge.packages.native.outside_tests import load_tests

ANSWER = b"-1.2247 0.0000 1.2247\n"


@pytest.mark.parametrize(
    "data",
    [
        b"1 2 3",
        b"\xef\xbb\xbf1 2 3\r\n",
        b"1\t2\t3\n",
        b"\n\n1\r\n2\r\n\r\n3\r\n",
        b"1e0 .2E1 +3.\n",
    ],
)
def test_untidy_input_gets_the_clean_files_verdict(data):
    write("my [tests] é/A.IN", data)
    write("my [tests] é/A.out", b"\xef\xbb\xbf" + ANSWER.replace(b" ", b"\r\n"))
    report = judge_json("run", write("s.py", RIGHT), "--tests", "my [tests] é")
    assert (report["verdict"], len(report["tests"])) == ("AC", 1)
    assert judge("check", "my [tests] é/A.IN", write("out", ANSWER)).returncode == 0


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.in", "1 2 3".encode("utf-16"), "UTF-16"),
        ("a.in", "1 2 3".encode("utf-16-le"), "UTF-16"),
        ("a.in", b"1,0 2,0 3,0", "decimal point"),
        ("a.in", b"1 nan 3", "not a finite number"),
        ("a.in", b"\n", "empty"),
        ("a.in", b"1 " * 101, "101"),
        ("a.in", b"1 2 3e6", "must be from"),
        ("a.ans", b"-1.2247 inf 1.2247", "not a finite number"),
        ("a.ans", b"-1.0000 0.0000 1.0000", "the reference gives -1.2247"),
        ("a.ans", b"", "0 values"),
        ("b.ans", ANSWER, "no b.in"),
    ],
)
def test_bad_file_is_named_with_its_cause(layernorm, name, data, cause):
    write("t/a.in", "1 2 3")
    write(f"t/{name}", data)
    with pytest.raises(UserError, match=f"t/{name}: .*{cause}"):
        load_tests(layernorm, "t")


def test_empty_folder_exits_with_2(tmp_path):
    (tmp_path / "t").mkdir()
    done = judge("run", write("s.py", RIGHT), "--tests", "t")
    assert done.returncode == 2
    assert "t: no tests" in done.stderr


@pytest.mark.parametrize("theirs", ["1.2187", "1.2188", "1.21875"])
def test_users_answer_at_a_tie_fails_neither_neighbour(layernorm, theirs):
    write("t/a.in", "0.065 0.065 0 0 0")
    write("t/a.ans", f"{theirs} {theirs}" + " -0.8125" * 3)
    (test,) = load_tests(layernorm, "t")
    assert layernorm.check(test, b"1.2187 1.2188" + b" -0.8125" * 3).accepted


def test_tests_run_in_natural_order(layernorm):
    for name in "10", "9", "deep/1":
        write(f"t/{name}.in", "1")
    assert [test.name for test in load_tests(layernorm, "t")] == ["9", "10", "deep/1"]
