import pytest

from mljudge.errors import PackageError
from mljudge.judging import judge
from mljudge.languages import LANGUAGES
from mljudge.packages.loading import open_package, open_task
from mljudge.results import Verdict
from mljudge.runner import Source
from mljudge_tools.authoring.validation import Effort, validate

NEW = "problem_format_version: 2025-09\ntype: scoring\n"
# The sample is 1. The groups hold 10 and 11, 20 and 21, and 30 and 31.
TESTS = {f"data/secret/{name}.{suffix}": None for name in "ab" for suffix in ("in", "ans")} | {
    f"data/secret/g{number // 10}/{number}.{suffix}": f"{number * factor}\n"
    for number in (10, 11, 20, 21, 30, 31)
    for suffix, factor in (("in", 1), ("ans", 2))
}
# It accepts anything but 0, and writes the output into the file that its argument names.
SCORER = """import sys
said = input()
if said == '0': sys.exit(43)
if said != 'nothing': open(sys.argv[3] + sys.argv[4], 'w').write(said)
sys.exit(42)
"""


def groups(file, root="", secret="", **settings):
    named = {"": root, "secret/": secret} | {f"secret/{g}/": text for g, text in settings.items()}
    return TESTS | {f"data/{name}{file}": text for name, text in named.items()}


def legacy(secret="accept_if_any_accepted", root="ignore_sample", each="grader_flags: min"):
    points = {"g1": 20, "g2": 30, "g3": 50}
    return {"problem.yaml": "type: scoring"} | groups(
        "testdata.yaml",
        f"on_reject: continue\ngrader_flags: {root}",
        f"grader_flags: {secret}",
        **{name: f"on_reject: break\naccept_score: {n}\n{each}" for name, n in points.items()},
    )


def new(secret="", g1="max_score: 20", g2="max_score: 30", g3="max_score: 50"):
    return {"problem.yaml": NEW} | groups("test_group.yaml", "", secret, g1=g1, g2=g2, g3=g3)


def failing(*numbers, by="number = 0"):
    return f"number = int(input())\nif number in {numbers}:\n    {by}\nprint(2 * number)"


def outcome(report):
    return report.verdict, report.score, report.max_score


@pytest.mark.parametrize(
    ("files", "wrong", "expected"),
    [
        (legacy(), (), ("AC", 100, 100)),
        (legacy(), (21,), ("WA", 70, 100)),
        (legacy(), (1,), ("AC", 100, 100)),
        (legacy(), (10, 20, 30), ("WA", 0, 100)),
        (legacy(secret="sum"), (21,), ("WA", 0, 100)),
        (legacy(secret="always_accept max"), (30,), ("WA", 30, 50)),
        (legacy(secret="always_accept min"), (30,), ("WA", 0, 20)),
        (legacy(secret="min always_accept avg"), (10,), ("WA", 26.67, 33.33)),
        (legacy(root="sum"), (10,), ("WA", 81, 101)),
        (legacy(root="sum"), (1,), ("WA", 0, 101)),
        (legacy(each="grader_flags: sum"), (31,), ("WA", 150, 200)),
        (legacy(each="grader_flags: min\nreject_score: 5"), (31,), ("WA", 55, 100)),
        (legacy() | {"problem.yaml": "name: Untyped"}, (21,), ("WA", 0, 100)),
        (new(), (), ("AC", 100, 100)),
        (new(), (1,), ("WA", 100, 100)),
        (new(), (11,), ("WA", 80, 100)),
        (new("require_pass: sample"), (1,), ("WA", 0, 100)),
        (new("score_aggregation: pass-fail"), (31,), ("WA", 0, 100)),
        (new("score_aggregation: min"), (), ("AC", 20, 20)),
        (new(g3="max_score: 50\nscore_aggregation: sum"), (30,), ("WA", 75, 100)),
        (new(g3="scoring: {score: 50, aggregation: min}"), (30,), ("WA", 50, 100)),
        (new(g2="max_score: 30\nrequire_pass: secret/g1"), (20,), ("WA", 70, 100)),
        (
            new(
                g2="max_score: 30\nrequire_pass: secret/g1",
                g3="max_score: 50\nrequire_pass: [sample, secret/g2]",
            ),
            (11,),
            ("WA", 0, 100),
        ),
        (TESTS | {"problem.yaml": NEW}, (10, 11, 20), ("WA", 50, 100)),
        (
            {"data/testdata.yaml": "{grader_flags: ignore_sample, on_reject: continue}"},
            (1,),
            ("AC", 100, 100),
        ),
    ],
)
def test_score(folder, run, files, wrong, expected):
    assert outcome(run(folder(files), failing(*wrong))) == expected


