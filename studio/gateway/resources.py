"""Answers about resources and prompts: the studio's views, and what shared servers offer."""

import asyncio
from contextlib import suppress
from functools import partial

import anyio
from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS, METHOD_NOT_FOUND

from studio.gateway import relay
from studio.gateway.exchange import Exchange
from studio.gateway.noticing import notice_read
from studio.gateway.revisions import upstream_params
from studio.gateway.routes import reach
from studio.gateway.shelf import may_serve
from studio.gateway.snapshot import Snapshot, UpstreamView
from studio.models import Server
from studio.upstream.connection import Connection
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json

OWN_LIST_SECONDS = 5
_NO_COMPLETION: Json = {"completion": {"values": []}}


async def list_resources(snapshot: Snapshot, exchange: Exchange) -> Json:
    personal = [server for server in snapshot.shelf.servers if server.is_personal]
    own = await asyncio.gather(*(_callers_own(server, exchange) for server in personal))
    return {"resources": [*snapshot.resources, *snapshot.shelf.resources, *(each for some in own for each in some)]}


async def list_templates(snapshot: Snapshot, exchange: Exchange) -> Json:
    return {"resourceTemplates": snapshot.shelf.templates}


async def list_prompts(snapshot: Snapshot, exchange: Exchange) -> Json:
    return {"prompts": snapshot.shelf.prompts}


async def read_resource(snapshot: Snapshot, exchange: Exchange) -> Json:
    uri, params = exchange.params["uri"], upstream_params(exchange.params)
    view = snapshot.view_at(uri)
    if isinstance(view, UpstreamView):
        return await relay.request(view.server, "resources/read", params | {"uri": view.uri}, exchange)
    if view:
        if view.tool:
            notice_read(snapshot, view.tool)
        page = view.page
        return {"contents": [{"uri": uri, "mimeType": page.mime_type, "text": page.html, "_meta": page.meta}]}
    if not (owners := snapshot.shelf.owners_of(uri)):
        raise MCPError(INVALID_PARAMS, f"This endpoint has no resource {uri}.", {"uri": uri})
    for server in owners[:-1]:
        with suppress(MCPError):
            return await relay.request(server, "resources/read", params, exchange)
    return await relay.request(owners[-1], "resources/read", params, exchange)


async def get_prompt(snapshot: Snapshot, exchange: Exchange) -> Json:
    server, name = _origin_of_prompt(snapshot, exchange.params["name"])
    return await relay.request(server, "prompts/get", upstream_params(exchange.params) | {"name": name}, exchange)


async def complete(snapshot: Snapshot, exchange: Exchange) -> Json:
    params = upstream_params(exchange.params)
    if params["ref"]["type"] == "ref/prompt":
        server, name = _origin_of_prompt(snapshot, params["ref"]["name"])
        params["ref"] = {**params["ref"], "name": name}
    elif owners := snapshot.shelf.owners_of(params["ref"]["uri"]):
        server = owners[0]
    else:
        return _NO_COMPLETION
    try:
        return await relay.request(server, "completion/complete", params, exchange)
    except MCPError as error:
        if error.code != METHOD_NOT_FOUND:  # The endpoint offers completions, whether or not each server does.
            raise
        return _NO_COMPLETION


def _origin_of_prompt(snapshot: Snapshot, name: str) -> tuple[Server, str]:
    if origin := snapshot.shelf.prompt_origins.get(name):
        return origin
    raise MCPError(INVALID_PARAMS, f"This endpoint has no prompt {name}.")


async def _callers_own(server: Server, exchange: Exchange) -> list[Json]:
    """A server that is down, or that the caller has not connected, must not cost the rest of the list."""
    with anyio.move_on_after(OWN_LIST_SECONDS), suppress(MCPError, UpstreamError):
        resources = await reach(server, exchange.requester, partial(Connection.list_offers, key="resources"))
        return [resource for resource in resources if may_serve(server, resource["uri"])]
    return []
