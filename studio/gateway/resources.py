"""Handlers for resources, prompts and completions: the studio's views, and what shared servers offer."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import chain

import anyio
from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS, METHOD_NOT_FOUND

from studio.gateway import relay
from studio.gateway.mcp_request import McpRequest
from studio.gateway.resource_index import may_serve
from studio.gateway.revisions import upstream_params
from studio.gateway.routing import with_connection
from studio.gateway.snapshot import Snapshot, UpstreamView
from studio.gateway.triggers import generate_view_if_due
from studio.gateway.ui_tools.prompt import DESIGN_PROMPT, complete_design_prompt, design_prompt
from studio.models import Server
from studio.upstream.connection import Connection
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json

PERSONAL_LIST_SECONDS = 5
_NO_COMPLETION: Json = {"completion": {"values": []}}


async def list_resources(snapshot: Snapshot, request: McpRequest) -> Json:
    index = snapshot.resource_index
    personal = await asyncio.gather(*(_personal_resources(each, request) for each in index.servers if each.is_personal))
    return {"resources": list(chain(snapshot.resources, index.resources, *personal))}


async def list_templates(snapshot: Snapshot, request: McpRequest) -> Json:
    return {"resourceTemplates": snapshot.resource_index.templates}


async def list_prompts(snapshot: Snapshot, request: McpRequest) -> Json:
    prompts = snapshot.resource_index.prompts
    if snapshot.editor_behind(request.caller):  # Ours replaces an upstream's of the same name, as our tools do.
        prompts = [*(each for each in prompts if each["name"] != DESIGN_PROMPT["name"]), DESIGN_PROMPT]
    return {"prompts": prompts}


async def read_resource(snapshot: Snapshot, request: McpRequest) -> Json:
    uri, params = request.params["uri"], upstream_params(request.params)
    view = snapshot.view_at(uri)
    if isinstance(view, UpstreamView):
        return await relay.forward(view.server, "resources/read", params | {"uri": view.uri}, request)
    if view:
        if view.tool:
            generate_view_if_due(snapshot, view.tool)
        page = view.page
        return {"contents": [{"uri": uri, "mimeType": page.mime_type, "text": page.html, "_meta": page.meta}]}
    if not (owners := snapshot.resource_index.owners_of(uri)):
        raise MCPError(INVALID_PARAMS, f"This endpoint has no resource {uri}.", {"uri": uri})
    for server in owners[:-1]:
        with suppress(MCPError):
            return await relay.forward(server, "resources/read", params, request)
    return await relay.forward(owners[-1], "resources/read", params, request)


async def get_prompt(snapshot: Snapshot, request: McpRequest) -> Json:
    if _is_our_prompt(snapshot, request, request.params["name"]):
        return design_prompt(request.params.get("arguments") or {})
    server, name = _origin_of_prompt(snapshot, request.params["name"])
    return await relay.forward(server, "prompts/get", upstream_params(request.params) | {"name": name}, request)


async def complete(snapshot: Snapshot, request: McpRequest) -> Json:
    params = upstream_params(request.params)
    if params["ref"]["type"] == "ref/prompt":
        if _is_our_prompt(snapshot, request, params["ref"]["name"]):
            names = (name for name, served in snapshot.tools.items() if request.caller.may_call(served.tool))
            return complete_design_prompt(params["argument"], names)
        server, name = _origin_of_prompt(snapshot, params["ref"]["name"])
        params["ref"] = {**params["ref"], "name": name}
    elif owners := snapshot.resource_index.owners_of(params["ref"]["uri"]):
        server = owners[0]
    else:
        return _NO_COMPLETION
    try:
        return await relay.forward(server, "completion/complete", params, request)
    except MCPError as error:
        if error.code != METHOD_NOT_FOUND:  # The endpoint offers completions, whether or not each server does.
            raise
        return _NO_COMPLETION


def _is_our_prompt(snapshot: Snapshot, request: McpRequest, name: str) -> bool:
    return name == DESIGN_PROMPT["name"] and snapshot.editor_behind(request.caller) is not None


def _origin_of_prompt(snapshot: Snapshot, name: str) -> tuple[Server, str]:
    if origin := snapshot.resource_index.prompt_origins.get(name):
        return origin
    raise MCPError(INVALID_PARAMS, f"This endpoint has no prompt {name}.")


async def _personal_resources(server: Server, request: McpRequest) -> list[Json]:
    """The resources that a server lists for this user's account, or none if it is down or not connected."""
    with anyio.move_on_after(PERSONAL_LIST_SECONDS), suppress(MCPError, UpstreamError):
        resources = await with_connection(server, request.requester, partial(Connection.list_offers, key="resources"))
        return [resource for resource in resources if may_serve(server, resource["uri"])]
    return []
