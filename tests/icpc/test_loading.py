import os
import re

import pytest

from mljudge.errors import PackageError, UserError
from mljudge.packages.icpc.package import read_package
from mljudge.packages.icpc.statement import statement, title
from mljudge.packages.loading import open_task
from mljudge.results import MIB, Limits, Verdict

NEW = "problem_format_version: 2025-09\nname: Double\n"
NEARLY = "print(2 * int(input()) + 0.01)"


def load(path):
    with open_task(str(path)) as task:
        return task


def failures(report):
    return [result.test.name for result in report.tests if result.verdict != Verdict.AC]


@pytest.mark.parametrize("version", ["legacy", "legacy-icpc", "2023-07-draft", "2025-09"])
def test_right_program_earns_all_points(folder, run, version):
    report = run(folder({"problem.yaml": f"problem_format_version: {version}\n"}))
    assert (report.problem, report.verdict, report.score) == ("double", Verdict.AC, 100)
    assert [(group.name, group.points) for group in report.groups] == [
        ("sample", 0),
        ("secret", 100),
    ]


def test_one_wrong_answer_earns_nothing(folder, run):
    report = run(folder(), "print(int(input()) ** 2 + 1 & 6)")
    assert (report.verdict, report.score) == (Verdict.WA, 0)
    assert failures(report) == ["secret/b"]


def test_nested_tests_are_named_by_path_and_run_in_name_order(folder):
    names = ["a-2", "ab/10", "ab/9", "ab/deep/x"]
    files = {f"data/secret/{name}.{suffix}": "1\n" for name in names for suffix in ("in", "ans")}
    litter = {"data/secret/._a.in": "", "data/secret/a.in~": "", "data/secret/gen.py": ""}
    tests = load(folder(files | litter)).tests
    expected = ["sample/1", *(f"secret/{name}" for name in ["a", *names, "b"])]
    assert [test.name for test in tests] == expected


def test_legacy_groups_inherit_flags_from_the_nearest_file(folder, run):
    names = ["loose/deep/1", "loose/strict/1"]
    files = {f"data/secret/{name}.in": "1\n" for name in names}
    files |= {f"data/secret/{name}.ans": "2\n" for name in names}
    files["data/secret/loose/testdata.yaml"] = "output_validator_flags: float_tolerance 0.1"
    files["data/secret/loose/deep/testdata.yaml"] = "on_reject: continue"
    files["data/secret/loose/strict/testdata.yaml"] = "output_validator_flags: ''"
    failed = failures(run(folder(files), NEARLY))
    assert failed == ["sample/1", "secret/a", "secret/b", "secret/loose/strict/1"]


def test_problem_flags_hold_beside_group_flags(folder, run):
    files = {
        "problem.yaml": "validator_flags: float_tolerance 0.1",
        "data/testdata.yaml": "output_validator_flags: case_sensitive",
    }
    assert run(folder(files), NEARLY).verdict == Verdict.AC


def test_a_tests_own_file_overrides_its_group_and_constants_are_filled_in(folder, run):
    files = {
        "problem.yaml": NEW + "constants: {eps: 1e-1}",
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, {{eps}}]",
        "data/secret/b.yaml": "output_validator_args: [float_tolerance, 1.0e-6]",
    }
    assert failures(run(folder(files), NEARLY)) == ["sample/1", "secret/b"]


@pytest.mark.parametrize(
    ("files", "limits"),
    [
        ({}, Limits(5, 2048 * MIB, 8 * MIB)),
        (
            {"problem.yaml": NEW + "limits: {time_limit: 2.5, memory: 64, output: 1}"},
            Limits(2.5, 64 * MIB, MIB),
        ),
        (
            {".timelimit": None, "problem.yaml": None, "domjudge-problem.ini": "timelimit='3'\r\n"},
            Limits(3, 2048 * MIB, 8 * MIB),
        ),
        (
            {"problem.yaml": "\ufefflimits:\r\n  memory: 32\r\n\r\n", ".timelimit": "\ufeff7\r\n"},
            Limits(7, 32 * MIB, 8 * MIB),
        ),
    ],
)
def test_stated_limits_are_used(folder, files, limits):
    assert load(folder(files)).limits == limits


