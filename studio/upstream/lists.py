"""Reads a server's lists, page by page."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from mcp import Client
from mcp.shared.exceptions import MCPError
from mcp_types import METHOD_NOT_FOUND, PaginatedRequestParams
from pydantic_core import to_json

from studio.upstream.errors import UpstreamError
from studio.upstream.listing import MAX_ITEMS, Json, Listing
from studio.upstream.manifests import with_manifests
from studio.upstream.verbatim import LIST_METHODS, send, unwrap, valid_offers, valid_tools

logger = logging.getLogger(__name__)

MAX_PAGES = 200
MAX_LIST_BYTES = 16 * 1024 * 1024

PageReader = Callable[[Client, str, str | None], Awaitable[Json]]
Warn = Callable[[str], None]


async def read_page(client: Client, method: str, cursor: str | None) -> Json:
    if method == "tools/list":  # From this call alone, the client learns which arguments to repeat as headers.
        return unwrap((await client.session.list_tools(params=PaginatedRequestParams(cursor=cursor))).meta)
    return await send(client, method, {"cursor": cursor} if cursor else {})


async def list_everything(client: Client, read_tools: PageReader = read_page) -> Listing:
    """Reads all of a server's lists. If a list of resources or prompts fails, the tools are still returned."""
    listing, offers = await list_tools(client, read_tools), {}
    problems: list[str] = []
    for key, method in LIST_METHODS.items():
        try:
            offers[key] = await list_offers(client, key, problems.append)
        except (MCPError, UpstreamError):
            problems.append(f"The server did not answer {method}, so endpoints keep its last answer.")
    return await with_manifests(client, replace(listing, offers=offers, problems=listing.problems + problems))


async def learn_headers(client: Client) -> None:
    """Lists the tools, from which the SDK's client learns which arguments to repeat as Mcp-Param-* headers."""
    if client.server_capabilities.tools is not None:
        await _all_pages(client, "tools/list", "tools", MAX_ITEMS)


async def list_tools(client: Client, read: PageReader = read_page) -> Listing:
    if client.server_capabilities.tools is None:
        return Listing([])
    problems: list[str] = []
    tools = await _all_pages(client, "tools/list", "tools", MAX_ITEMS + 1, read, problems.append)
    if len(tools) > MAX_ITEMS:
        raise UpstreamError(f"The server lists more than {MAX_ITEMS:,} tools.")
    listing = valid_tools(tools, client.protocol_version)
    return replace(listing, problems=problems + listing.problems)


async def list_offers(client: Client, key: str, warn: Warn = logger.warning) -> list[Json]:
    capabilities = client.server_capabilities
    if (capabilities.prompts if key == "prompts" else capabilities.resources) is None:
        return []
    try:
        items = await _all_pages(client, LIST_METHODS[key], key, MAX_ITEMS, warn=warn)
    except MCPError as error:
        if error.code != METHOD_NOT_FOUND:
            raise
        return []
    return valid_offers(key, items, client.protocol_version)


async def _all_pages(
    client: Client, method: str, key: str, most: int, read: PageReader = read_page, warn: Warn = logger.warning
) -> list[Any]:
    items: list[Any] = []
    cursors: set[str] = set()
    cursor, size = None, 0
    for _ in range(MAX_PAGES):
        page = await read(client, method, cursor)
        if not isinstance(page.get(key), list):
            raise UpstreamError(f"The server's answer to {method} holds no list of {key}.")
        if (size := size + len(to_json(page[key]))) > MAX_LIST_BYTES:
            raise UpstreamError(f"The server's list of {key} is larger than {MAX_LIST_BYTES:,} bytes.")
        items += page[key]
        if not (isinstance(cursor := page.get("nextCursor"), str) and cursor) or len(items) >= most:
            return items[:most]
        if cursor in cursors:
            warn(f"The server's list of {key} repeats a page's cursor, so it was read only that far.")
            return list({to_json(item): item for item in items}.values())
        cursors.add(cursor)
    raise UpstreamError(f"The server's list of {key} did not end after {MAX_PAGES} pages.")
