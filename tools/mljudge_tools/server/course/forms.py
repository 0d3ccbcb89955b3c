"""The form of a round."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import slugify

from mljudge.results import tidy
from mljudge_tools.server.models import Problem, Round, User

MAX_POINTS = 1_000_000
_RULES = ["feedback", "editorials", "scoreboard", "shortcuts"]
_TIMES_AND_RULES = {
    Round.Kind.PRACTICE: ([], _RULES),
    Round.Kind.HOMEWORK: (["start", "due", "end", "late_penalty"], _RULES),
    Round.Kind.EXAM: (["start", "end"], [*_RULES, "exclusive"]),
    Round.Kind.CONTEST: (
        ["start", "end", "freeze_minutes", "unfrozen"],
        ["scoring", *_RULES, "exclusive"],
    ),
}


class TimeInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__({"step": "any"})

    def format_value(self, value: Any) -> str | None:
        if isinstance(value, datetime):
            return value.isoformat(timespec="seconds" if value.second else "minutes")
        return super().format_value(value)


class ProblemRows(forms.Widget):
    """Rows of a problem's slug and its weight."""

    template_name = "server/course/problem_rows.html"
    use_fieldset = True

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[tuple[str, str]]:
        return list(zip(data.getlist("problem"), data.getlist("weight")))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        topics: dict[str, list[Problem]] = {}
        for problem in Problem.objects.only("slug", "title", "topic"):
            topics.setdefault(problem.topic, []).append(problem)
        rows = [row for row in value or () if row[0]]
        return {"rows": [*rows, ("", "")], "topics": list(topics.items())}


class ProblemsField(forms.Field):
    widget = ProblemRows

    def clean(self, value: Any) -> dict[Problem, float | None]:
        rows = [(slug, weight) for slug, weight in value if slug]
        known = {one.slug: one for one in Problem.objects.only("slug", "title", "max_score")}
        weights: dict[Problem, float | None] = {}
        for slug, weight in rows:
            if slug not in known:
                raise forms.ValidationError(f"The problem '{slug[:80]}' is no longer there.")
            if known[slug] in weights:
                raise forms.ValidationError(f"{known[slug]} is listed twice.")
            points = forms.FloatField(required=False, min_value=0, max_value=MAX_POINTS)
            weights[known[slug]] = points.clean(weight)
        return weights


class RoundForm(forms.ModelForm):  # type: ignore[type-arg]
    """It has only the fields that mean something for its round's kind."""

    sections = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With none ticked, it is for everyone.",
    )
    problems = ProblemsField(
        required=False,
        label="",
        help_text="They are lettered in this order. "
        "Without points, a problem is worth its own full score.",
    )

    class Meta:
        model = Round
        fields = [
            *("title", "slug", "description", "visible", "sections", "version"),
            *("start", "due", "end", "late_penalty", "freeze_minutes", "unfrozen"),
            *("scoring", "feedback", "editorials", "scoreboard", "shortcuts", "exclusive"),
        ]
        widgets = {
            "description": forms.Textarea({"rows": 3}),
            "version": forms.HiddenInput,
            **dict.fromkeys(("start", "due", "end"), TimeInput),
        }
        labels = {
            "visible": "Students can see it",
            "late_penalty": "Late penalty, in percent a day",
            "unfrozen": "Reveal the frozen results",
            "scoreboard": "Students see a scoreboard",
            "shortcuts": "Allow library shortcuts",
            "exclusive": "Hide all else from its members while it runs",
        }
        help_texts = {
            "slug": "The last part of its page's address. Left empty, it is made from the title.",
            "description": "Optional. Markdown, shown above the problems, even before the start.",
            "visible": "Its problems stay hidden until the start.",
            "late_penalty": "Each day that is begun after the due time counts.",
            "freeze_minutes": "The scoreboard hides results from this long before the end.",
            "shortcuts": "Calls that do a problem's work for it, such as torch.optim.Adam.",
        }
        error_messages = {"slug": {"unique": "Another round has this address."}}

    def __init__(self, data: Any, round: Round) -> None:
        super().__init__(data, instance=round)
        times, rules = _TIMES_AND_RULES[Round.Kind(round.kind)]
        names = {
            *User.objects.exclude(section="").values_list("section", flat=True),
            *round.sections,
        }
        self.fields["sections"].choices = [(name, name) for name in sorted(names)]  # type: ignore[attr-defined]
        self.fields["slug"].required = False
        self.fields["start"].required = self.fields["due"].required = True
        self.fields["end"].required = "due" not in times
        self.fields[
            "start"
        ].help_text = f"Times are in {timezone.get_current_timezone_name()}, the site's zone."
        if "due" in times:
            self.fields["end"].label = "Closes"
            self.fields["end"].help_text = "Late work is taken until then. Left empty, none is."
            if round.end == round.due:
                self.initial["end"] = None
        if round.pk:
            self.initial["problems"] = [
                (one.problem.slug, tidy(one.weight)) for one in round.entries
            ]
        audience = ["visible", *["sections"] * bool(names)]
        self.groups = {"": ["title", "slug", "description", *audience], "Times": times}
        self.groups |= {"Problems": ["problems"], "Rules": rules}
        if round.is_main:  # Its address is fixed, and the list of problems opens and hides them.
            self.groups = {"": ["title", "description", *audience], "Rules": rules}
        shown = {"version", *(name for group in self.groups.values() for name in group)}
        self.fields = {name: field for name, field in self.fields.items() if name in shown}

    def grouped(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (title, [self[name] for name in names]) for title, names in self.groups.items() if names
        ]

    def clean_slug(self) -> str:
        made = slugify(self.cleaned_data.get("title", ""))[:60]
        if slug := self.cleaned_data["slug"].lower() or made:
            return str(slug)
        raise forms.ValidationError("Give an address in Latin letters or digits.")

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        start, due = data.get("start"), data.get("due")
        if due and "end" in data:
            data["end"] = data["end"] or due
            if data["end"] < due:
                self.add_error("end", "It cannot close before it is due.")
        if start and (first := due or data.get("end")) and first <= start:
            self.add_error("due" if due else "end", "This must come after the start.")
        return data