@pytest.mark.parametrize(
    ("problem", "complaint"),
    [
        (NEW + "type: submit-answer", "submit-answer problems are not supported"),
        (NEW + "allow_file_writing: true", "write files are not supported"),
        ("problem_format_version: 2031-01", "problem_format_version: expected one of"),
        ("validaton: custom", "validaton: the format has no such key"),
        ("limits: {memory: lots}", "limits: memory: expected a number"),
        ("limits: {time_limit: nan}", "limits: time_limit: expected a number"),
        ("limits: [1]", "limits: expected lines of the form"),
        ("name: [a]", "name: expected a single value"),
        ("validator_flags: float_tolerance", "float_tolerance must be followed by a number"),
        ("validator_flags: exact", "has no flag 'exact'"),
        ("name: a\nlimits:\n\tmemory: 1", "line 3: not valid YAML"),
        pytest.param("validator_flags:" + " x" * 300, "more than 200 values", id="words"),
        ("name: \0", "unacceptable character"),
        ("name: !!python/name:os.system", "tags are not supported"),
        ("name: &a [*a]", "names nothing complete"),
        pytest.param("name: " + "[" * 50 + "]" * 50, "nested more than 20 deep", id="deep"),
        pytest.param("#" * (MIB + 1), "larger than the limit", id="long"),
        ("name: é".encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_problem_file_is_refused_by_name(folder, problem, complaint):
    with pytest.raises(PackageError, match=rf"double/problem\.yaml: .*{re.escape(complaint)}"):
        load(folder({"problem.yaml": problem}))


def test_aliases_work_but_cannot_blow_up(folder):
    shared = "source: &limits {memory: 9}\nlimits: {<<: *limits}"
    assert load(folder({"problem.yaml": shared})).limits.memory_bytes == 9 * MIB
    levels = [f"  - &n{n + 1} [{', '.join([f'*n{n}'] * 10)}]" for n in range(6)]
    with pytest.raises(PackageError, match="too large once its aliases are expanded"):
        load(folder({"problem.yaml": "\n".join(["source:", "  - &n0 x", *levels])}))


def test_constants_cannot_blow_up(folder):
    files = {
        "problem.yaml": NEW + f"constants: {{a: {'x' * 3000}}}",
        "data/secret/test_group.yaml": "#" + "{{a}}" * 3000,
    }
    with pytest.raises(PackageError, match="too large once its constants"):
        load(folder(files))


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"data/secret/a.ans": None}, "data/secret/a.in: there is no a.ans"),
        ({"data/secret/a.in": None}, "data/secret/a.ans: there is no a.in"),
        ({"data/secret/c.IN": ""}, "data/secret/c.IN: write the extension in lower case"),
        ({"data/secret/a.ans": "\ufeff4\n"}, "data/secret/a.ans: starts with a byte order mark"),
        (
            {f"data/secret/{n}.{s}": None for n in "ab" for s in ("in", "ans")},
            "data/secret: no tests",
        ),
        ({"data/testdata.yaml": "grading: custom"}, "graders: 'grading: custom' needs"),
        ({"data/testdata.yaml": "output_validator_flags: x"}, "testdata.yaml: the default output"),
        ({"static_validator/v.py": ""}, "static validators are not supported"),
        ({"domjudge-problem.ini": "special_run = guess"}, "domjudge-problem.ini: special_run: "),
        ({".timelimit": "0"}, ".timelimit: timelimit: expected a number"),
        ({"problem.yaml": "validation: custom"}, "output_validators: empty"),
        ({"output_validator/run": "./check $2 $1"}, "scripts do more than compile and start it"),
        ({"output_validator/build": "make"}, "scripts do more than compile and start it"),
        ({"problem.yaml": "validation: custom interactive"}, "output_validators: empty"),
        ({"data/testdata.yaml": "grader_flags: best"}, "grader_flags: there is no flag"),
        ({"data/testdata.yaml": "range: 9 1"}, "range: expected two numbers"),
        ({"output_validator/check.hs": ""}, "Haskell is not supported"),
    ],
)
def test_broken_or_unsupported_package_is_refused_by_name(folder, files, complaint):
    with pytest.raises(PackageError, match=re.escape(complaint)):
        load(folder(files))


def test_links_within_the_package_are_followed(folder, run):
    package = folder()
    (package / "data/secret/c.in").symlink_to("../sample/1.in")
    (package / "data/secret/c.ans").symlink_to("../sample/1.ans")
    (package / "data/secret/more").symlink_to("../sample")
    report = run(package)
    assert report.verdict == Verdict.AC
    assert [result.test.name for result in report.tests][-2:] == ["secret/c", "secret/more/1"]


@pytest.mark.parametrize(
    ("link", "target", "complaint"),
    [
        ("data/secret/a.ans", "../../../decoy/x", "leads out of the package"),
        ("data/secret/more", "../../../decoy", "leads out of the package"),
        ("problem.yaml", "../decoy/x", "leads out of the package"),
        ("data/secret/a.ans", "missing", "No such file"),
        ("data/secret/a.ans", "a.ans", "symbolic links"),
        ("data/secret/loop", ".", "nested more than 20 deep"),
    ],
)
def test_bad_link_is_refused(folder, tmp_path, link, target, complaint):
    (tmp_path / "decoy").mkdir()
    (tmp_path / "decoy/x").write_text("name: x\n")
    package = folder({link: None})
    (package / link).symlink_to(target)
    with pytest.raises(PackageError, match=complaint):
        load(package)


def test_links_cannot_multiply_the_tests_without_bound(folder, monkeypatch):
    monkeypatch.setattr("mljudge.packages.icpc.tree.MAX_ENTRIES", 200)
    package = folder({f"levels/{level}/x": "" for level in range(9)})
    (package / "data/secret/more").symlink_to("../../levels/0")
    for level in range(8):
        for name in "ab":
            (package / f"levels/{level}/{name}").symlink_to(f"../{level + 1}")
    with pytest.raises(PackageError, match="more than 200 files"):
        load(package)


