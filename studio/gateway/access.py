"""Who may call an endpoint."""

from ipaddress import ip_address

from channels.db import database_sync_to_async
from django.conf import settings
from django.http.request import split_domain_port
from starlette.requests import Request

from studio.gateway.snapshot import Snapshot
from studio.infra.secrets import token_digest
from studio.models import Endpoint
from studio.queries.endpoints import valid_tokens


async def may_call(snapshot: Snapshot, request: Request) -> bool:
    if snapshot.endpoint.access == Endpoint.Access.LOOPBACK and _is_local(request):
        return True
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return False
    digest = token_digest(token.strip())
    if digest in snapshot.token_digests:
        return True
    # A token made a moment ago, in another process, may be ahead of its change event.
    return await database_sync_to_async(valid_tokens(snapshot.endpoint.pk).filter(digest=digest).exists)()


def _is_local(request: Request) -> bool:
    """A tunnel or proxy connects from loopback too, but gives itself away by its headers."""
    host, _ = split_domain_port(request.headers.get("host", ""))
    is_forwarded = "forwarded" in request.headers or "x-forwarded-for" in request.headers
    from_loopback = request.client is not None and ip_address(request.client.host).is_loopback
    return from_loopback and host in settings.LOOPBACK_HOSTS and not is_forwarded
