import os
from pathlib import Path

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


@pytest.mark.parametrize("name", ["b.in", "a.ans"])
def test_pipe_among_the_tests_is_refused_unopened(name):
    write("t/a.in", "1 2 3")
    os.mkfifo(f"t/{name}")
    done = judge("run", write("s.py", RIGHT), "--tests", "t", timeout=30)
    assert (done.returncode, f"t/{name}: not an ordinary file" in done.stderr) == (2, True)


def test_pipe_among_the_stored_tests_is_refused_unopened(small):
    (path := small / "testcases/secret/002-random.in").unlink()
    os.mkfifo(path)
    assert "002-random.in: missing" in judge("validate", small, timeout=30).stderr


@pytest.fixture
def nest(small):
    """Folders 1,100 deep among a problem's tests, which is too deep for pytest to remove."""
    folders = [f"{small}/testcases{'/a' * depth}" for depth in range(1, 1101)]
    for folder in folders:
        os.mkdir(folder)
    yield folders[0]
    for folder in reversed(folders):
        os.rmdir(folder)


@pytest.mark.slow
def test_deep_folders_are_refused(small, nest):
    for call in ("run", write("s.py", RIGHT), "--tests", nest), ("run", nest), ("gen", small):
        done = judge(*call)
        assert (done.returncode, "nested more than 20 deep" in done.stderr) == (2, True)


def test_linked_folder_is_read_unless_it_loops(layernorm):
    write("t/a.in", "1")
    Path("t/more").symlink_to(write("elsewhere/b.in", "2").parent.resolve())
    assert [test.name for test in load_tests(layernorm, "t")] == ["a", "more/b"]
    Path("t/loop").symlink_to(".")
    with pytest.raises(UserError, match="nested more than 20 deep"):
        load_tests(layernorm, "t")
