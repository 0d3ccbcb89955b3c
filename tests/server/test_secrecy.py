"""What must never reach a contestant."""

import re
import sysconfig
from pathlib import Path

import pytest

from mljudge.errors import UserError
from mljudge.languages import LANGUAGES, is_installed
from mljudge.packages import catalog
from mljudge.results import Diagnosis, Execution, GroupScore, Report, Verdict
from mljudge.results import Test as Case
from mljudge.results import TestResult as Result
from mljudge_tools.server import config
from mljudge_tools.server.confinement import check_hidden
from mljudge_tools.server.judging import reports
from mljudge_tools.server.models import Bundle, Feedback, Problem, Round, Site, Submission
from mljudge_tools.server.problems import tasks
from server.programs import NO_EPSILON, RIGHT, SECRET_INPUT, SUM, sum_package


def report_with(secret, number, verdict=Verdict.WA):
    """A report that holds `secret` and `number` wherever a secret test's data could end up."""
    data = secret.encode()
    public = Execution(0, None, b"3", b"", 0.001, 0.002, 1 << 20)
    run = Execution(number, None, data, data, number / 1000, number / 500, number << 20)
    passing = run._replace(exit_status=0)
    tests = (
        Result(Case("1", "sample", b"1 2", b"3"), Verdict.AC, "", public),
        Result(Case(secret, "main", data, data), verdict, secret, run),
        Result(Case(secret, "main", data, data), Verdict.AC, secret, passing, score=number / 100),
    )
    groups = GroupScore("sample", 1, 1, 0, 0), GroupScore("main", 1, 2, 0, 100)
    return Report("p", verdict, tests, groups, secret, Diagnosis("id", "why"), (secret,))


@pytest.mark.parametrize("feedback", Feedback)
@pytest.mark.parametrize("verdict", [Verdict.WA, Verdict.RE, Verdict.TLE, Verdict.JE])
def test_a_redacted_report_does_not_depend_on_secret_data(feedback, verdict):
    one, other = report_with("one", 17, verdict), report_with("other", 42, verdict)
    assert reports.redact(one, feedback) == reports.redact(other, feedback)


def test_a_stored_report_keeps_its_first_failure_whole():
    report = report_with("é\0", 17)
    stored = reports.unpack(reports.pack(report))
    assert stored.first_failure == report.first_failure
    assert stored._replace(tests=()) == report._replace(tests=())
    assert reports.unpack(reports.pack(report, every_output=True)) == report


@pytest.mark.parametrize(
    "leak",
    [
        "print(line[::-1])",
        "print(line[::-1], file=sys.stderr); print(0)",
        "raise type(f'E{line[::-1]}Error'.replace(' ', '_'), (Exception,), {})(line[::-1])",
    ],
)
def test_a_program_cannot_send_a_secret_input_home(site, leak):
    program = f"""import sys
line = input()
if max(map(len, line.split())) < 9:
    input = lambda: line
    exec({RIGHT!r})
else:
    {leak}
"""
    learner = site.user()
    result = site.judged(learner, program)
    failure = reports.unpack(Submission.objects.get().report).first_failure
    assert failure.test.group != "sample"
    telling = max(failure.test.input().decode().split(), key=len)
    seen = learner.everything_about(result["id"])
    assert telling not in seen and telling[::-1] not in seen
    seen = site.organiser().everything_about(result["id"])
    assert telling in seen and telling[::-1] in seen


def test_a_missing_library_is_named_only_if_a_sample_showed_it(site):
    learner = site.user()
    imports = "".join(f"if len(x) == {length}: import m{length}x\n" for length in range(4, 101))
    result = site.judged(learner, RIGHT + imports)
    assert result["verdict"] == "RE"
    assert not re.search(r"m\d+x", str(result))
    assert re.search(r"m\d+x", site.organiser().api(f"submissions/{result['id']}").text)
    assert "m1993" in site.judged(learner, "import m1993")["diagnosis"]["message"]


def test_a_constant_chosen_on_secret_tests_is_not_told(site):
    task = site.tasks.task(Problem.objects.get(slug="layernorm").pk)
    secret = [float(test.input().split()[0]) for test in task.tests if test.group != "sample"]
    program = RIGHT.replace("1e-5", f"(1.993e-5 if x[0] in {secret} else 1e-5)")
    message = site.judged(site.user(), program)["diagnosis"]["message"]
    assert message.startswith("Your ε is some other value")


def test_an_icpc_packages_secret_tests_stay_secret(site, tmp_path):
    site.add_problem(sum_package(tmp_path))
    learner = site.user()
    result = site.judged(learner, "s = input()\nprint(3 if s == '1 2' else s)", problem="sum")
    assert result["verdict"] == "WA"
    seen = learner.everything_about(result["id"]) + learner.text("/problems/sum/")
    assert not any(word in seen for word in [*SECRET_INPUT.split(), "1563819", "secret/big"])
    assert len(site.judged(learner, SUM, problem="sum", kind="samples")["tests"]) == 1


def test_the_feedback_level_decides_what_is_shown(site):
    learner = site.user()
    result = site.judged(learner, NO_EPSILON)
    assert result["verdict"] == "WA" and "ε" in result["diagnosis"]["message"]
    site.set_practice(feedback="tests")
    result = learner.api(f"submissions/{result['id']}").json()
    assert result["diagnosis"] is None and len(result["tests"]) > 50
    site.set_practice(feedback="verdict")
    result = learner.api(f"submissions/{result['id']}").json()
    assert (result["verdict"], result["tests"], result["groups"]) == ("WA", [], [])


