"""Who may do what, while several rounds are open."""

from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from mljudge_tools.server.models import Draft, Extension, Problem, Round, Submission, User
from mljudge_tools.server.rounds.drafts import MAX_VERSIONS
from mljudge_tools.server.rounds.questions import MAX_UNANSWERED
from server.inside import minutes
from server.programs import FUNCTION, NO_EPSILON, RIGHT, WITH_A_MODULE, notebook, zip_of

IN_PRACTICE = "/rounds/practice/problems/layernorm/"


def form(round=None, **changes):
    """A homework's form as a browser would send it."""
    fields = {"title": "Week 1", "visible": "on", "late_penalty": 0, "version": 0}
    fields |= {"feedback": "line", "editorials": "ended", "problem": ["layernorm"], "weight": [""]}
    times = {"start": round.start, "due": round.due, "end": round.end} if round else {}
    times |= (
        {"slug": round.slug} if round else {"start": "2040-01-01T10:00", "due": "2040-01-08T10:00"}
    )
    return {**fields, **times, **changes}


def test_a_submission_goes_to_the_open_round_that_has_its_problem(site):
    learner = site.user()
    site.round("homework", slugs=["adam", "layernorm"])
    assert learner.send(RIGHT).json()["round"] == "homework"
    assert learner.send(RIGHT, problem="conv2d").json()["round"] == "practice"
    assert "part of Homework" in learner.send(RIGHT, round="practice").json()["error"]
    site.contest()
    assert "homework or contest" in learner.send(RIGHT).json()["error"]
    assert learner.send(RIGHT, round="contest").json()["round"] == "contest"
    homework = learner.api("rounds").json()[0]
    assert [problem["slug"] for problem in homework["problems"]] == ["adam", "layernorm"]


@pytest.mark.parametrize("hidden", [{"sections": ["A"]}, {"visible": False}])
def test_a_round_for_others_looks_like_none(site, hidden):
    Problem.objects.update(in_practice=False)
    site.round("homework", **hidden)
    learner = site.user(section="B")
    for path in "", "questions/", "scoreboard/", "problems/layernorm/":
        assert (
            learner.get(f"/rounds/homework/{path}").content == learner.get("/rounds/none/").content
        )
    assert (
        learner.send(RIGHT, round="homework").status_code == learner.send(RIGHT).status_code == 404
    )
    for visitor in learner, site.anonymous():
        assert "Homework" not in visitor.text("/") + visitor.text("/rounds/")


def test_a_past_round_stays_readable_even_after_a_change_of_section(site):
    learner = site.user(section="B")
    site.record(site.contest(end=-1, sections=["A"]), ("learner", 1, "layernorm", "AC", 100))
    assert "Pitfalls" in learner.text("/rounds/contest/problems/layernorm/")
    assert 'class="you"' in learner.text("/rounds/contest/scoreboard/")
    assert learner.send(RIGHT, round="contest").status_code == 403


def test_classmates_see_nothing_of_each_other_in_a_homework(site):
    site.record(site.round("homework"), ("classmate", 1, "layernorm", "AC", 100))
    learner = site.user()
    assert learner.get("/rounds/homework/scoreboard/").status_code == 403
    for path in "/", "/scoreboard/", "/rounds/homework/", "/rounds/homework/questions/":
        assert "classmate" not in learner.text(path)


def test_practice_gives_no_more_than_a_running_round_does(site):
    Problem.objects.filter(slug="layernorm").update(hints=["A nudge."])
    site.set_practice(editorials="always")
    member, other = site.user(section="A"), site.user("other", section="B")
    earlier = site.judged(member, NO_EPSILON)
    site.contest(sections=["A"], scoring="icpc")
    seen = member.api(f"submissions/{earlier['id']}").json()
    assert (seen["diagnosis"], seen["tests"], seen["score"]) == (None, [], None)
    for visitor, helped in (member, False), (site.anonymous(), False), (other, True):
        page = visitor.text(IN_PRACTICE)
        assert ("A nudge." in page, "Pitfalls" in page) == (helped, helped)
    assert member.send(RIGHT, round="practice", kind="input", input="1 2").status_code == 403
    Round.objects.filter(slug="contest").update(end=minutes(-1))
    assert member.api(f"submissions/{earlier['id']}").json()["diagnosis"] == earlier["diagnosis"]


def test_an_exam_hides_all_else_from_its_members_and_from_those_logged_out(site):
    member, other = site.user(section="A"), site.user("other", section="B")
    earlier = member.send(RIGHT, problem="adam").json()["url"]
    site.round("homework", slugs=["adam"])
    site.round("exam", sections=["A"])
    for path in (
        earlier,
        f"{earlier}file",
        "/problems/adam/",
        "/rounds/homework/",
        "/rounds/practice/",
    ):
        assert b"Exam hides everything else" in member.get(path).content
    assert "Adam" not in member.text("/") + member.text("/submissions/") + site.anonymous().text(
        "/"
    )
    assert [problem["slug"] for problem in member.api("problems").json()] == ["layernorm"]
    assert site.anonymous().get("/problems/adam/").status_code == 302
    assert "Adam" in other.text("/problems/adam/")
    Round.objects.filter(slug="exam").update(end=minutes(-1))
    assert "Adam" in member.text(earlier)


