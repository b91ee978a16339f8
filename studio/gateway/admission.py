"""Decides who may call an endpoint, over MCP and over AG-UI. Django's middleware runs on neither route."""

import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.db import DatabaseError
from django.http.request import HttpRequest, split_domain_port
from django.utils import timezone
from oauth2_provider.models import AccessToken as OAuthToken
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Send

from genui.host_profiles import HOST_ORIGINS
from studio.database.errors import UNAVAILABLE, public_explanation
from studio.gateway.caller import SCOPE_KEY, Caller
from studio.gateway.database import in_thread
from studio.gateway.rate_limiter import RateLimiter
from studio.gateway.snapshot import Snapshot
from studio.gateway.snapshot_cache import SnapshotCache
from studio.gateway.wrap_secret import HOW_TO_GET_IN, lacks_wrap_secret
from studio.models import AccessToken, Endpoint, Role, User
from studio.public_urls import endpoint_address, origin_for
from studio.queries.access import System, role_in
from studio.queries.endpoints import valid_tokens
from studio.queries.threads import may_call_write_tools
from studio.secrets.tokens import token_digest
from studio.webserver.daphne_internals import MAX_MCP_REQUEST_BYTES

logger = logging.getLogger(__name__)


class HttpError(Exception):
    """A refused request. Each protocol puts the message into its own kind of response body."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        self.status, self.message, self.headers = status, message, headers


class Admission:
    """Admits requests to endpoints. The rate limit counts a caller's MCP and AG-UI requests apart."""

    def __init__(self, snapshots: SnapshotCache) -> None:
        self.snapshots = snapshots
        self._rates = RateLimiter()

    async def serve(
        self,
        request: Request,
        send: Send,
        respond: Callable[[Request, Snapshot], Awaitable[ASGIApp]],
        refuse: Callable[[Request, HttpError], ASGIApp],
        cors: dict[str, Any],
    ) -> None:
        """Checks the host, endpoint and origin, then sends the response of `respond`, which must admit the caller.

        `refuse` makes the response to any HttpError. `cors` is CORSMiddleware's options for a listed origin.
        """
        origin, is_listed = request.headers.get("origin"), False
        try:
            snapshot = await self._find_endpoint(request)
            is_listed = _is_listed(origin, snapshot.endpoint)
            if origin and not (is_listed or _is_ours_or_local(origin)):
                advice = "An owner can list it in its settings."
                raise HttpError(403, f"Pages of this origin may not call this endpoint. {advice}")
            if is_listed and request.method == "OPTIONS":  # CORSMiddleware answers a real preflight instead.
                raise HttpError(405, "Send a POST.", {"Allow": ", ".join(cors["allow_methods"])})
            app = await respond(request, snapshot)
        except HttpError as error:
            app = refuse(request, error)
        except DatabaseError as error:
            logger.exception("A request to an endpoint needed the database")
            app = refuse(request, HttpError(503, (public_explanation(error) or UNAVAILABLE).message))
        except ClientDisconnect:
            return
        if origin and is_listed:
            app = CORSMiddleware(app, allow_origins=[origin], allow_headers=["*"], **cors)
        await app(request.scope, request.receive, send)

    async def admit_to_mcp(self, request: Request, snapshot: Snapshot) -> Caller:
        if (caller := await _identify(request, snapshot)) is None:
            raise _unauthorized(request, snapshot.endpoint)
        request.scope[SCOPE_KEY] = caller  # Set first, so that a refusal for its rate can name the caller.
        self._count_request(caller.key, snapshot.endpoint)
        return caller

    async def admit_to_agent(self, request: Request, snapshot: Snapshot) -> Caller:
        """Unlike MCP, the agent accepts a member's session cookie, and refuses anonymous callers."""
        caller = await _identify_for_agent(request, snapshot)
        if caller is None or caller.is_anonymous:
            message = "The agent uses the team's model, so it needs a signed-in member, or a token with agent access."
            raise _challenge(HOW_TO_GET_IN if _needs_wrap_secret(request, snapshot.endpoint) else message)
        if not caller.may_use_agent:
            raise HttpError(403, "This token has no agent access. An owner can allow that on a new token.")
        self._count_request(f"agent-{caller.key}", snapshot.endpoint)
        return caller

    async def still_admits_to_agent(self, request: Request, snapshot: Snapshot, caller: Caller) -> bool:
        """Whether the caller of a run under way may still do all that they could when it began."""
        if caller.grant_id:  # The client may have refreshed the token that the request came with.
            current = await in_thread(
                _oauth_caller, snapshot.endpoint, request.headers["host"], refresh_token__token_family=caller.grant_id
            )
        else:
            current = await _identify_for_agent(request, snapshot)
        return current is not None and current.may_use_agent and (caller.is_read_only or not current.is_read_only)

    async def wait_until_access_ends(self, request: Request, snapshot: Snapshot | None) -> None:
        """Returns once the request would no longer be admitted to MCP, or the database cannot confirm that it would."""
        with suppress(DatabaseError):
            while snapshot and await _identify(request, snapshot):
                snapshot = await self.snapshots.successor(snapshot)

    async def _find_endpoint(self, request: Request) -> Snapshot:
        if split_domain_port(request.headers.get("host", ""))[0] not in settings.ALLOWED_HOSTS:
            raise HttpError(421, "The studio does not go by this host name. An operator can set GENUI_PUBLIC_URL.")
        if (snapshot := await self.snapshots.get(request.scope["url_route"]["kwargs"]["address"])) is None:
            if lacks_wrap_secret(request.scope) and not settings.EXTERNAL_URL:
                raise _challenge(HOW_TO_GET_IN)
            raise HttpError(404, "There is no endpoint at this URL. Copy it from the studio's endpoint page.")
        return snapshot

    def _count_request(self, key: str, endpoint: Endpoint) -> None:
        limit = endpoint.requests_per_minute
        if limit and (wait := math.ceil(self._rates.wait_for(endpoint.pk, key, limit))):
            message = f"This endpoint takes {limit} requests a minute from each caller. Try again in {wait} s."
            raise HttpError(429, message, {"Retry-After": str(wait)})