def test_groups_are_shown_and_end_at_a_rejection(folder, run):
    report = run(folder(legacy()), failing(20))
    assert report.groups[1:] == (
        ("secret/g1", 2, 2, 20, 20),
        ("secret/g2", 0, 2, 0, 30),
        ("secret/g3", 2, 2, 50, 50),
    )
    assert report.skipped == 1


@pytest.mark.parametrize(("mode", "verdict"), [("first_error", "WA"), ("worst_error", "RE")])
def test_verdict_modes(folder, run, mode, verdict):
    code = failing(10, 20, by="number = 0 // (20 - number)")
    assert run(folder(legacy(secret=mode)), code).verdict == verdict


@pytest.mark.parametrize(
    "limit",
    [
        {".timelimit": "0.1"},
        {".timelimit": None, "problem.yaml": "type: scoring\nlimits: {time_resolution: 0.1}"},
    ],
)
def test_score_is_exact_after_a_broken_limit(folder, run, limit):
    report = run(folder(legacy() | limit), failing(1, 10, by="while True: pass"))
    assert outcome(report) == ("TLE", 80, 100)


def test_linked_tests_run_once_and_count_in_each_group(folder, run):
    package = folder(legacy())
    for suffix in "in", "ans":
        (package / f"data/secret/g3/10.{suffix}").symlink_to(f"../g1/10.{suffix}")
    results = {result.test.name: result for result in run(package, failing()).tests}
    assert results["secret/g3/10"].execution is results["secret/g1/10"].execution
    assert run(package, failing(10)).score == 30


def scored(files, problem, key, name):
    extra = f"\n{key}: [{name}]"
    flagged = {path: text + extra for path, text in files.items() if path.startswith("data/test")}
    return files | flagged | {"problem.yaml": problem, "output_validator/scorer.py": SCORER}


def legacy_scored(each):
    problem = "type: scoring\nvalidation: custom score"
    return scored(legacy(each=each), problem, "output_validator_flags", "score.txt")


def new_scored(name, mode="sum", best="30", secret=""):
    each = f"max_score: {best}\nscore_aggregation: {mode}"
    return scored(new(secret, each, each, each), NEW, "output_validator_args", name)


UNBOUNDED = new_scored("score.txt", best="unbounded", secret="max_score: unbounded")


@pytest.mark.parametrize(
    ("files", "said", "expected"),
    [
        (legacy_scored("grader_flags: min\nrange: 0 10"), "2.5", ("AC", 7.5, 30)),
        (legacy_scored("grader_flags: sum"), "4", ("AC", 24, 0)),
        (legacy_scored("grader_flags: sum"), "0", ("WA", 0, 0)),
        (new_scored("score_multiplier.txt"), "0.5", ("AC", 45, 90)),
        (new_scored("score.txt", "min"), "7", ("AC", 21, 90)),
        (new_scored("score.txt"), "nothing", ("AC", 90, 90)),
        (UNBOUNDED, "1000", ("AC", 6000, 0)),
    ],
)
def test_validators_scores(folder, run, files, said, expected):
    assert outcome(run(folder(files), f"print({said!r})")) == expected


