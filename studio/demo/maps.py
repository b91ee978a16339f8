"""A second server, which knows where things are and publishes a component pack: `python -m studio.demo.maps`."""

from importlib.resources import files
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import ToolAnnotations
from pydantic import Field

from genui.packs import MIME_TYPE
from studio.demo.data import PLACES, Place

server = MCPServer("genui-demo-maps", title="Demo maps", log_level="WARNING")


@server.tool(title="Find a merchant", annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
def geocode_merchant(
    name: Annotated[str, Field(description="As a bank statement has it, such as Hotel Girasole.")],
) -> Place:
    """Gives the position of a merchant's premises, from a local list."""
    for place in PLACES:
        if name.strip().casefold() == place.name.casefold():
            return place
    raise ToolError(f"No merchant is called {name}. The known ones are {', '.join(place.name for place in PLACES)}.")


@server.resource("pack://maps", title="The maps component pack", mime_type=MIME_TYPE)
def maps_pack() -> str:
    """Declares maps:MapView."""
    return files("studio.demo").joinpath("maps.pack.json").read_text(encoding="utf-8")


if __name__ == "__main__":
    server.run()
