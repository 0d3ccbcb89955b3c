"""A client for a site's JSON API, which docs/api.md describes."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from mljudge.errors import JudgeError, UserError

TIMEOUT_SECONDS = 60
# How long a site may be away, as in a restart, while its verdict is awaited.
PATIENCE_SECONDS = 120


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would carry the token to wherever it points."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


class Client:
    """A refusal raises UserError. A site that fails or does not answer raises JudgeError."""

    def __init__(self, server: str, token: str) -> None:
        self.server, self._token = server.strip().rstrip("/"), token.strip()
        if not self.server.lower().startswith(("http://", "https://")):
            raise UserError(f"{server}: the site's address must start with http:// or https://")
        if not (self._token.isascii() and self._token.isalnum()):
            raise UserError("that is not a token; copy it again from the site's account page")
        self._opener = build_opener(_NoRedirects)

    def submit(self, **fields: str) -> dict[str, Any]:
        """Make a submission. Once this returns, the site has stored it."""
        return self._call("/api/submissions", json.dumps(fields).encode())

    def submission(self, number: int, wait: bool = False) -> dict[str, Any]:
        """A submission as it stands. If `wait`, the site answers once it has news."""
        return self._call(f"/api/submissions/{number}" + "?wait" * wait)

    def wait(
        self, submission: dict[str, Any], progress: Callable[[str], None] = lambda status: None
    ) -> dict[str, Any]:
        """The submission once it is judged."""
        began = answered = due = time.monotonic()
        while submission["status"] != "done":
            progress(submission["status"])
            # A site that is away, or too busy to let us wait, is asked less and less often.
            time.sleep(max(due - time.monotonic(), 0))
            due = time.monotonic() + min(0.05 + (time.monotonic() - began) / 5, 3)
            try:
                submission = self.submission(int(submission["id"]), wait=True)
                answered = time.monotonic()
            except JudgeError:
                if time.monotonic() - answered > PATIENCE_SECONDS:
                    raise
        return submission

    def with_location(self, submission: dict[str, Any]) -> dict[str, Any]:
        """A judged submission with its faulty line, if the site finds that within one wait."""
        if submission.get("locating"):
            with suppress(JudgeError):
                later = self.submission(int(submission["id"]), wait=True)
                return later if later["status"] == "done" else submission
        return submission

    def _call(self, path: str, body: bytes | None = None) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        try:
            request = Request(self.server + path, body, headers)
            with self._opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                answer = _object(response.read())
        except HTTPError as error:
            with error:
                message = _object(error.read()).get("error", f"HTTP {error.code} {error.reason}")
            if moved := error.headers.get("Location"):
                message = f"the site has moved to {moved.removesuffix(path)}"
            failure = JudgeError if error.code >= 500 else UserError
            raise failure(f"{self.server}: {message}") from None
        except ValueError as error:
            raise UserError(f"{self.server}: not a valid address: {error}") from None
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise JudgeError(f"{self.server} does not answer: {cause}") from None
        if not answer.keys() >= {"id", "status"}:
            raise UserError(f"{self.server}: this is not an mljudge site")
        return answer


def _object(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
