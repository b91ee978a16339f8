"""Who may call an endpoint."""

from dataclasses import dataclass
from ipaddress import ip_address

from channels.db import database_sync_to_async
from django.conf import settings
from django.http.request import split_domain_port
from starlette.requests import Request

from studio.gateway.snapshot import Snapshot
from studio.infra.secrets import token_digest
from studio.models import AccessToken, Endpoint
from studio.queries.access import Actor, System
from studio.queries.endpoints import valid_tokens

SCOPE_KEY = "genui.caller"


@dataclass(frozen=True)
class Caller:
    editor: Actor | None
    """In whose name it may change views, if at all. Each action checks that person's role again."""


async def identify(snapshot: Snapshot, request: Request) -> Caller | None:
    """None if the request may not call this endpoint."""
    if snapshot.endpoint.access == Endpoint.Access.LOOPBACK and _is_local(request):
        return Caller(editor=System("chat"))
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    digest = token_digest(secret.strip())
    # A token made a moment ago, in another process, may be ahead of its change event.
    token = snapshot.tokens.get(digest) or await _look_up(snapshot.endpoint, digest)
    return Caller(editor=token.created_by if token.may_edit else None) if token else None


@database_sync_to_async
def _look_up(endpoint: Endpoint, digest: str) -> AccessToken | None:
    return valid_tokens(endpoint.pk).filter(digest=digest).first()


def _is_local(request: Request) -> bool:
    """A tunnel or proxy connects from loopback too, but gives itself away by its headers."""
    host, _ = split_domain_port(request.headers.get("host", ""))
    is_forwarded = "forwarded" in request.headers or "x-forwarded-for" in request.headers
    from_loopback = request.client is not None and ip_address(request.client.host).is_loopback
    return from_loopback and host in settings.LOOPBACK_HOSTS and not is_forwarded
