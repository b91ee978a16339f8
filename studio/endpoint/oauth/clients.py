"""How a client becomes known: by registering, or by the document at its ID."""

import json
import time
from contextlib import suppress
from typing import Any

import httpx2
from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse, JsonResponse
from oauth2_provider.cimd import CIMDError
from oauth2_provider.settings import oauth2_settings
from oauth2_provider.views import DynamicClientRegistrationView

from studio.upstream.guard import guarded_client

FETCH_SECONDS = 5
MAX_DOCUMENT_BYTES = 16 * 1024
DOCUMENT_LIFETIME_SECONDS = 60 * 60


class Registration(DynamicClientRegistrationView):
    def post(self, request: HttpRequest) -> HttpResponse:
        if not ratelimit.consume(request, action="register_client"):
            slow_down = {"error": "temporarily_unavailable", "error_description": "Too many. Try again in a minute."}
            return JsonResponse(slow_down, status=429)
        if len(request.body) > MAX_DOCUMENT_BYTES:
            too_large = {"error": "invalid_client_metadata", "error_description": "It is larger than 16 KiB."}
            return JsonResponse(too_large, status=400)
        with suppress(ValueError, TypeError, RecursionError):  # The toolkit says what is wrong with it.
            request._body = json.dumps(_for_our_grants(json.loads(request.body))).encode()
        response: HttpResponse = super().post(request)
        return response


class GuardedFetcher:
    """Anyone can name a URL as a client's ID, so it is fetched as a team's server would be."""

    def fetch(self, client_id: str) -> tuple[dict[str, Any], int]:
        deadline, body = time.monotonic() + FETCH_SECONDS, b""
        headers = {"accept": "application/json", "accept-encoding": "identity"}
        try:
            with (
                guarded_client(allow_private=False) as client,
                client.stream("GET", client_id, headers=headers, timeout=FETCH_SECONDS) as response,
            ):
                for chunk in response.raise_for_status().iter_raw():
                    if len(body := body + chunk) > MAX_DOCUMENT_BYTES or time.monotonic() > deadline:
                        raise CIMDError("the document is too large or too slow")
            return _for_our_grants(json.loads(body)), DOCUMENT_LIFETIME_SECONDS
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, TypeError, RecursionError) as error:
            raise CIMDError(str(error)) from None


def _for_our_grants(metadata: dict[str, Any]) -> dict[str, Any]:
    """The toolkit refuses a client that names a second grant, such as the device flow, so it gets ours alone."""
    return metadata | {"grant_types": list(oauth2_settings.OAUTH2_GRANT_TYPES_SUPPORTED)}
