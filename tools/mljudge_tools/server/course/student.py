"""One student in one round: their work, an extension, and points set by hand."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from mljudge.results import tidy
from mljudge_tools.server.accounts.roles import staff_only
from mljudge_tools.server.course.forms import MAX_POINTS, TimeInput
from mljudge_tools.server.models import Extension, Override, Round, Submission, User
from mljudge_tools.server.models.rounds import Entry
from mljudge_tools.server.rounds.access import access_of
from mljudge_tools.server.rounds.frame import ROWS_A_PAGE, page
from mljudge_tools.server.rounds.marks import marked_entries, own_marks, total
from mljudge_tools.server.rounds.submission_pages import listed, with_scores


class ExtensionForm(forms.Form):
    due = forms.DateTimeField(widget=TimeInput)
    end = forms.DateTimeField(
        label="Closes",
        required=False,
        widget=TimeInput,
        help_text="Left empty, late work is taken for as long as usual.",
    )
    reason = forms.CharField(
        max_length=300, required=False, help_text="Optional. Only staff see it."
    )

    def __init__(self, data: Any, round: Round, extension: Extension | None) -> None:
        initial = {"due": extension.due, "reason": extension.reason} if extension else {}
        super().__init__(data, initial=initial, prefix="extension")
        self.round = round
        if round.due is None:
            self.fields["due"].label = "Ends"
            del self.fields["end"]

    def clean(self) -> dict[str, Any]:
        data, end = self.cleaned_data, self.round.end
        if due := data.get("due"):
            assert end is not None
            usual = self.round.due or end
            data["end"] = data.get("end") or due + (end - usual)
            if data["end"] < due:
                self.add_error("end", "It cannot close before it is due.")
            elif due < usual or (due == usual and data["end"] <= end):
                self.add_error("due", "An extension must give more time than the round does.")
        return data


class OverrideForm(forms.Form):
    problem = forms.TypedChoiceField(coerce=int)
    points = forms.FloatField(min_value=0, max_value=MAX_POINTS)
    reason = forms.CharField(max_length=300, help_text="The student sees it.")

    def __init__(self, data: Any, entries: list[Entry]) -> None:
        super().__init__(data, prefix="override")
        choices = [(one.problem.pk, f"{one.problem} (of {tidy(one.weight)})") for one in entries]
        self.fields["problem"].choices = choices  # type: ignore[attr-defined]


@staff_only
def student(request: HttpRequest, round: str, number: int) -> HttpResponse:
    access = access_of(request)
    shown, person = access.round(round), get_object_or_404(User, pk=number)
    cells = own_marks(shown, person)
    entries = marked_entries(shown, cells)
    extension = shown.extensions.filter(user=person).first()
    action = request.POST.get("action")
    extending = shown.end and ExtensionForm(
        request.POST if action == "extend" else None, shown, extension
    )
    overriding = not shown.icpc and OverrideForm(
        request.POST if action == "override" else None, entries
    )
    if done := _act(request, shown, person, extending or None, overriding or None):
        messages.success(request, done)
        return redirect(request.path)

    overrides = {one.problem_id: one for one in shown.overrides.filter(user=person)}
    work = Submission.objects.filter(round=shown, user=person, kind=Submission.Kind.GRADED)
    part = Paginator(listed(work), ROWS_A_PAGE).get_page(request.GET.get("page"))
    rows = [(one, cells.get(one.problem.pk), overrides.get(one.problem.pk)) for one in entries]
    return page(
        request,
        "course/student",
        shown,
        person=person,
        marks=[row for row in rows if row[1] or not shown.is_main],
        points=total(cells),
        extension=extension,
        extending=extending,
        overriding=overriding,
        unranked=shown.unranked.contains(person),
        part=part,
        rows=with_scores(access, part),
    )


def _act(
    request: HttpRequest,
    round: Round,
    person: User,
    extending: ExtensionForm | None,
    overriding: OverrideForm | None,
) -> str | None:
    """Do what was asked, if anything, and say what that was."""
    whose: dict[str, Any] = {"round": round, "user": person}
    by = {"by": request.user.get_username()}
    action, _, target = request.POST.get("action", "").partition(" ")
    if extending and extending.is_valid():
        Extension.objects.update_or_create(extending.cleaned_data | by, **whose)
        return f"Extended for {person}."
    if overriding and overriding.is_valid():
        problem = overriding.cleaned_data.pop("problem")
        Override.objects.update_or_create(overriding.cleaned_data | by, problem_id=problem, **whose)
        return "The points are set."
    if action == "end-extension":
        Extension.objects.filter(**whose).delete()
        return "The extension is removed. What came after the usual closing time no longer counts."
    if action == "end-override" and target.isdecimal():
        Override.objects.filter(problem=int(target[:18]), **whose).delete()
        return "The submissions count again."
    if action == "rank" and access_of(request).organiser:
        round.unranked.remove(person)
        return f"{person} is ranked."
    if action == "unrank" and access_of(request).organiser:
        round.unranked.add(person)
        return f"{person} is off this scoreboard, and keeps the marks."
    return None
