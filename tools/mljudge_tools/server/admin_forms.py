"""The organisers' forms."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.core.files.uploadedfile import UploadedFile

from mljudge.errors import JudgeError, UserError
from mljudge.languages import LANGUAGES
from mljudge_tools.server.accounts import spreadsheets
from mljudge_tools.server.deploy.startup import installed_languages
from mljudge_tools.server.models import Problem, User
from mljudge_tools.server.problems import importing


def _language_choices() -> list[tuple[str, str]]:
    return [(name, LANGUAGES[name].title) for name in installed_languages()]


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    languages = forms.MultipleChoiceField(
        choices=_language_choices,
        widget=forms.CheckboxSelectMultiple,
        help_text="Those installed on this machine. Every worker needs them too.",
    )


class NewUserForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "name", "email", "is_staff")


class AddProblemForm(forms.Form):
    """When it is valid, `loaded` holds the problem to save."""

    path = forms.CharField(
        required=False,
        widget=forms.TextInput(attrs={"size": 60}),
        help_text="On the server: a problem's folder, or an ICPC package as a folder or a zip.",
    )
    package = forms.FileField(
        required=False, label="Or upload", help_text="An ICPC package as a zip, up to 64 MiB."
    )
    replace = forms.BooleanField(
        required=False, help_text="Replace the problem of the same name. Its submissions stay."
    )
    loaded: importing.Loaded

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if bool(data.get("path")) == bool(data.get("package")):
            raise forms.ValidationError("Give either a path or a file.")
        try:
            if data["path"]:
                self.loaded = importing.load(os.path.expanduser(data["path"]))
            else:
                self.loaded = _load_upload(data["package"])
        except (UserError, JudgeError, OSError) as error:
            raise forms.ValidationError(str(error)) from None
        slug = self.loaded[0].slug
        if not data["replace"] and Problem.objects.filter(slug=slug).exists():
            raise forms.ValidationError(
                f"There is a problem named '{slug}'. Tick Replace to overwrite it."
            )
        return data


def _load_upload(upload: "UploadedFile[bytes]") -> importing.Loaded:
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(upload.name or "").name)
        if path.suffix.lower() not in (".zip", ".kpp"):
            raise UserError(f"{upload.name}: not a zip")
        with path.open("wb") as file:
            file.writelines(upload.chunks())
        try:
            problem, bundle = importing.load(str(path))
        except UserError as error:
            raise UserError(str(error).replace(folder + os.sep, "")) from None
    problem.origin = ""
    return problem, bundle


class ImportUsersForm(forms.Form):
    file = forms.FileField(
        label="CSV file",
        help_text="Its header names the columns: username or email, and optionally name (or first "
        "name and last name) and password. When accounts.csv downloads, the import is done. It "
        "holds the passwords made for new users, which are shown only this once.",
    )

    def import_users(self) -> list[list[str]] | None:
        """The table of imported users, or None after adding the fault to the form."""
        upload = self.cleaned_data["file"]
        data = upload.read(spreadsheets.MAX_FILE_BYTES + 1)
        try:
            return spreadsheets.import_users(data, upload.name)
        except UserError as error:
            self.add_error("file", str(error))
            return None