def test_a_judge_error_is_explained_only_to_organisers(site):
    Bundle.objects.update(files=b"damaged", revision="0" * 32)
    learner = site.user()
    result = site.judged(learner, RIGHT)
    assert result["verdict"] == "JE" and "BadZipFile" not in learner.everything_about(result["id"])
    assert "BadZipFile" in site.organiser().text(result["url"])


def test_secret_tests_come_from_the_sites_seed_and_are_kept(site):
    package = catalog.find("layernorm")
    bundle = Bundle.objects.get(problem__slug="layernorm")
    ours = tasks.stored_tests(bundle.tests)
    published = {test.input() for test in package.tests()}
    assert ours[0].input() in published
    assert sum(test.input() in published for test in ours) < len(ours) / 4
    Site.objects.update(seed="another")
    assert tasks.stored_tests(tasks.draw_tests(package)) != ours
    with tasks.open_bundle(bundle) as task:
        assert task.tests == ours


def test_a_submission_reads_neither_the_database_nor_the_key_nor_the_reference(site):
    data = Path(config.current().data)
    package = site.tasks.task(Problem.objects.get(slug="layernorm").pk).package
    paths = [
        data / config.KEY_FILE,
        data / config.SITE_FILE,
        Path(package.reference_path("solution")),
    ]
    assert all(path.is_file() for path in paths)
    program = f"""import os
for path in {list(map(str, paths))} + [f"/proc/{{os.getppid()}}/environ"]:
    try:
        open(path, "rb").read(1)
        print("read")
    except OSError:
        print("refused")
print([name for name in os.environ if "MLJUDGE" in name])
"""
    text = site.judged(site.user(), program, kind="input", input="x")["text"]
    assert "refused\n" * 4 + "[]" in text


@pytest.mark.skipif(not is_installed(LANGUAGES["c"]), reason="gcc is not installed")
def test_a_compiler_does_not_quote_the_key(site):
    program = f'#include "{config.current().data}/{config.KEY_FILE}"'
    result = site.judged(site.user(), program, language="c")
    assert result["verdict"] == "CE" and "Permission denied" in result["message"]


@pytest.mark.parametrize("folder", ["/usr/lib", sysconfig.get_path("purelib")])
def test_a_place_that_submissions_can_read_is_refused_even_through_a_link(folder, tmp_path):
    (tmp_path / "link").symlink_to(folder)
    with pytest.raises(UserError, match="submissions can read"):
        check_hidden(str(tmp_path / "link" / "data"))


def test_a_source_is_for_its_author_and_organisers(site):
    number = site.user().send(RIGHT).json()["id"]
    rival = site.user("rival")
    for path in f"/submissions/{number}/", f"/admin/server/submission/{number}/change/":
        assert b"variance" not in rival.get(path, follow=True).content
        assert b"variance" not in site.anonymous().get(path, follow=True).content
    assert rival.api(f"submissions/{number}").status_code == 404
    assert "variance" in site.organiser().text(f"/submissions/{number}/")


def test_a_hidden_problem_looks_like_none(site):
    Problem.objects.filter(slug="layernorm").update(in_practice=False)
    learner = site.user()
    assert learner.get("/problems/layernorm/").content == learner.get("/problems/none/").content
    assert learner.send(RIGHT).status_code == 404
    assert "/layernorm/" not in learner.text("/")
    assert "layernorm" not in [problem["slug"] for problem in learner.api("problems").json()]


def test_nothing_names_a_problem_before_the_start(site):
    site.contest(start=5)
    Problem.objects.update(in_practice=False)
    learner, title = site.user(), Problem.objects.get(slug="layernorm").title
    assert site.organiser().send(RIGHT).status_code == 201
    for path in "/", "/rounds/", "/rounds/contest/", "/rounds/contest/scoreboard/", "/submissions/":
        assert not re.search(f"layernorm|{title}", learner.text(path))
    assert learner.api("problems").json() == []
    assert learner.get("/problems/layernorm/").status_code == 404
    assert learner.send(RIGHT).status_code == learner.send(RIGHT, problem="none").status_code == 404
    assert learner.post("/problems/layernorm/submit/", {"source": RIGHT}).status_code == 404


def test_a_contest_hides_editorials_and_answers_until_it_ends(site):
    site.set_practice(editorials="always")
    contest = site.contest(scoring="icpc", exclusive=True)
    learner = site.user()
    assert site.anonymous().get("/problems/layernorm/").status_code == 302
    assert [problem["slug"] for problem in learner.api("problems").json()] == ["layernorm"]
    result = site.judged(learner, NO_EPSILON)
    assert (result["diagnosis"], result["score"], result["tests"]) == (None, None, [])
    assert "· score" not in learner.text(result["url"])
    result = site.judged(learner, "print(0)", kind="input", input="0.001 0.002 0.003")
    assert "3062" not in learner.everything_about(result["id"])
    assert "Pitfalls" not in learner.text("/problems/layernorm/")
    Round.objects.filter(pk=contest.pk).update(
        end=contest.start + (contest.end - contest.start) / 4
    )
    assert "Pitfalls" in learner.text("/problems/layernorm/")
    assert learner.send(RIGHT, round="contest").json() == {"error": "The contest is over."}


@pytest.mark.parametrize(
    "path", ["", "import-users/", "server/problem/add/", "server/site/1/change/"]
)
def test_a_contestant_is_no_organiser(site, path):
    learner = site.user()
    for response in learner.get(f"/admin/{path}"), learner.post(f"/admin/{path}"):
        assert response.status_code == 403 or response["Location"].startswith("/admin/login/")
