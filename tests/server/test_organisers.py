"""Choosing problems, importing users, setting up contests and rejudging."""

import shutil
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from mljudge_tools.server.deploy import startup
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.judging.verdicts import MAX_ATTEMPTS
from mljudge_tools.server.models import Bundle, Problem, Submission
from server.programs import RIGHT, SUM, sum_package

ADD = "/admin/server/problem/add/"


def act(organiser, model, action, *objects):
    fields = {"action": action, "_selected_action": [one.pk for one in objects]}
    return organiser.post(f"/admin/server/{model}/", fields, follow=True).content.decode()


def test_every_organiser_page_opens(site):
    organiser = site.organiser()
    site.user().send(RIGHT)
    paths = ["", "import-users/", "password_change/", "server/site/1/change/", "server/submission/"]
    for one in site.user("other").user, Problem.objects.first():
        base = f"server/{one._meta.model_name}/"
        paths += [base, f"{base}add/", f"{base}{one.pk}/change/", f"{base}{one.pk}/delete/"]
    for path in [*paths, f"server/user/{organiser.user.pk}/password/"]:
        assert "Organise" in organiser.text(f"/admin/{path}")


def test_an_uploaded_icpc_zip_is_judged(site, tmp_path):
    archive = shutil.make_archive(tmp_path / "sum", "zip", sum_package(tmp_path))
    organiser = site.organiser()
    for expected in 302, 200:  # The second time it is there already.
        upload = SimpleUploadedFile("sum.zip", Path(archive).read_bytes())
        assert organiser.post(ADD, {"package": upload}).status_code == expected
    page = organiser.text("/problems/sum/")
    assert "<mi>a</mi>" in page and "1 2" in page and "2 s" in page
    assert site.judged(organiser, SUM, problem="sum")["verdict"] == "AC"


def test_an_icpc_packages_own_validator_judges_and_keeps_its_words_from_contestants(site, tmp_path):
    folder = sum_package(tmp_path)
    (folder / "problem.yaml").write_text("name: Sum\nvalidation: custom\n")
    (folder / "output_validators").mkdir()
    (folder / "output_validators/near.py").write_text(
        "import sys\n"
        "answer = int(open(sys.argv[2]).read())\n"
        "open(sys.argv[3] + '/judgemessage.txt', 'w').write(f'wanted {answer}')\n"
        "sys.exit(42 if abs(int(input()) - answer) <= 1 else 43)\n"
    )
    organiser, learner = site.organiser(), site.user()
    organiser.post(ADD, {"path": folder})
    Problem.objects.update(in_practice=True)
    assert site.judged(learner, SUM.replace("sum(", "1 + sum("), problem="sum")["verdict"] == "AC"
    number = site.judged(learner, "print(3)", problem="sum")["id"]
    assert "wanted 1563819" in organiser.everything_about(number)
    assert "1563819" not in learner.everything_about(number)


@pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
def test_a_latex_statement_is_shown_without_its_comments(site, tmp_path):
    latex = "\\problemname{Sum}\n% hint: add\nAdd \\emph{two}.\n\\section*{Input}\n    One $a_i$."
    organiser = site.organiser()
    organiser.post(ADD, {"path": sum_package(tmp_path, ("problem.tex", latex))})
    page = organiser.text("/problems/sum/")
    assert "Add <em>two</em>." in page and "<h2>Input</h2>" in page and "<msub>" in page
    assert "hint" not in page


def test_a_pdf_statement_is_as_hidden_as_its_problem(site, tmp_path):
    organiser = site.organiser()
    organiser.post(ADD, {"path": sum_package(tmp_path, ("problem.pdf", "%PDF-1.4"))})
    assert organiser.text("/problems/sum/statement.pdf") == "%PDF-1.4"
    assert site.user().get("/problems/sum/statement.pdf").status_code == 404


def test_a_broken_package_is_refused_with_the_cause(site, tmp_path):
    organiser, folder = site.organiser(), sum_package(tmp_path)
    (folder / "data/secret/big.ans").unlink()
    assert b"there is no big.ans" in organiser.post(ADD, {"path": folder}).content
    upload = SimpleUploadedFile("sum.zip", b"junk")
    assert b">sum.zip: not a zip" in organiser.post(ADD, {"package": upload}).content
    assert not Problem.objects.filter(slug="sum").exists()


def test_rejudging_after_a_fix_changes_the_verdict(site, tmp_path):
    organiser, folder = site.organiser(), sum_package(tmp_path)
    (folder / "data/secret/big.ans").write_text("0\n")
    organiser.post(ADD, {"path": folder})
    assert site.judged(organiser, SUM, problem="sum")["verdict"] == "WA"
    problem = Problem.objects.get(slug="sum")
    sum_package(tmp_path)
    act(organiser, "problem", "reload", problem)
    assert "1 submission to rejudge" in act(organiser, "problem", "rejudge", problem)
    assert Submission.objects.get().verdict == "WA"
    site.work()
    assert Submission.objects.get().verdict == "AC"


def test_a_submission_that_keeps_killing_workers_gets_a_judge_error(site):
    site.user().send(RIGHT)
    Submission.objects.update(attempts=MAX_ATTEMPTS)
    site.work()
    assert Submission.objects.get().verdict == "JE"


def test_a_failed_rejudge_keeps_the_verdict_and_tells_the_organiser(site):
    learner, organiser = site.user(), site.organiser()
    before = site.judged(learner, RIGHT)
    jobs.rejudge(Submission.objects.all())
    Submission.objects.update(attempts=MAX_ATTEMPTS)
    site.work()
    assert learner.api(f"submissions/{before['id']}").json() == before
    assert "cut short" not in learner.everything_about(before["id"])
    assert "cut short" in organiser.text(before["url"])
    assert "1 failed rejudge" in organiser.text("/admin/")
    assert "1 submission" in organiser.text("/admin/server/submission/?rejudge_error__isempty=0")
    jobs.rejudge(Submission.objects.all())
    site.work()
    assert "failed rejudge" not in organiser.text("/admin/")


def test_a_restart_keeps_tests_and_leaves_new_problems_hidden(site):
    before = Bundle.objects.values_list("revision", "files", "tests").get(problem__slug="layernorm")
    Problem.objects.filter(slug="conv2d").delete()
    startup.prepare_site()
    assert Bundle.objects.filter(revision=before[0], files=before[1], tests=before[2]).exists()
    assert not Problem.objects.get(slug="conv2d").in_practice
