"""Who may call an endpoint."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from ipaddress import ip_address
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from django.conf import settings
from django.http.request import split_domain_port
from django.utils import timezone
from oauth2_provider.models import AccessToken as OAuthToken
from starlette.requests import Request

from studio.gateway.snapshot import Snapshot
from studio.models import AccessToken, Endpoint, Role
from studio.public_urls import endpoint_address
from studio.queries.access import Actor, System, role_in
from studio.queries.endpoints import valid_tokens
from studio.secrets.tokens import token_digest

SCOPE_KEY = "genui.caller"


@dataclass(frozen=True)
class Caller:
    key: str
    """Tells it from other callers, and outlasts the refresh of a token."""
    label: str
    user_id: int | None = None
    """The person who signed in. A token may have been handed to anyone, so it has none."""
    editor: Actor | None = None
    """In whose name it may change views, if at all. Each action checks that person's role again."""
    is_read_only: bool = False
    expires_at: datetime | None = None
    is_anonymous: bool = False
    """Its key is then an address, which others may share, and which may change."""
    may_chat: bool = False
    """Whether it may use the agent."""

    @property
    def session_owner(self) -> str:
        return "anyone" if self.is_anonymous else self.key


async def identify(snapshot: Snapshot, request: Request) -> Caller | None:
    """None if the request may not call this endpoint."""
    access = snapshot.endpoint.access
    if access == Endpoint.Access.LOOPBACK and _is_local(request):
        return Caller("local", "This machine", editor=System("chat"), may_chat=True)
    caller = await _bearer_of(snapshot, request)
    if caller is None and access == Endpoint.Access.OPEN:
        address = _address_of(request)
        return Caller(f"address-{address}", f"Anyone, at {address}", is_anonymous=True)
    return caller


def is_ours_or_local(origin: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(origin)
        is_local = parts.scheme == "http" and split_domain_port(parts.netloc)[0] in settings.LOOPBACK_HOSTS
        return is_local or origin == settings.PUBLIC_URL
    return False


async def _bearer_of(snapshot: Snapshot, request: Request) -> Caller | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    digest, host = token_digest(secret.strip()), request.headers.get("host", "")
    caller: Caller | None = snapshot.callers.get((digest, host))
    if caller is None:
        token = snapshot.tokens.get(digest)
        caller = _holder_of(token) if token else await _look_up(snapshot.endpoint, digest, host)
    if caller is None or (caller.expires_at and caller.expires_at <= timezone.now()):
        return None
    snapshot.callers[digest, host] = caller
    return caller


def _holder_of(token: AccessToken) -> Caller:
    editor = token.created_by if token.may_edit else None
    key, label = f"token-{token.pk}", f"Token {token.name}"
    return Caller(key, label, None, editor, token.is_read_only, token.expires_at, may_chat=token.may_chat)


async def _look_up(endpoint: Endpoint, digest: str, host: str) -> Caller | None:
    def look_up() -> Caller | None:
        # A token made a moment ago, in another process, may be ahead of its change event.
        if token := valid_tokens(endpoint.pk).filter(digest=digest).first():
            return _holder_of(token)
        return _signed_in(endpoint, digest, host) if endpoint.access == Endpoint.Access.OAUTH else None

    # Not on the thread that endpoints read on, which wrong tokens could keep busy.
    caller: Caller | None = await database_sync_to_async(look_up, thread_sensitive=False)()
    return caller


def _signed_in(endpoint: Endpoint, digest: str, host: str) -> Caller | None:
    token = OAuthToken.objects.select_related("user", "application").filter(token_checksum=digest).first()
    # The toolkit's own test takes a prefix of the URL, or no audience at all.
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
        may_chat=True,
    )


def _address_of(request: Request) -> str:
    hops = ",".join(request.headers.getlist("x-forwarded-for")).split(",")
    if 0 < settings.PROXY_COUNT <= len(hops) and (address := hops[-settings.PROXY_COUNT].strip()):
        return address[:45]
    return request.client.host if request.client else "an unknown address"


def _is_local(request: Request) -> bool:
    """A tunnel or proxy connects from loopback too, but gives itself away by its headers."""
    host, _ = split_domain_port(request.headers.get("host", ""))
    is_forwarded = "forwarded" in request.headers or "x-forwarded-for" in request.headers
    from_loopback = request.client is not None and ip_address(request.client.host).is_loopback
    return from_loopback and host in settings.LOOPBACK_HOSTS and not is_forwarded
