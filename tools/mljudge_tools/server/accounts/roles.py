"""Keep a view for those who have a role."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from mljudge_tools.server.refusal import Refusal

View = Callable[..., HttpResponse]


def _only(quality: str, who: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not getattr(request.user, quality):
                raise Refusal(f"This is for {who}.", 403)
            return view(request, *args, **kwargs)

        return login_required(checked)

    return decorate


staff_only = _only("is_staff", "organisers and teaching assistants")
organisers_only = _only("is_organiser", "organisers")