def test_an_extension_lets_one_student_in_and_keeps_the_editorial_from_all(site):
    homework, extended, other = site.round("homework", end=-1), site.user(), site.user("other")
    site.set_practice(editorials="always")
    Extension.objects.create(round=homework, user=extended.user, due=minutes(5), end=minutes(5))
    assert extended.send(RIGHT).json()["round"] == "homework"
    assert other.send(RIGHT, round="homework").json() == {"error": "The homework is over."}
    assert other.send(RIGHT).json()["round"] == "practice"
    assert "Pitfalls" not in other.text("/rounds/homework/problems/layernorm/") + other.text(
        IN_PRACTICE
    )


def test_the_faulty_line_is_shown_only_at_its_level(site):
    learner = site.user()
    result = site.judged(learner, RIGHT.replace("value - mean) /", "value + mean) /"))
    assert (result["verdict"], result["locating"], result["location"]) == ("WA", True, None)
    site.work(locate=True)
    assert learner.api(f"submissions/{result['id']}").json()["location"]["lines"] == [4]
    site.round("homework")
    assert learner.api(f"submissions/{result['id']}").json()["location"] is None


@pytest.mark.slow
def test_a_new_homework_refuses_a_shortcut_that_practice_takes(site):
    pytest.importorskip("torch")
    learner = site.user()
    call = "torch.nn.functional.layer_norm(x - x[0], x.shape)"
    program = f"import torch\ndef solve(x):\n    return {call}\n"
    assert site.judged(learner, program)["verdict"] == "AC"
    site.round("homework")
    result = site.judged(learner, program)
    assert (result["score"], result["diagnosis"]["id"]) == (0, "shortcut")


def test_an_assistant_reads_and_rejudges_but_adds_no_code_and_changes_no_role(site):
    assistant, learner = site.assistant(), site.user()
    site.round("homework")
    url = site.judged(learner, RIGHT)["url"]
    pages = ["gradebook/", "server/user/", "server/problem/", "server/submission/"]
    for path in url, "/rounds/homework/marks/", *(f"/admin/{page}" for page in pages):
        assert "layernorm" in assistant.text(path).lower() or "learner" in assistant.text(path)
    assistant.post("/rounds/homework/rejudge/")
    assert Submission.objects.get().pending
    user, problem = f"server/user/{learner.user.pk}", f"server/problem/{Problem.objects.first().pk}"
    closed = ["server/problem/add/", f"{problem}/change/", f"{user}/change/", f"{user}/password/"]
    closed += [
        "server/user/add/",
        "import-users/",
        "reissue-passwords/",
        "new/exam/",
        "server/site/1/change/",
    ]
    for path in (
        "/rounds/homework/edit/",
        "/rounds/homework/delete/",
        *(f"/admin/{one}" for one in closed),
    ):
        assert assistant.post(path, {"role": "organiser"}).status_code == 403, path
    assistant.post("/admin/server/problem/", {"action": "hide", "_selected_action": [1]})
    assert not Problem.objects.filter(in_practice=False).exists()


@pytest.mark.parametrize(
    "path",
    [
        *(
            f"/rounds/practice/{part}/"
            for part in ("edit", "marks", "marks/1", "mistakes", "mistakes/adam")
        ),
        *("/admin/gradebook/", "/admin/gradebook-canvas.csv", "/admin/results.csv"),
    ],
)
def test_a_student_is_not_staff(site, path):
    assert site.user().get(path).status_code == 403
    assert site.anonymous().get(path)["Location"].startswith("/login/")


