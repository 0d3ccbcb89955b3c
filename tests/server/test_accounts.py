"""Logging in, tokens, and what organisers do to accounts."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from mljudge_tools.server.models import Submission, User
from server.inside import PASSWORD
from server.programs import RIGHT

USERS = "/admin/server/user/"


def log_in(site, username, password):
    return site.anonymous().post("/login/", {"username": username, "password": password})


def test_reloading_the_account_page_keeps_the_token(site):
    learner = site.user()
    made = learner.post("/account/", {"action": "token"}, follow=True)
    assert made.redirect_chain
    learner.token = re.search(r'id="token">(\w+)', made.content.decode())[1]
    assert learner.token in learner.text("/account/")
    assert learner.api("problems").status_code == 200
    learner.post("/account/", {"action": "revoke"})
    assert learner.token not in learner.text("/account/")


def test_the_next_user_of_a_browser_does_not_see_a_token(site):
    browser = site.user()
    browser.post("/account/", {"action": "token"})
    browser.force_login(site.user("next").user)
    assert 'id="token"' not in browser.text("/account/")


def test_a_new_password_lifts_the_lock(site):
    learner = site.user()
    assert [log_in(site, "learner", "wrong").status_code for _ in range(11)][-2:] == [200, 429]
    new = dict.fromkeys(["password1", "password2"], "a new password")
    site.organiser().post(f"{USERS}{learner.user.pk}/password/", new | {"usable_password": "true"})
    assert log_in(site, "learner", "a new password").status_code == 302


@pytest.mark.parametrize("name", ["x" * 99_999, "x\0y"], ids=["long", "null"])
def test_an_impossible_name_is_just_refused(site, name):
    site.user()
    assert log_in(site, name, "anything").status_code == 200
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert site.anonymous().post("/register/", fields).status_code == 200
    assert User.objects.count() == 1


def test_expired_logins_are_cleared(site):
    site.user()
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert log_in(site, "learner", PASSWORD).status_code == 302
    assert [one.expire_date > timezone.now() for one in Session.objects.all()] == [True]


def test_an_organiser_cannot_demote_deactivate_or_delete_themselves(site):
    organiser = site.organiser()
    own = f"{USERS}{organiser.user.pk}/"
    fields = {
        "username": "organiser",
        "name": "New",
        "role": "student",
        "initial-is_active": "True",
    }
    assert organiser.post(own + "change/", fields).status_code == 302
    assert organiser.post(own + "delete/", {"post": "yes"}).status_code == 403
    chosen = {"action": "delete_selected", "_selected_action": organiser.user.pk, "post": "yes"}
    organiser.post(USERS, chosen)
    assert User.objects.values_list("name", "role", "is_active").get() == ("New", "organiser", True)


def test_a_whole_name_finds_and_rejudges_one_person(site):
    organiser = site.organiser()
    for name in "student1", "student10":
        site.user(name).send(RIGHT)
    Submission.objects.update(pending=False, verdict="WA")
    assert "student10" not in organiser.text(f"{USERS}?q=Student1")
    assert "student10" in organiser.text(f"{USERS}?q=stud")
    everything = {"action": "rejudge", "select_across": 1, "index": 0, "_selected_action": 0}
    organiser.post("/admin/server/submission/?q=student1", everything)
    assert Submission.objects.get(pending=True).user.username == "student1"
