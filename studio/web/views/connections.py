"""A user's OAuth connections: accounts at upstream servers, and clients authorized for endpoints."""

from collections.abc import Callable
from urllib.parse import urlsplit
from uuid import UUID

from channels.db import database_sync_to_async
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from mcp.client.oauth import UserAuth
from oauth2_provider.models import RefreshToken

from studio.actions import connections, grants
from studio.actions.errors import RefusedError
from studio.gateway.secret_store import SecretStore
from studio.models import Server, UpstreamAccount
from studio.queries.access import callable_teams_of, teams_of
from studio.queries.connections import account_name, personal_servers_of
from studio.queries.grants import grants_of
from studio.upstream.errors import UpstreamError
from studio.upstream.oauth import auth_for, explain_oauth_errors
from studio.upstream.target import HttpTarget
from studio.web.pages import SignedInRequest, origin_of

_PENDING = "connecting_server"


@require_safe
def listing(request: SignedInRequest) -> HttpResponse:
    servers = list(personal_servers_of(request.user))
    own = UpstreamAccount.objects.filter(server__in=servers, connected_by=request.user)
    accounts = {account.server_id: account for account in own}
    context = {
        "servers": [(server, accounts.get(server.pk)) for server in servers],
        "grants": [(token, urlsplit(token.resource[0]).path) for token in grants_of(request.user) if token.resource],
    }
    return render(request, "account/connections.html", context | {"teams": teams_of(request.user)})


@require_POST
async def start(request: SignedInRequest, server: int) -> HttpResponse:
    found = await database_sync_to_async(_server)(request, server)
    try:
        target, auth = await _auth(request, found)
        with explain_oauth_errors(target):
            url = (await auth.start_authorization(session_id=request.session.session_key)).url
    except (RefusedError, UpstreamError) as error:
        return await _back(request, found, messages.error, str(error))
    await request.session.aset(_PENDING, found.pk)
    # Not a redirect, since the pages' Content Security Policy lets forms lead only to the studio.
    context = {"url": url, "destination": urlsplit(url).hostname}
    response: HttpResponse = await database_sync_to_async(render)(request, "account/leaving.html", context)
    response["Refresh"] = f"0; url={url}"
    return response


@require_safe
async def finish(request: SignedInRequest, issuer: str) -> HttpResponse:
    if (pending := await request.session.apop(_PENDING, None)) is None:
        messages.error(request, "No sign-in was under way in this browser. Start again.")
        return redirect("connections")
    found = await database_sync_to_async(_server)(request, pending)
    try:
        target, auth = await _auth(request, found)
        with explain_oauth_errors(target):
            came_to = origin_of(request) + request.get_full_path()
            await auth.finish_authorization(came_to, session_id=request.session.session_key)
    except (RefusedError, UpstreamError) as error:
        return await _back(request, found, messages.error, str(error))
    await database_sync_to_async(connections.record_connection)(request.user, found)
    return await _back(request, found, messages.success, f"Connected to {found}.")


@require_POST
async def disconnect(request: SignedInRequest, server: int) -> HttpResponse:
    found = await database_sync_to_async(_server)(request, server)
    try:
        _, auth = await _auth(request, found)
        await auth.delete_tokens()  # This also asks the server to revoke the tokens.
    except (RefusedError, UpstreamError) as error:
        return await _back(request, found, messages.error, str(error))
    await database_sync_to_async(connections.disconnect)(request.user, found)
    return await _back(request, found, messages.success, f"Disconnected from {found}.")


@require_POST
def end_grant(request: SignedInRequest, grant: UUID) -> HttpResponse:
    grants.end_own_grant(get_list_or_404(RefreshToken, user=request.user, token_family=grant)[0])
    messages.success(request, "That client is signed out.")
    return redirect("connections")


def _server(request: SignedInRequest, server: int) -> Server:
    return get_object_or_404(
        Server.objects.filter(team__in=callable_teams_of(request.user)).select_related("team"), pk=server
    )


@database_sync_to_async
def _auth(request: SignedInRequest, server: Server) -> tuple[HttpTarget, UserAuth]:
    connections.require_may_connect(request.user, server)
    target = server.read_target()
    assert isinstance(target, HttpTarget)  # noqa: S101 - no other kind takes a sign-in
    return target, auth_for(target, SecretStore(server.pk), account_name(server, request.user.pk), origin_of(request))


@database_sync_to_async
def _back(request: SignedInRequest, server: Server, say: Callable[..., None], message: str) -> HttpResponse:
    say(request, message)
    return redirect(server if teams_of(request.user).filter(pk=server.team_id).exists() else "connections")