@pytest.mark.parametrize(
    ("files", "said", "complaint"),
    [
        (new_scored("score.txt"), "16", "the score 16, but it is worth 15"),
        (new_scored("score.txt"), "nan", "score.txt holds 'nan', not a number"),
        (new_scored("score_multiplier.txt"), "2", "not a number from 0 to 1"),
        (new_scored("score.txt", "pass-fail"), "1", "secret/g1 is pass-fail"),
        (UNBOUNDED, "nothing", "no score.txt"),
    ],
)
def test_score_that_the_format_forbids_is_a_judge_error(folder, run, files, said, complaint):
    report = run(folder(files), f"print({said!r})")
    assert (report.verdict, report.score) == (Verdict.JE, 0)
    assert complaint in report.message


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            "print('AC', sum(line.startswith('AC') for line in sys.stdin) * int(sys.argv[1]))",
            ("WA", 14, 21),
        ),
        ("print('RTE 3')", ("RE", 0, 21)),
        ("print('fine')", ("JE", 0, 21)),
    ],
)
def test_custom_grader(folder, run, code, expected):
    files = legacy(each="grader_flags: min\ngrading: default") | {
        "graders/count.py": f"import sys\n{code}"
    }
    files["data/secret/testdata.yaml"] = "grading: custom\ngrader_flags: 7\nrange: 0 21"
    assert outcome(run(folder(files), failing(20))) == expected


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        (new(g1=""), "g1/test_group.yaml: max_score: a pass-fail group needs one"),
        (new(g1="max_score: 21"), "100, but its groups can earn 101"),
        (
            new(g1="max_score: 1\nrequire_pass: secret/g2"),
            "no group named 'secret/g2' comes before",
        ),
        (new("score_aggregation: mean"), "score_aggregation: expected one of"),
        (new() | {"data/secret/x.in": "", "data/secret/x.ans": ""}, "both groups and tests"),
    ],
)
def test_bad_scoring_is_refused(folder, run, files, complaint):
    with pytest.raises(PackageError, match=complaint):
        run(folder(files))


def test_samples_alone_are_judged_even_where_the_score_ignores_them(folder):
    source = Source("solution.py", failing(1).encode(), LANGUAGES["python"])
    with open_task(str(folder(legacy()))) as task:
        report = judge(task._replace(tests=task.tests[:1], points={"sample": 0}), source)
    assert outcome(report) == ("WA", 0, 0)


def test_score_to_minimise_is_reported_but_not_hosted(folder, run):
    package = folder(legacy() | {"problem.yaml": "type: scoring\ngrading: {objective: min}"})
    assert outcome(run(package)) == ("AC", 100, 0)
    with open_package(str(package)) as opened, pytest.raises(PackageError, match="objective"):
        list(opened.files())


@pytest.mark.parametrize(
    ("files", "name", "wrong", "rules", "complaint"),
    [
        (legacy(), "partially_accepted", (20,), "", ""),
        (legacy(), "partially_accepted", (), "", "earns the full score"),
        (legacy(), "partially_accepted", (10, 20, 30), "", "should earn part of the score"),
        (legacy(), "wrong_answer", (10, 20, 30), "", ""),
        (legacy(), "wrong_answer", (10,), "", "but gets AC with the score 80"),
        (new(), "wrong_answer", (10,), "score: 80", ""),
        (new(), "wrong_answer", (10,), "score: [0, 50]", "should score 0 to 50, but scores 80"),
        (new(), "wrong_answer", (10,), "secret/g2: {score: 0}", "should score 0 in secret/g2"),
        (
            new(),
            "wrong_answer",
            (10, 11),
            "secret/g1/11: {permitted: [AC]}",
            "gets WA on secret/g1/11",
        ),
    ],
)
def test_validate_checks_scores(folder, files, name, wrong, rules, complaint):
    filed = {
        f"submissions/{name}/x.py": failing(*wrong),
        "submissions/submissions.yaml": f"{name}/x.py: {{{rules}}}",
    }
    checks = validate(str(folder(files | filed)), Effort()).checks
    faults = [fault for check in checks for fault in check.faults]
    assert len(faults) == bool(complaint)
    assert complaint in "".join(faults)
