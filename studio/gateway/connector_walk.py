"""Walks an endpoint's public URL as a host's connector would, one step at a time."""

import re
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import anyio
import httpx2

from studio.models import Endpoint
from studio.upstream.connection import connect
from studio.upstream.diagnosis import diagnose
from studio.upstream.errors import UpstreamError
from studio.upstream.failure_context import FailureContext
from studio.upstream.listing import Json
from studio.upstream.target import HttpTarget

CHECK_HEADER = "genui-connection-test"
WANTS_STREAM = "stream"
"""With this value of the header, the endpoint sends one event, and then keeps the stream open for a while."""
FIRST_EVENT_SECONDS = 5

_REDIRECT_URI = "http://127.0.0.1/callback"
_BUFFERED = {
    "POST": "Progress, questions from tools and the playground's answers will come late or never.",
    "GET": "Calls will work, but older clients will not hear of changed tools. Cloudflare's quick tunnels do this.",
}

Step = Callable[[], Awaitable[str]]


class Walk:
    """Each step returns what it found, or raises UpstreamError. A step relies on those before it."""

    def __init__(self, http: httpx2.AsyncClient, url: str, token: str) -> None:
        self._http, self._url = http, url
        self._headers = {"Authorization": f"Bearer {token}", CHECK_HEADER: "yes"}
        self._target = HttpTarget("http", url, self._headers, allow_private=True)
        self._origin = "://".join(urlsplit(url)[:2])
        self._challenge = ""
        self._server: Json = {}

    def steps(self, access: str) -> Iterator[tuple[str, Step]]:
        if access in (Endpoint.Access.OAUTH, Endpoint.Access.TOKEN):
            yield "Asking without a token", self._ask_without_token
        if access == Endpoint.Access.OAUTH:
            yield "Discovery", self._discover
            yield "Registration", self._register
            yield "Token endpoint", self._reach_token_endpoint
        yield "Tools", self._list_tools
        for method in _BUFFERED:
            yield f"Event stream over {method}", partial(self._read_stream, method)

    async def _ask_without_token(self) -> str:
        ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
        response = await self._request("POST", self._url, 401, json=ping)
        self._challenge = response.headers.get("www-authenticate", "")
        if not self._challenge.startswith("Bearer"):
            raise UpstreamError(
                "The 401 lacks the studio's WWW-Authenticate header. Does a proxy drop it, or ask for a password?"
            )
        return "The endpoint answers 401, and asks for a token."

    async def _discover(self) -> str:
        pointer = re.search(r'resource_metadata="([^"]+)"', self._challenge)
        resource = _json_in(await self._request("GET", pointer and pointer[1], 200))
        if (resource.get("resource"), resource.get("authorization_servers")) != (self._url, [self._origin]):
            raise UpstreamError(f"The resource's metadata is not for {self._url}. Check GENUI_PUBLIC_URL.")
        self._server = _json_in(
            await self._request("GET", f"{self._origin}/.well-known/oauth-authorization-server", 200)
        )
        if self._server.get("issuer") != self._origin:
            raise UpstreamError(f"The metadata's issuer is not {self._origin}. Check GENUI_PUBLIC_URL.")
        return "The metadata leads to the studio's sign-in."

    async def _register(self) -> str:
        wanted = {
            "client_name": "Connection test",
            "redirect_uris": [_REDIRECT_URI],
            "token_endpoint_auth_method": "none",
        }
        client = _json_in(await self._request("POST", self._server.get("registration_endpoint"), 201, json=wanted))
        query = {"client_id": client.get("client_id"), "response_type": "code", "resource": self._url}
        try:
            response = await self._request("GET", self._server.get("authorization_endpoint"), 302, params=query)
        finally:
            proof = {"Authorization": f"Bearer {client.get('registration_access_token')}"}
            # Connectors never delete a client, so a proxy may block this. Unused clients are deleted in time.
            await self._request("DELETE", client.get("registration_client_uri"), None, headers=proof)
        if response.url.join(response.headers.get("location", "")).netloc != response.url.netloc:
            raise UpstreamError("The consent page leads to another site. Does a proxy ask for its own sign-in?")
        return "A client can register, and its user is sent to sign in."

    async def _reach_token_endpoint(self) -> str:
        response = await self._request("POST", self._server.get("token_endpoint"), 400, data={"grant_type": "test"})
        if _json_in(response).get("error") != "unsupported_grant_type":
            raise UpstreamError(f"Something other than the studio answers at {response.url}.")
        return "A client can reach it."

    async def _list_tools(self) -> str:
        async with connect(self._target) as connection:
            count = len((await connection.discover()).tools)
        return f"It answers, and lists {count} tool{'s' * (count != 1)}."

    async def _read_stream(self, method: str) -> str:
        headers = self._headers | {CHECK_HEADER: WANTS_STREAM, "accept": "text/event-stream"}
        try:
            with anyio.move_on_after(FIRST_EVENT_SECONDS):
                async with self._http.stream(method, self._url, headers=headers) as response:
                    _require_status(response, 200)
                    async for _ in response.aiter_bytes():
                        return "Events arrive as they are sent."
        except httpx2.HTTPError as error:
            raise diagnose(self._target, error, FailureContext()) from None
        raise UpstreamError(
            f"No event arrived within {FIRST_EVENT_SECONDS:g} s, so a proxy or tunnel buffers the stream. "
            + _BUFFERED[method]
        )

    async def _request(self, method: str, url: object, status: int | None, **options: Any) -> httpx2.Response:
        # The walk may reach private addresses, so it stays on the studio's origin whatever it is told.
        if not (isinstance(url, str) and url.startswith(f"{self._origin}/")):
            raise UpstreamError(f"The last answer names no URL at {self._origin}. Check GENUI_PUBLIC_URL.")
        try:
            response = await self._http.request(method, url, **options)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise diagnose(self._target, error, FailureContext()) from None
        if status:
            _require_status(response, status)
        return response


def _require_status(response: httpx2.Response, status: int) -> None:
    if response.status_code != status:
        request, url = response.request, response.url.copy_with(query=None)
        raise UpstreamError(
            f"{request.method} {url} got HTTP {response.status_code} instead of {status}. "
            "Does the proxy or tunnel pass this path to the studio unchanged?"
        )


def _json_in(response: httpx2.Response) -> Json:
    try:
        body = response.json()
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise UpstreamError(f"{response.url} answered with something other than JSON, such as a tunnel's own page.")
    return body