async def read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MCP_REQUEST_BYTES:
            raise HttpError(413, f"A request takes at most {MAX_MCP_REQUEST_BYTES:,} bytes.")
    return bytes(body)


async def _identify(request: Request, snapshot: Snapshot) -> Caller | None:
    """The caller under the endpoint's access setting, or None if that setting keeps the request out."""
    access = snapshot.endpoint.access
    if access == Endpoint.Access.LOOPBACK and _is_local(request) and not lacks_wrap_secret(request.scope):
        return Caller("local", "This machine", editor=System("chat"), may_use_agent=True)
    caller = await _bearer_caller(request, snapshot)
    if caller is None and access == Endpoint.Access.OPEN:
        address = _client_address(request)
        return Caller(f"address-{address}", f"Anyone, at {address}", is_anonymous=True)
    return caller


async def _identify_for_agent(request: Request, snapshot: Snapshot) -> Caller | None:
    return await _cookie_caller(request, snapshot.endpoint) or await _identify(request, snapshot)


async def _bearer_caller(request: Request, snapshot: Snapshot) -> Caller | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    digest, host = token_digest(secret.strip()), request.headers.get("host", "")
    caller = snapshot.callers.get((digest, host))
    if caller is None:
        token = snapshot.tokens.get(digest)
        caller = _token_caller(token) if token else await in_thread(_look_up_bearer, snapshot.endpoint, digest, host)
    if caller is None or (caller.expires_at and caller.expires_at <= timezone.now()):
        return None
    snapshot.callers[digest, host] = caller
    return caller


def _token_caller(token: AccessToken) -> Caller:
    editor = token.created_by if token.may_edit else None
    key, label = f"token-{token.pk}", f"Token {token.name}"
    return Caller(key, label, None, editor, token.is_read_only, token.expires_at, may_use_agent=token.may_chat)


def _look_up_bearer(endpoint: Endpoint, digest: str, host: str) -> Caller | None:
    # A token that another process has just made may be used before its change event arrives.
    if token := valid_tokens(endpoint.pk).filter(digest=digest).first():
        return _token_caller(token)
    return _oauth_caller(endpoint, host, token_checksum=digest)