def test_a_round_is_entered_in_the_sites_zone_and_sending_it_twice_makes_one(site):
    site.set(time_zone="Asia/Tokyo")
    organiser = site.organiser()
    assert organiser.post("/admin/new/homework/", form())["Location"] == "/rounds/week-1/"
    assert (
        b"Another round has this address" in organiser.post("/admin/new/homework/", form()).content
    )
    made = Round.objects.get(kind="homework")
    assert (made.start.isoformat(), made.end) == ("2040-01-01T01:00:00+00:00", made.due)
    assert (made.shortcuts, made.scoreboard, made.entries[0].weight) == (False, False, 100)
    organiser.post("/rounds/week-1/delete/")
    assert Round.objects.count() == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"due": "2039-01-01T10:00"}, "must come after the start"),
        ({"end": "2040-01-02T10:00"}, "cannot close before it is due"),
        ({"problem": ["adam", "adam"], "weight": ["1", "2"]}, "Adam is listed twice"),
        ({"problem": ["gone"]}, "no longer there"),
        ({"weight": ["nan"]}, "Enter a number"),
        ({"weight": ["-1"]}, "greater than or equal to 0"),
        ({"late_penalty": 101}, "less than or equal to 100"),
        ({"title": "宿題"}, "Give an address"),
        ({"title": "Practice"}, "Another round has this address"),
    ],
)
def test_a_bad_round_is_refused_with_the_cause(site, changes, cause):
    assert cause in site.organiser().post("/admin/new/homework/", form(**changes)).content.decode()
    assert Round.objects.count() == 1


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"weight": ["50"]}, "The marks of 1 student change."),
        ({"problem": ["adam"]}, "The marks of 1 student change."),
        ({"start": minutes(-600)}, "Submissions made so far still count"),
        ({"end": minutes(6000)}, "It had closed, and opens again."),
    ],
)
def test_a_change_that_touches_results_is_not_saved_unasked(site, changes, warning):
    homework, organiser = site.round("homework", end=-1), site.organiser()
    site.record(homework, ("learner", 1, "layernorm", "AC", 100))
    assert (
        warning
        in organiser.post("/rounds/homework/edit/", form(homework, **changes)).content.decode()
    )
    assert Round.objects.get(pk=homework.pk).version == 0
    assert organiser.post("/rounds/homework/edit/", form(homework)).status_code == 302
    assert organiser.post("/rounds/homework/delete/").status_code == 409


def test_an_override_needs_a_reason_and_can_be_undone(site):
    homework, learner, assistant = site.round("homework"), site.user(), site.assistant()
    path, problem = f"/rounds/homework/marks/{learner.user.pk}/", homework.entries[0].problem.pk
    fields = {"action": "override", "override-problem": problem, "override-points": 7}
    assert b"is required" in assistant.post(path, fields).content
    assistant.post(path, {**fields, "override-reason": "<i>Oral</i>"})
    page = learner.text("/rounds/homework/")
    assert "7 of 100 points" in page and "&lt;i&gt;Oral" in page
    assistant.post(path, {"action": f"end-override {problem}"})
    assert "0 of 100 points" in learner.text("/rounds/homework/")
    earlier = {"action": "extend", "extension-due": minutes(5)}
    assert b"must give more time" in assistant.post(path, earlier).content


def test_a_question_is_sent_once_and_only_so_many_wait(site):
    contest, learner = site.contest(), site.user()
    for number in [0, *range(MAX_UNANSWERED + 1)]:
        response = learner.post(
            "/rounds/contest/questions/", {"text": f"Why {number}?", "public": "on"}
        )
    assert b"questions waiting" in response.content
    assert contest.messages.filter(public=False, answer="").count() == MAX_UNANSWERED


def test_a_draft_is_replaced_only_by_a_page_that_knew_it(site):
    learner = site.user()
    path = f"{IN_PRACTICE}drafts/?user={learner.user.pk}"

    def save(text, writer, serial=1, base="", **more):
        fields = {
            "language": "python",
            "text": text,
            "writer": writer,
            "serial": serial,
            "base": base,
        }
        return [
            one["text"] for one in learner.post(path, fields | more).json()["versions"]["python"]
        ]

    assert save("one", "a") == ["one"]
    assert save("three", "a", 3) == save("two", "a", 2) == ["three"]
    assert save("stale", "b", base="a:1", age=60) == ["three", "stale"]
    assert save("four", "c", base="a:3") == ["four", "stale"]
    assert len([save(str(n), f"w{n}") for n in range(MAX_VERSIONS)][-1]) == MAX_VERSIONS
    assert site.user("next").post(path, {}).status_code == 403
    assert learner.post(path, {"language": "python", "text": "\0"}).status_code == 400
    assert {draft.user for draft in Draft.objects.all()} == {User.objects.get(username="learner")}


def test_a_notebook_or_a_zip_is_judged_and_can_be_read_again(site):
    learner = site.user()
    book = SimpleUploadedFile("a.IPYNB", notebook("!ls", FUNCTION, picture_bytes=2 << 20))
    url = learner.post(f"{IN_PRACTICE}submit/", {"file": book})["Location"]
    archive = b64encode(zip_of(WITH_A_MODULE)).decode()
    sent = learner.api("submissions", {"problem": "layernorm", "archive": archive}).json()
    site.work()
    assert list(Submission.objects.values_list("verdict", flat=True)) == ["AC", "AC"]
    assert "x.var()" in learner.text(url) and "cell_type" not in learner.text(url)
    assert "helpers.py" in learner.text(sent["url"]) and "Open in the" not in learner.text(
        sent["url"]
    )
    assert learner.get(sent["url"] + "file").content.startswith(b"PK")


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        ("é", "base64"),
        (b"junk", "not a readable zip"),
        (zip_of({"a.txt": "x"}), "no source file"),
        (zip_of({"a.c": "x"}), "must be one of Python"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_with_the_cause(site, archive, cause):
    site.set(languages=["python"])
    text = b64encode(archive).decode() if isinstance(archive, bytes) else archive
    assert (
        cause
        in site.user().api("submissions", {"problem": "layernorm", "archive": text}).json()["error"]
    )
