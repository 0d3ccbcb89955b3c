"""Adding, replacing and deleting the site's problems."""

import html
import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from commands import judge
from mljudge_tools.server.deploy import startup
from mljudge_tools.server.models import Bundle, Problem, Round, Submission
from server.programs import SUM, sum_package

ADD, LIST = "/admin/server/problem/add/", "/admin/server/problem/"
DECLARATION = """from pathlib import Path
from mljudge.problem import Case, Group, Problem, Reals, Size

MOST = int((Path(__file__).parent / "data" / "n.txt").read_text())
PROBLEM = Problem(
    title="Doubling",
    topic="Other",
    inputs=[Size("n", 1, MOST), Reals("x", "n", -9, 9)],
    outputs=[Reals("y", "n")],
    groups=[Group("sample", 0, [Case("sample", n=1, x=[1])]), Group("all", 80, [Case("any", 3)])],
    shortcuts=["statistics.fmean"],
)
"""
DOUBLE = "def solve(x: list):\n    return [2 * value for value in x]\n"
FILES = {
    "problem.py": DECLARATION,
    "data/n.txt": "5",
    "statement.md": "Double $x$.\n\n![A figure](figures/a.svg)\n\n## Hints\n\n- Add x to x.\n",
    "figures/a.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "reference/solution.py": DOUBLE,
}


@pytest.fixture(scope="module")
def _generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages") / "double"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    assert judge("gen", folder).returncode == 0
    return folder


@pytest.fixture
def double(_generated, tmp_path):
    return shutil.copytree(_generated, tmp_path / "double")


def zipped(folder, name, enclosed=True):
    where = (folder.parent, folder.name) if enclosed else (folder,)
    archive = shutil.make_archive(folder.parent / "upload", "zip", *where)
    return SimpleUploadedFile(name, Path(archive).read_bytes())


def add(organiser, **fields):
    return html.unescape(organiser.post(ADD, fields, follow=True).content.decode())


def act(organiser, action, slug, **more):
    fields = {"action": action, "_selected_action": Problem.objects.get(slug=slug).pk, **more}
    return html.unescape(organiser.post(LIST, fields, follow=True).content.decode())


@pytest.mark.parametrize(("name", "enclosed"), [("Archive.zip", True), ("Double (2).ZIP", False)])
def test_an_uploaded_problem_keeps_its_subfolders_and_images(site, double, name, enclosed):
    organiser = site.organiser()
    assert "Added Doubling as 'double'" in add(organiser, package=zipped(double, name, enclosed))
    shutil.rmtree(double)
    problem = Problem.objects.get(slug="double")
    assert (problem.max_score, problem.hints, problem.origin) == (80, ["Add x to x."], "")
    assert "def solve" in problem.starters["python:NumPy"]
    assert '<img src="data:image/svg+xml' in organiser.text("/problems/double/")
    assert site.judged(organiser, DOUBLE, problem="double")["score"] == 80


def test_a_problem_added_by_its_path_keeps_its_subfolders(site, double):
    organiser = site.organiser()
    add(organiser, path=double)
    shutil.rmtree(double)
    program = "input()\nprint(*(2 * float(word) for word in input().split()))"
    assert site.judged(organiser, program, problem="double")["verdict"] == "AC"


def test_a_problem_added_by_its_path_is_given_its_first_tests(site, double):
    shutil.rmtree(double / "testcases")
    assert "Added Doubling" in add(site.organiser(), path=double)


def test_a_statements_image_shows(site, double):
    organiser = site.organiser()
    add(organiser, path=double)
    page = organiser.text("/problems/double/")
    address = re.search(r'<img src="([^"]*)" alt="A figure"', page)[1]
    assert address.startswith("data:image/") or organiser.text(f"/problems/double/{address}")


def test_a_function_runs_on_samples_and_own_input_under_the_rounds_rule(site, double):
    site.add_problem(double)
    learner = site.user()
    assert site.judged(learner, DOUBLE, problem="double", kind="samples")["verdict"] == "AC"
    assert "8" in site.judged(learner, DOUBLE, problem="double", kind="input", input="1\n4")["text"]
    shortcut = "import statistics\n" + DOUBLE.replace("2 * value", "2 * statistics.fmean([value])")
    result = site.judged(learner, shortcut, problem="double")
    assert result["verdict"] == "AC" and "statistics.fmean" in result["text"]
    site.round("contest", slugs=["double"])
    result = site.judged(learner, shortcut, problem="double", round="contest")
    assert (result["verdict"], result["diagnosis"]["id"]) == ("WA", "shortcut")


def test_an_uploaded_homework_becomes_a_hidden_round(site, double, tmp_path):
    folder = tmp_path / "week-1"
    folder.mkdir()
    double.rename(folder / "double")
    shutil.rmtree(folder / "double/testcases")  # The site makes them.
    (folder / "homework.toml").write_text('title = "Week 1"\n[problems]\nlayernorm = 3\ndouble = 7')
    organiser, revision = site.organiser(), Bundle.objects.get(problem__slug="layernorm").revision
    response = organiser.post(ADD, {"package": zipped(folder, "week-1.zip")})
    assert response["Location"] == "/rounds/week-1/edit/"
    round = Round.objects.get(title="Week 1", kind="homework", visible=False, shortcuts=False)
    assert [(one.slug, one.weight) for one in round.problems()] == [("layernorm", 3), ("double", 7)]
    assert Bundle.objects.filter(revision=revision).exists()
    assert "Tick Replace" in add(organiser, package=zipped(folder, "week-1.zip"))
    organiser.post(ADD, {"package": zipped(folder, "week-1 (1).zip"), "replace": "on"})
    assert Round.objects.filter(kind="homework").count() == 1


