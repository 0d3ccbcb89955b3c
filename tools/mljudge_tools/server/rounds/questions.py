"""A round's announcements, and questions with their answers."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from mljudge_tools.server.models import Round, User
from mljudge_tools.server.rounds.access import access_of
from mljudge_tools.server.rounds.frame import page

MAX_CHARACTERS = 4000
MAX_UNANSWERED = 10


class MessageForm(forms.Form):
    """From a student, a question. From staff, an answer to `question`, or an announcement."""

    text = forms.CharField(max_length=MAX_CHARACTERS)
    question = forms.IntegerField(required=False)
    public = forms.BooleanField(required=False)

    def save(self, round: Round, user: User) -> str | None:
        """Returns what was done, or None after adding an error. Sending it twice does no more."""
        text, public = self.cleaned_data["text"], self.cleaned_data["public"]
        if not user.is_staff:
            waiting = round.messages.filter(asker=user, answer="")
            if waiting.count() >= MAX_UNANSWERED:
                self.add_error(
                    "text", f"You have {MAX_UNANSWERED} questions waiting for an answer."
                )
                return None
            if not waiting.filter(question=text).exists():
                round.messages.create(asker=user, question=text)
            return "Your question is sent. Only staff can read it."
        if self.cleaned_data["question"] is None:
            latest = round.messages.first()
            if latest is None or latest.answer != text:
                round.messages.create(answer=text, public=True)
            return "Announced."
        for message in round.messages.filter(pk=self.cleaned_data["question"]):
            message.answer, message.public = text, public
            message.save()
            return "Answered to all." if public else "Answered privately."
        self.add_error("text", "That question is gone.")
        return None


@login_required
def questions(request: HttpRequest, round: str) -> HttpResponse:
    access = access_of(request)
    assert access.user is not None
    shown, form = access.round(round), MessageForm(request.POST or None)
    if form.is_valid() and (done := form.save(shown, access.user)):
        messages.success(request, done)
        return redirect("questions", round)
    return page(request, "questions", shown, form=form, limit=MAX_CHARACTERS)
