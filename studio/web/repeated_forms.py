"""Makes every form safe to send twice: a repeat does nothing, and gets the response of the first request.

Django masks the CSRF token anew each time that it renders a page, so the token and the fields together identify one
submission, and forms need nothing more. A form that stays on its page can be sent again on purpose, which
`submissions.js` tells from a double click with a header.
"""

import asyncio
import base64
import hashlib
import json
import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from studio.actions import submissions
from studio.database.state import release_connection
from studio.secrets.encryption import decrypt, encrypt
from studio.web.failures import failure

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.1
MAX_WAIT_SECONDS = 120
_TOKEN_FIELD = "csrfmiddlewaretoken"  # noqa: S105
_CLAIM = "genui.submission"


@dataclass(frozen=True)
class _Fingerprint:
    key: submissions.SubmissionKey
    secret: str
    """Encrypts the response, which may hold a new token or session. Only the same request can derive it."""


class RepeatedFormsMiddleware(MiddlewareMixin):
    """Goes before the session and CSRF middleware: a repeat needs the cookies that they set, and may predate them."""

    async def __acall__(self, request: HttpRequest) -> HttpResponseBase:
        """Finishes a form although its client has gone, since a browser drops the first request on a second click."""
        if not _may_be_form(request):
            return await super().__acall__(request)
        handling = asyncio.ensure_future(super().__acall__(request))
        try:
            return await asyncio.shield(handling)
        finally:
            while not handling.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([handling])

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if not _may_be_form(request) or getattr(view, "csrf_exempt", False) or _TOKEN_FIELD not in request.POST:
            return None
        fingerprint = _fingerprint(request)
        # A script may send the cookie's own value with every form. Then only requests that overlap are repeats.
        is_from_page = len(request.POST[_TOKEN_FIELD]) == CSRF_TOKEN_LENGTH
        try:
            submissions.forget_answered(fingerprint.key, keep_own=is_from_page)
            return _claim_or_replay(request, fingerprint)
        except DatabaseError:
            return None  # A form that writes will fail as well, and one that only reads can still work.

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if fingerprint := request.META.get(_CLAIM):
            is_done = response.status_code < 400 and "Content-Disposition" not in response
            try:
                if is_done and isinstance(response, HttpResponse):
                    submissions.record_response(fingerprint.key, _seal(request, response, fingerprint.secret))
                else:  # A refused form may be tried again, and a download changes nothing.
                    submissions.release(fingerprint.key)
            except DatabaseError as error:
                logger.warning("The response to a form was not recorded: %s", error)
        return response


def _may_be_form(request: HttpRequest) -> bool:
    """A view's tool call has its CSRF token in a header. Each such call counts, and ends with its client."""
    has_cookie = settings.CSRF_COOKIE_NAME in request.COOKIES
    return request.method == "POST" and has_cookie and "X-CSRFToken" not in request.headers


def _fingerprint(request: HttpRequest) -> _Fingerprint:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append([name, upload.name, *(hashlib.sha256(chunk).hexdigest() for chunk in upload.chunks())])
            upload.seek(0)
    headers = [request.headers.get(name) for name in ("HX-Request", "X-Form-Attempt")]
    content = json.dumps([request.get_full_path(), headers, list(request.POST.lists()), files])

    def digest(purpose: str, text: str) -> str:
        return salted_hmac(f"studio.submissions.{purpose}", text, algorithm="sha256").hexdigest()

    key = submissions.SubmissionKey(digest("page", request.POST[_TOKEN_FIELD])[:32], digest("content", content)[:32])
    return _Fingerprint(key, digest("secret", content))


def _claim_or_replay(request: HttpRequest, fingerprint: _Fingerprint) -> HttpResponse | None:
    """The response of the first request, once there is one. Returns None if this request is to be handled."""
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    while first := submissions.claim(fingerprint.key):
        if first.sealed_response:
            return _unseal(request, first.sealed_response, fingerprint.secret)
        if time.monotonic() > deadline:
            advice = "This form was sent before, and has no answer yet. Open its page again to see whether it worked."
            return failure(request, "Already sent", advice, 409)
        release_connection()
        time.sleep(POLL_SECONDS)
    request.META[_CLAIM] = fingerprint
    return None


def _browser(cookies: dict[str, str]) -> list[str]:
    return [cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)]


def _seal(request: HttpRequest, response: HttpResponse, secret: str) -> str:
    afterwards = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    stored = {
        "browsers": [_browser(request.COOKIES), _browser(afterwards)],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "body": base64.b64encode(response.content).decode(),
    }
    return encrypt(json.dumps(stored), secret)


def _unseal(request: HttpRequest, sealed: str, secret: str) -> HttpResponse | None:
    """The stored response, but only for the browser that sent the form, whether or not it got the new cookies."""
    stored = json.loads(decrypt(sealed, [secret]))
    if _browser(request.COOKIES) not in stored["browsers"]:
        return None
    response = HttpResponse(base64.b64decode(stored["body"]), status=stored["status"], headers=stored["headers"])
    for cookie in stored["cookies"]:
        response.cookies.load(cookie)
    return response
