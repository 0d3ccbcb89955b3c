"""Registering, logging in, and the account page with its API token."""

import hashlib
import secrets
from typing import Any

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.core.validators import MaxLengthValidator
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme

from mljudge_tools.server import config
from mljudge_tools.server.accounts import throttle
from mljudge_tools.server.accounts.throttle import Limit
from mljudge_tools.server.models import Site, User
from mljudge_tools.server.refusal import Refusal

_BROWSER_COOKIE, _TOKEN_COOKIE = "mljudge_browser", "mljudge_token"
_NAME_LENGTH = 80
TOKEN_SHOWN_SECONDS = 120


class RegistrationForm(UserCreationForm):  # type: ignore[type-arg]
    code = forms.CharField(label="Join code", help_text="The organiser has it.")

    class Meta:
        model = User
        fields = ("username", "name")
        help_texts = {"name": "Optional. It is shown on the scoreboard."}

    def __init__(self, join_code: str | None, *args: Any) -> None:
        super().__init__(*args)
        self.join_code = join_code
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""
        if join_code is None:
            del self.fields["code"]

    def clean_code(self) -> None:
        if not constant_time_compare(
            self.cleaned_data["code"].lower(), str(self.join_code).lower()
        ):
            raise forms.ValidationError("That is not the join code.")


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "The username or the password is wrong.",
    }

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["username"].validators.append(MaxLengthValidator(_NAME_LENGTH))


def join_code(site: Site) -> str | None:
    """The code that registering takes, if any."""
    asked = site.registration == Site.Registration.CODE and not config.current().local
    return site.join_code if asked else None


def register(request: HttpRequest) -> HttpResponse:
    site = Site.objects.get()
    if site.registration == Site.Registration.CLOSED:
        raise Refusal("Registration is closed. Ask the organiser for an account.", 403)
    form = RegistrationForm(join_code(site), request.POST or None)
    if request.method == "POST":
        # A whole lecture hall may share one address.
        throttle.attempt("registrations", [Limit(f"register {request.META['REMOTE_ADDR']}", 1000)])
        if form.is_valid():
            try:
                return _enter(request, form.save())
            except IntegrityError:
                form.add_error("username", "That username is taken.")
    return render(request, "server/register.html", {"form": form})


def login(request: HttpRequest) -> HttpResponse:
    form = LoginForm(request, request.POST or None)
    if request.method == "POST":
        attempts = throttle.attempt("failed logins", _login_limits(request))
        if form.is_valid():
            throttle.forgive(attempts)
            return _enter(request, form.get_user())
    return render(request, "server/login.html", {"form": form})


def _login_limits(request: HttpRequest) -> list[Limit]:
    typed = request.POST.get("username", "").strip().replace("\0", "")[:_NAME_LENGTH]
    name = User.normalize_username(typed)
    # Failures count against one password, so a new one lifts the lock.
    user = User.objects.filter(username__iexact=name).first()
    target = user.password + str(user.pk) if user else name.upper()
    # A browser that has been in the account has its own count, so no rival can lock it out.
    if name and request.get_signed_cookie(_BROWSER_COOKIE, None) == _digest(name.upper()):
        return [Limit(f"browser {target}", 10)]
    address = request.META["REMOTE_ADDR"]
    return [
        Limit(f"pair {address} {target}", 10),
        Limit(f"account {target}", 50),
        Limit(f"address {address}", 1000),
    ]


def _enter(request: HttpRequest, user: AbstractBaseUser) -> HttpResponse:
    auth.login(request, user)
    request.session.clear_expired()
    target = request.GET.get("next", "")
    local = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    response = redirect(target if local else "problems")
    response.set_signed_cookie(
        _BROWSER_COOKIE,
        _digest(user.get_username().upper()),
        max_age=365 * 24 * 3600,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    action = request.POST.get("action")
    form = PasswordChangeForm(user, request.POST if action == "password" else None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].label = "New password again"
    form.fields["new_password2"].help_text = ""
    if action == "token":
        # The next page shows it, so that reloading makes no new one. Only the browser holds it.
        response = redirect("account")
        response.set_cookie(
            _TOKEN_COOKIE,
            issue_token(user),
            max_age=TOKEN_SHOWN_SECONDS,
            path=request.path,
            secure=request.is_secure(),
            httponly=True,
            samesite="Strict",
        )
        return response
    if action == "revoke":
        User.objects.filter(pk=user.pk).update(token_digest="")
        messages.success(request, "Your token no longer works.")
        return redirect("account")
    if action == "password":
        attempts = throttle.attempt("tries", [Limit(f"password {user.pk} {user.password}", 10)])
        if form.is_valid():
            throttle.forgive(attempts)
            auth.update_session_auth_hash(request, form.save())
            messages.success(request, "Your password is changed.")
            return redirect("account")
    made = request.COOKIES.get(_TOKEN_COOKIE, "")
    token = made if constant_time_compare(_digest(made), user.token_digest) else None
    address = config.current().url or request.build_absolute_uri("/").rstrip("/")
    return render(
        request, "server/account.html", {"form": form, "token": token, "address": address}
    )


def issue_token(user: User) -> str:
    """A new API token, which replaces the old one. Only its digest is stored."""
    token = secrets.token_hex(24)
    user.token_digest = _digest(token)
    user.save(update_fields=["token_digest"])
    return token


def token_holder(token: str) -> User | None:
    return User.objects.filter(token_digest=_digest(token), is_active=True).first()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