def _oauth_caller(endpoint: Endpoint, host: str, **lookup: object) -> Caller | None:
    if endpoint.access != Endpoint.Access.OAUTH:
        return None
    token = OAuthToken.objects.select_related("user", "application", "refresh_token").filter(**lookup).first()
    # django-oauth-toolkit's own audience check accepts a prefix of the URL, or no audience at all.
    if not (token and token.user and [endpoint_address(url, host) for url in token.resource] == [endpoint.address]):
        return None
    if (role := role_in(token.user, endpoint.team)) is None:
        return None
    return Caller(
        f"user-{token.user_id}-client-{token.application_id}",
        f"{token.user}, with {token.application.name or 'a client'}"[:250],
        token.user_id,
        editor=token.user if role >= Role.EDITOR else None,
        expires_at=token.expires,
        grant_id=token.refresh_token.token_family if hasattr(token, "refresh_token") else None,
        may_use_agent=True,
    )


async def _cookie_caller(request: Request, endpoint: Endpoint) -> Caller | None:
    """The member whose session cookie came from a studio page. A browser sends the cookie from other pages too."""
    session_key, origin = request.cookies.get(settings.SESSION_COOKIE_NAME), request.headers.get("origin")
    is_ours = origin and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc == request.headers.get("host"))
    if not (session_key and is_ours) or "authorization" in request.headers:
        return None
    return await in_thread(_look_up_member, session_key, endpoint)


def _look_up_member(session_key: str, endpoint: Endpoint) -> Caller | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    if not isinstance(user, User) or (role := role_in(user, endpoint.team)) is None or role < Role.VIEWER:
        return None
    editor, is_read_only = user if role >= Role.EDITOR else None, not may_call_write_tools(role, endpoint)
    label = f"{user}, in the playground"
    return Caller(f"user-{user.pk}", label, user.pk, editor, is_read_only, may_use_agent=True, member=user)


def _unauthorized(request: Request, endpoint: Endpoint) -> HttpError:
    has_token = "authorization" in request.headers
    challenge = ['error="invalid_token"'] if has_token else []
    message = "This endpoint needs a token, in the header Authorization: Bearer <token>."
    if endpoint.access == Endpoint.Access.OAUTH:
        metadata = f"{origin_for(request.headers['host'])}/.well-known/oauth-protected-resource{request.scope['path']}"
        challenge += [f'resource_metadata="{metadata}"', 'scope="mcp"']
        message = "This endpoint needs a sign-in through OAuth, or a token."
    if has_token:
        message = "This token is not valid for this endpoint. It may have expired, or been revoked."
    if _needs_wrap_secret(request, endpoint):
        message = f"{message} {HOW_TO_GET_IN}" if has_token else HOW_TO_GET_IN
    return _challenge(message, *challenge)


def _challenge(message: str, *parameters: str) -> HttpError:
    return HttpError(401, message, {"WWW-Authenticate": f"Bearer {', '.join(parameters)}".strip()})


def _needs_wrap_secret(request: Request, endpoint: Endpoint) -> bool:
    return endpoint.access == Endpoint.Access.LOOPBACK and lacks_wrap_secret(request.scope)


def _is_listed(origin: str | None, endpoint: Endpoint) -> bool:
    """The hosts' own origins count as listed on the endpoints that their connectors can use."""
    if origin in HOST_ORIGINS:
        is_public = endpoint.access == Endpoint.Access.OPEN and bool(settings.EXTERNAL_URL)
        if is_public or endpoint.access == Endpoint.Access.OAUTH:
            return True
    return origin in endpoint.allowed_origins


def _is_ours_or_local(origin: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(origin)
        is_local = parts.scheme == "http" and split_domain_port(parts.netloc)[0] in settings.LOOPBACK_HOSTS
        return is_local or origin == settings.PUBLIC_URL
    return False


def _client_address(request: Request) -> str:
    hops = ",".join(request.headers.getlist("x-forwarded-for")).split(",")
    if 0 < settings.PROXY_COUNT <= len(hops) and (address := hops[-settings.PROXY_COUNT].strip()):
        return address[:45]
    return request.client.host if request.client else "an unknown address"


def _is_local(request: Request) -> bool:
    """Whether the request began on this machine. A tunnel or proxy connects from loopback too, but adds headers."""
    host, _ = split_domain_port(request.headers.get("host", ""))
    is_forwarded = "forwarded" in request.headers or "x-forwarded-for" in request.headers
    from_loopback = request.client is not None and ip_address(request.client.host).is_loopback
    return from_loopback and host in settings.LOOPBACK_HOSTS and not is_forwarded