def test_links_cannot_multiply_a_large_file_without_bound(folder):
    package = folder({"large.yaml": "#" * 1_000_000})
    for number in range(12):
        (package / f"data/secret/{number}").mkdir()
        (package / f"data/secret/{number}/testdata.yaml").symlink_to("../../../large.yaml")
    with pytest.raises(PackageError, match="too large in all"):
        load(package)


def test_pipe_is_refused_without_being_opened(folder):
    package = folder()
    os.mkfifo(package / "data/secret/notes")
    with pytest.raises(PackageError, match="notes: neither a file nor a folder"):
        load(package)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "Double"),
        ({"problem.yaml": "name: {sv: Dubbel, en: Double}"}, "Double"),
        ({"problem.yaml": "name: 2048"}, "2048"),
        ({"problem.yaml": ""}, "Twice"),
        ({"problem.yaml": "", "domjudge-problem.ini": 'name = "A; B" ; note'}, "A; B"),
        ({"problem.yaml": "", "problem_statement/problem.en.tex": None}, "double"),
    ],
)
def test_title(folder, files, expected):
    with read_package(str(folder(files))) as package:
        assert title(package) == expected


def test_statement_is_in_english_and_in_the_preferred_format(zipped):
    files = {"statement/problem.da.pdf": "dansk", "problem.html": "<p>Double it."}
    with read_package(str(zipped(files))) as package:
        assert statement(package) == ("problem.html", "html", b"<p>Double it.")
        assert statement(package, ("tex", "html")).format == "tex"
        assert statement(package, ("pdf",)).data == b"dansk"
        assert statement(package, ("md",)) is None


def test_outside_tests_use_the_packages_flags_and_accepted_solution(folder, run, tmp_path):
    package = folder({"data/secret/testdata.yaml": "output_validator_flags: float_tolerance 0.1"})
    tests = tmp_path / "mine"
    tests.mkdir()
    (tests / "given.in").write_bytes("\ufeff5\r\n".encode())
    (tests / "given.out").write_text("10\n")
    (tests / "solved.in").write_text("7\n")
    report = run(package, NEARLY, tests)
    assert (report.verdict, report.score, len(report.tests)) == (Verdict.AC, 100, 2)
    assert failures(run(package, "print(10)", tests)) == ["solved"]
    (tests / "bad.in").write_text("seven\n")
    with pytest.raises(
        UserError, match=r"bad\.in: it has no answer, and accepted/double\.py fails"
    ):
        run(package, tests=tests)


def test_sample_that_fails_forfeits_the_points(folder, run):
    report = run(folder(), "print(max(2 * int(input()), 4))")
    assert (failures(report), report.score, report.max_score) == (["sample/1"], 0, 100)


def test_stray_files_do_no_harm(folder, run):
    places = ["", "data/", "data/secret/", "output_validators/", "submissions/", "include/"]
    package = folder({f"{place}.DS_Store": "\0" for place in places})
    (package / "problem_statement/logo.png").symlink_to("../../missing.png")
    assert run(package).verdict == Verdict.AC


@pytest.mark.parametrize(("version", "count"), [("legacy", 4), ("2025-09", 3)])
def test_new_format_ignores_names_that_it_does_not_allow(folder, version, count):
    files = {"data/secret/a (copy).in": "1\n", "data/secret/a (copy).ans": "0\n"}
    package = folder(files | {"problem.yaml": f"problem_format_version: {version}"})
    assert len(load(package).tests) == count


@pytest.mark.parametrize(
    ("problem", "verdict", "message"),
    [
        ("languages: [cpp, python3]", Verdict.AC, ""),
        ("languages: [cpp, java]", Verdict.CE, "does not take Python, only: cpp, java"),
        ("limits: {code: 0.01}", Verdict.CE, "allows 0.01 KiB"),
    ],
)
def test_languages_and_size_are_obeyed(folder, run, problem, verdict, message):
    report = run(folder({"problem.yaml": NEW + problem}))
    assert report.verdict == verdict
    assert message in report.message


def test_included_files_join_the_submission_and_may_drive_it(folder, run):
    files = {"include/default/factor": "2", "include/cpp/other.h": ""}
    assert run(folder(files), "print(int(open('factor').read()) * int(input()))").score == 100
    driver = {"include/python3/main.py": "import solution; print(solution.twice(int(input())))"}
    assert run(folder(driver), "def twice(n): return 2 * n").score == 100


def test_a_test_may_bring_arguments_and_files(folder, run):
    files = {
        "problem.yaml": NEW,
        "data/secret/a.yaml": "args: [one, two]",
        "data/secret/b.files/number": "6",
    }
    code = "import sys\nprint(open('number').read() if input() == '3' else 1 + len(sys.argv))"
    assert run(folder(files), code).score == 100
