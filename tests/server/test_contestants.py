"""Accounts, pages and submitting, as a contestant meets them."""

import io
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from mljudge.languages import LANGUAGES, is_installed
from mljudge.packages import catalog
from mljudge_tools.server import config
from mljudge_tools.server.models import Attempt, Problem, Site, Submission, User
from mljudge_tools.server.rounds.hand_ins import MAX_SOURCE_BYTES
from server.inside import PASSWORD
from server.programs import NO_EPSILON, RIGHT

SUBMIT = "/problems/layernorm/submit/"


def register(visitor, username, **more):
    fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD, **more}
    return visitor.post("/register/", fields)


def log_in(visitor, password=PASSWORD, username="learner", path="/login/", **options):
    return visitor.post(path, {"username": username, "password": password}, **options)


def test_migrations_match_the_models(site):
    call_command("makemigrations", "--check", "--dry-run", stdout=io.StringIO())


@pytest.mark.slow
def test_every_statement_is_public_and_its_mathematics_converts(site):
    visitor = site.anonymous()
    listing = visitor.text("/")
    for slug in catalog.slugs():
        assert f'href="/problems/{slug}/"' in listing
        page = visitor.text(f"/problems/{slug}/")
        statement = page[page.index("<article") : page.index("</article>")]
        assert "<math" in statement
        assert "\\" not in statement and "$" not in statement, slug


def test_the_list_marks_what_was_tried_and_solved(site):
    learner = site.user()
    site.judged(learner, RIGHT, kind="samples")
    assert "mark solved" not in learner.text("/") and "mark tried" not in learner.text("/")
    site.judged(learner, "print(")
    assert learner.text("/").count("mark tried") == 1
    assert "Editorial" not in learner.text("/problems/layernorm/")
    site.judged(learner, RIGHT)
    assert learner.text("/").count("mark solved") == 1
    assert "Editorial" in learner.text("/problems/layernorm/")
    history = learner.text("/submissions/")
    assert history.count("Accepted") == history.count("Compile error") == 1


def test_usernames_ignore_case(site):
    assert register(site.anonymous(), "Learner").status_code == 302
    assert b"already exists" in register(site.anonymous(), "lEARNER").content
    assert log_in(site.anonymous(), username="LEARNER").status_code == 302


def test_registering_cannot_make_an_organiser(site):
    register(site.anonymous(), "learner", role="organiser")
    assert not User.objects.get().is_staff


@pytest.mark.parametrize("reach", [{"host": "0.0.0.0"}, {"url": "https://judge.example.org"}])
def test_a_site_that_others_can_reach_asks_for_the_join_code(site, monkeypatch, reach):
    monkeypatch.setattr(config, "current", lambda: config.Config(**reach))
    assert register(site.anonymous(), "a").status_code == 200
    assert b"not the join code" in register(site.anonymous(), "a", code="guess").content
    assert register(site.anonymous(), "a", code=Site.objects.get().join_code).status_code == 302


def test_closed_registration_refuses(site):
    site.set(registration="closed")
    assert register(site.anonymous(), "a").status_code == 403


def test_failed_logins_are_limited_without_shutting_out_the_room(site):
    site.user(), site.user("neighbour")
    own_browser, rival = site.anonymous(), site.anonymous()
    log_in(own_browser)
    for at in range(10):
        spoofed = {"X-Forwarded-For": f"192.0.2.{at}"}
        assert b"is wrong" in log_in(rival, "guess", " LEARNER", headers=spoofed).content
    refused = log_in(rival)
    assert refused.status_code == 429 and b"Try again in 10 minutes" in refused.content
    assert log_in(rival, path="/admin/login/")["Location"] == "/login/"
    assert log_in(site.anonymous(), username="neighbour").status_code == 302
    assert log_in(own_browser).status_code == 302
    Attempt.objects.update(expires=time.time())
    assert log_in(rival).status_code == 302


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org/", "/\\example.org"])
def test_login_never_leads_to_another_site(site, target):
    site.user()
    assert log_in(site.anonymous(), path=f"/login/?next={target}")["Location"] == "/"


def test_a_form_from_another_site_is_refused(site):
    browser = site.anonymous(enforce_csrf_checks=True)
    browser.force_login(site.user().user)
    assert browser.post(SUBMIT, {"source": RIGHT, "language": "python"}).status_code == 403
    assert browser.post("/api/submissions", {}, "application/json").status_code == 401


def test_a_foreign_host_name_is_refused(site):
    assert site.anonymous().get("/", headers={"Host": "example.org"}).status_code == 400


