"""What all the organisers' forms share: one that was opened long ago undoes nothing."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

# Only the type stubs make these classes generic.
if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    ModelForm = forms.ModelForm[Any]
else:
    ModelAdmin, ModelForm = admin.ModelAdmin, forms.ModelForm


class OnlyChanges(ModelForm):
    """Sends back the values that it showed, and stores only those that were changed from them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = not field.disabled

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in self.fields.keys() - {*self.changed_data, "id"}:
            if name in self.initial:
                self.cleaned_data[name] = self.initial[name]
        return self.cleaned_data


def _only_changes(form: Any) -> Any:
    return type(form.__name__, (form, OnlyChanges), {})


class Admin(ModelAdmin):
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return form if obj is None else _only_changes(form)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return _only_changes(super().get_changelist_form(request, **kwargs))
