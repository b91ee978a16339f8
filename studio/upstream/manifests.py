"""Reads the manifests of the component packs that a server lists among its resources."""

import base64
from dataclasses import replace

from mcp import Client
from mcp.shared.exceptions import MCPError

from genui.packs import MIME_TYPE
from studio.upstream.listing import Listing
from studio.upstream.verbatim import send

MAX_MANIFESTS = 8
READ_SECONDS = 10


async def with_manifests(client: Client, listing: Listing) -> Listing:
    """The listing with its packs' manifests. A manifest that cannot be read is noted among the problems."""
    uris = [each["uri"] for each in listing.offers.get("resources", []) if each.get("mimeType") == MIME_TYPE]
    manifests, problems = {}, []
    for uri in uris[:MAX_MANIFESTS]:
        try:
            manifests[uri] = await _read(client, uri)
        except (MCPError, LookupError, TypeError, ValueError):
            problems.append(f"The server did not give the text of its component pack at {uri[:200]!r}.")
    if len(uris) > MAX_MANIFESTS:
        problems.append(f"Of its {len(uris)} component packs, only the first {MAX_MANIFESTS} are read.")
    return replace(listing, manifests=manifests, problems=listing.problems + problems)


async def _read(client: Client, uri: str) -> str:
    content = (await send(client, "resources/read", {"uri": uri}, READ_SECONDS))["contents"][0]
    return str(content["text"]) if "text" in content else base64.b64decode(content["blob"]).decode()