@pytest.mark.parametrize("action", ["token", "revoke", "password"])
def test_a_token_ends_when_replaced_or_revoked_or_with_the_password(site, action):
    learner = site.user()
    assert learner.api("problems").status_code == 200
    new = {"old_password": PASSWORD, "new_password1": "x y z 123", "new_password2": "x y z 123"}
    learner.post("/account/", {"action": action, **new})
    assert learner.api("problems").status_code == 401
    learner.token = ""
    assert learner.api("problems").status_code == 401


def test_an_upload_as_windows_saves_it_is_judged(site):
    saved = b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode()
    learner = site.user()
    response = learner.post(SUBMIT, {"file": SimpleUploadedFile("MINE.PY", saved), "language": "c"})
    site.work()
    assert "Accepted" in learner.text(response["Location"])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "latin-1"])
def test_an_upload_in_another_encoding_is_refused_clearly(site, encoding):
    upload = SimpleUploadedFile("a.py", "# é".encode(encoding))
    assert b"save it as UTF-8" in site.user().post(SUBMIT, {"file": upload}).content


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"source": " \n"}, 400, "empty"),
        ({"source": "#" * (MAX_SOURCE_BYTES + 1)}, 413, "256 KiB"),
        ({"source": "#" * (3 << 20)}, 413, "256 KiB"),
        ({"source": "\ud800"}, 400, "UTF-8"),
        ({"source": 5}, 400, "each a string"),
        ({"source": RIGHT, "language": "cobol"}, 400, "Python (.py)"),
        ({"source": RIGHT, "kind": "secret"}, 400, "graded, samples, input"),
        ({"source": RIGHT, "problem": "no\0such"}, 404, "No problem named"),
        ({"source": RIGHT, "kind": "input", "input": "1" * (1 << 19)}, 413, "input is larger"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_submission_is_refused_with_the_cause(site, fields, status, words):
    response = site.user().send(**fields)
    assert (response.status_code, words in response.json()["error"]) == (status, True)
    assert not Submission.objects.exists()


@pytest.mark.parametrize("body", ["", "[]", "{}", "[" * 100_000], ids=len)
def test_a_body_that_is_no_submission_is_refused(site, body):
    assert site.user().api("submissions", body).status_code == 400


def test_the_rate_limit_is_for_each_user_and_says_how_long_to_wait(site):
    site.set(submissions_per_minute=2)
    learner = site.user()
    assert [learner.send(RIGHT).status_code for _ in range(3)] == [201, 201, 429]
    refused = learner.send(RIGHT, kind="samples")
    assert f"Try again in {refused['Retry-After']} s" in refused.json()["error"]
    assert site.user("neighbour").send(RIGHT).status_code == 201
    Submission.objects.update(timestamp=time.time() - 61)
    assert learner.send(RIGHT).status_code == 201


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_a_starter_that_runs_and_is_not_yet_right(site, language):
    if not is_installed(LANGUAGES[language]):
        pytest.skip(f"{language} is not installed")
    starter = Problem.objects.get(slug="layernorm").starters[language]
    result = site.judged(site.user(), starter, language=language, kind="samples")
    assert result["verdict"] == "WA" or "NotImplementedError" in result["text"]


def test_samples_show_their_data(site):
    result = site.judged(site.user(), "print(7, 7, 7)", kind="samples")
    assert (result["verdict"], len(result["tests"]), result["score"]) == ("WA", 1, None)
    assert "-1.2247" in result["text"] and "7 7 7" in result["text"]


def test_own_input_is_checked_against_the_reference(site):
    result = site.judged(site.user(), NO_EPSILON, kind="input", input="0.001 0.002 0.003\r\n")
    assert result["verdict"] == "WA" and "-0.3062" in result["text"]


def test_own_input_that_the_problem_forbids_still_runs(site):
    result = site.judged(site.user(), "print(input() * 2)", kind="input", input="ab")
    assert not result["checked"] and "abab" in result["text"] and "not checked" in result["text"]
    assert "Accepted" not in result["text"]


def test_names_sources_and_output_stay_text(site):
    markup = "</textarea><script>alert(1)</script>"
    learner = site.user(name=markup)
    program = f"import sys\nprint({markup!r})\nprint({markup!r}, file=sys.stderr)"
    results = [
        site.judged(learner, program),
        site.judged(learner, markup),
        site.judged(learner, program, kind="input", input=markup),
    ]
    pages = [learner.text(result["url"]) for result in results]
    pages += [learner.text("/scoreboard/"), learner.text("/account/")]
    for page in [*pages, site.organiser().text("/admin/server/user/")]:
        assert "&lt;script&gt;alert" in page and "<script>alert" not in page
    assert "default-src 'self'" in learner.get("/")["Content-Security-Policy"]