def test_a_homework_with_a_broken_problem_stores_nothing(site, double, tmp_path):
    (sum_package(tmp_path) / "data/secret/big.ans").unlink()
    (tmp_path / "homework.toml").write_text("[problems]\ndouble = 1\nsum = 1")
    assert "big.ans" in add(site.organiser(), path=tmp_path)
    assert not Problem.objects.filter(slug="double") and not Round.objects.filter(kind="homework")


def test_a_zip_with_no_package_is_refused_with_the_cause(site, double):
    page = add(site.organiser(), package=zipped(double / "data", "notes.zip"))
    assert "notes.zip: there is no problem.py or homework.toml or problem.yaml" in page


@pytest.mark.parametrize("name", ["plain.py", "other.py"])
def test_right_solutions_that_disagree_are_refused(site, double, name):
    imports = "import numpy as np\n" * (name != "plain.py")
    (double / "reference" / name).write_text(imports + DOUBLE.replace("2 *", "3 *"))
    page = add(site.organiser(), path=double)
    assert not Problem.objects.filter(slug="double").exists()
    assert f"{name} gets WA" in page


def test_an_accepted_solution_that_fails_is_refused(site, tmp_path):
    folder = sum_package(tmp_path)
    (folder / "submissions/accepted").mkdir(parents=True)
    (folder / "submissions/accepted/three.py").write_text("print(3)")
    page = add(site.organiser(), path=folder)
    assert not Problem.objects.filter(slug="sum").exists()
    assert "accepted/three.py gets WA" in page


def test_reading_again_refuses_a_reference_that_rejects_the_sample(site, double):
    site.add_problem(double)
    revision = Bundle.objects.get(problem__slug="double").revision
    (double / "reference/solution.py").write_text(DOUBLE.replace("2 *", "3 *"))
    page = act(site.organiser(), "reload", "double")
    assert Bundle.objects.filter(revision=revision).exists()
    assert "judge gen" in page


def test_what_was_typed_on_the_site_outlasts_a_new_copy(site, tmp_path):
    organiser, problem = site.organiser(), site.add_problem(folder := sum_package(tmp_path))
    fields = {"title": "Typed", "topic": "Other", "order": 5, "editorial": "Typed too"}
    fields["statement"] = problem.statement.replace("\n", "\r\n")
    assert organiser.post(f"{LIST}{problem.pk}/change/", fields).status_code == 302
    sum_package(tmp_path, ("problem.md", "A better statement."))
    assert "kept (title, editorial)" in act(organiser, "reload", "sum")
    add(organiser, path=folder, replace="on")
    problem.refresh_from_db()
    assert (problem.title, problem.editorial, problem.order) == ("Typed", "Typed too", 5)
    assert "A better statement." in problem.statement
    act(organiser, "restore", "sum")
    assert Problem.objects.get(slug="sum").title == "Sum"


def test_an_upgrade_finds_earlier_edits_in_the_admins_log(site):
    problem = Problem.objects.get(slug="adam")
    fields = {name: getattr(problem, name) for name in ("topic", "statement", "editorial", "order")}
    fields |= {f"initial-{name}": value for name, value in fields.items()}
    site.organiser().post(f"{LIST}{problem.pk}/change/", fields | {"title": "Typed"})
    Problem.objects.update(edited=[])
    import_module("mljudge_tools.server.migrations.0003_rounds").mark_edits(apps, None)
    assert list(Problem.objects.exclude(edited=[]).values_list("edited")) == [(["title"],)]


def test_replacing_never_makes_a_second_problem(site, tmp_path):
    organiser, folder = site.organiser(), sum_package(tmp_path)
    add(organiser, package=zipped(folder, "lnk.zip"))
    assert "Replaced" in add(organiser, package=zipped(folder, "lnk (1).zip"), replace="on")
    assert "give the name 'lnk'" in add(organiser, package=zipped(folder, "v2.zip"), replace="on")
    assert "Replaced" in add(organiser, package=zipped(folder, "v2.zip"), replace="on", name="lnk")
    assert Problem.objects.filter(title="Sum").count() == 1


def test_only_students_graded_work_keeps_a_problem_from_being_deleted(site):
    organiser, learner = site.organiser(), site.user()
    learner.send(SUM, problem="adam", kind="samples")
    organiser.send(SUM, problem="adam")
    learner.send(SUM, problem="lstm")
    assert "Successfully deleted" in act(organiser, "delete_selected", "adam", post="yes")
    assert "1 submission of students" in act(organiser, "delete_selected", "lstm", post="yes")
    startup.prepare_site()
    assert not Problem.objects.filter(slug="adam").exists()
    assert Submission.objects.get().problem.slug == "lstm"


def test_an_upgrade_leaves_an_own_problem_of_a_bundled_name_alone(site, double):
    Problem.objects.filter(slug="adam").delete()
    site.add_problem(double.rename(double.with_name("adam")))
    startup.prepare_site()
    assert "Replaced Doubling" in act(site.organiser(), "reload", "adam")
    assert site.judged(site.user(), DOUBLE, problem="adam")["verdict"] == "AC"


def test_an_older_copy_of_a_bundled_problem_gains_function_starters(site):
    Problem.objects.filter(slug="adam").update(starters={}, statement="As it was")
    startup.prepare_site()
    problem = Problem.objects.get(slug="adam")
    assert "python:PyTorch" in problem.starters and problem.statement == "As it was"
