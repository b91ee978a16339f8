"""A second server, which knows where things are and publishes a component pack: `python -m studio.demo.maps`."""

import gc
from dataclasses import dataclass
from importlib.resources import files
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import ToolAnnotations
from pydantic import Field

from genui.packs import MIME_TYPE
from studio.demo.data import PARCELS, PLACES, Parcel, Place

READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)

server = MCPServer("genui-demo-maps", title="Demo maps", log_level="WARNING")


@dataclass
class Parcels:
    parcels: list[Parcel]


@server.tool(title="Find a merchant", annotations=READ_ONLY)
def geocode_merchant(
    name: Annotated[str, Field(description="As a bank statement has it, such as Hotel Girasole.")],
) -> Place:
    """Gives the position of a merchant's premises, from a local list."""
    for place in PLACES:
        if name.strip().casefold() == place.name.casefold():
            return place
    raise ToolError(f"No merchant is called {name}. The known ones are {', '.join(place.name for place in PLACES)}.")


@server.tool(title="Parcels", annotations=READ_ONLY)
def list_parcels() -> Parcels:
    """Lists the shop's parcels that are on the road, with where each was last scanned."""
    return Parcels(PARCELS)


@server.resource("pack://maps", title="The maps component pack", mime_type=MIME_TYPE)
def maps_pack() -> str:
    """Declares maps:MapView."""
    return files("studio.demo").joinpath("maps.pack.json").read_text(encoding="utf-8")


if __name__ == "__main__":
    gc.freeze()  # Or the exit would search every imported module for garbage.
    server.run()
