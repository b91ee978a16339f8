"""Registers OAuth clients, by dynamic registration or by a client ID metadata document."""

import json
import time
from typing import Any

import httpx2
from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse, JsonResponse
from oauth2_provider.cimd import CIMDError
from oauth2_provider.settings import oauth2_settings
from oauth2_provider.views import DynamicClientRegistrationManagementView, DynamicClientRegistrationView
from pydantic import TypeAdapter, ValidationError

from studio.upstream.guard import guarded_client

FETCH_SECONDS = 5
MAX_DOCUMENT_BYTES = 16 * 1024
DOCUMENT_LIFETIME_SECONDS = 60 * 60

_METADATA = TypeAdapter(dict[str, Any])


class _WithBody:
    """A request with another body. Django has no public way to replace a request's body."""

    def __init__(self, request: HttpRequest, body: bytes) -> None:
        self._request, self.body = request, body

    def __getattr__(self, name: str) -> Any:
        return getattr(self._request, name)


class Registration(DynamicClientRegistrationView):
    def post(self, request: HttpRequest) -> HttpResponse:
        if not ratelimit.consume(request, action="register_client"):
            slow_down = {"error": "temporarily_unavailable", "error_description": "Too many. Try again in a minute."}
            return JsonResponse(slow_down, status=429)
        try:
            cleaned = _WithBody(request, json.dumps(_read_metadata(request.body)).encode())
        except ValueError as error:
            return JsonResponse({"error": "invalid_client_metadata", "error_description": str(error)}, status=400)
        response: HttpResponse = super().post(cleaned)
        return response


class RegisteredClient(DynamicClientRegistrationManagementView):
    """A registration cannot be updated, so that a changed client cannot keep the consent that users gave."""

    http_method_names = ["get", "delete"]


class GuardedFetcher:
    """Fetches a client's metadata document through the address guard, because anyone can choose its URL."""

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
            return _as_public_client(_read_metadata(body)), DOCUMENT_LIFETIME_SECONDS
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            raise CIMDError(str(error)) from None


def _as_public_client(metadata: dict[str, Any]) -> dict[str, Any]:
    """A client that prefers another way to authenticate, as ChatGPT does, may offer to do without one."""
    offered = metadata.get("token_endpoint_auth_methods_supported")
    can_be_public = isinstance(offered, list) and "none" in offered
    return metadata | {"token_endpoint_auth_method": "none"} if can_be_public else metadata


def _read_metadata(body: bytes) -> dict[str, Any]:
    if len(body) > MAX_DOCUMENT_BYTES:
        raise ValueError("It is larger than 16 KiB.")
    try:
        given = _METADATA.validate_json(body)
    except ValidationError:
        raise ValueError("It must be a JSON object, in UTF-8.") from None
    metadata = {name: value for name, value in given.items() if value is not None}
    if not isinstance(name := metadata.get("client_name", ""), str) or not name.isprintable() or b"\\u0000" in body:
        raise ValueError("Its client_name and redirect_uris must be printable text.")
    # The toolkit refuses a client that names another grant, such as the device flow, so every client gets only ours.
    return metadata | {"grant_types": list(oauth2_settings.OAUTH2_GRANT_TYPES_SUPPORTED)}
