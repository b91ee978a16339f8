"""An in-process client of an endpoint, for the agent and its views. It uses the same handlers as MCP clients."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from mcp.shared.exceptions import MCPError

from genui.definitions import is_read_only
from genui.dialects.aliases import audience_of
from studio.actions.errors import RefusedError
from studio.gateway import relay, tools
from studio.gateway.caller import Caller
from studio.gateway.database import in_thread
from studio.gateway.mcp_request import McpRequest
from studio.gateway.snapshot import ServedTool, Snapshot, load_snapshot
from studio.gateway.snapshot_cache import SnapshotCache
from studio.gateway.ui_tools.definitions import UI_TOOLS
from studio.gateway.upstream_views import linked_uri
from studio.upstream.listing import Json

DIALECT = "mcp-apps"


@dataclass(frozen=True)
class ListedTool:
    definition: Json
    served: ServedTool | None
    """None for the studio's own tools."""
    is_builder: bool

    @property
    def name(self) -> str:
        return str(self.definition["name"])

    @property
    def id(self) -> str | None:
        """Identifies an upstream's tool, whatever the endpoint calls it."""
        return self.served.tool.uid.hex if self.served else None

    @property
    def is_read_only(self) -> bool:
        return self.served.is_read_only if self.served else is_read_only(self.definition)

    @property
    def is_trusted(self) -> bool:
        return self.served is None or self.served.tool.server.trusted

    @property
    def withheld_arguments(self) -> list[str]:
        """The arguments for which a caller's value is never sent, because the endpoint fixes or hides them."""
        return [*self.served.entry.fixed_arguments, *self.served.entry.hidden_arguments] if self.served else []

    def without_withheld(self, arguments: Json) -> Json:
        return self.served.entry.without_withheld(arguments) if self.served else arguments

    @property
    def view_uri(self) -> str | None:
        return linked_uri(self.definition)

    def is_visible_to(self, audience: str) -> bool:
        return audience in audience_of(self.definition)


@dataclass(frozen=True)
class EndpointClient:
    snapshot: Snapshot
    caller: Caller
    on_edit: Callable[[int], None]

    async def list_tools(self) -> dict[str, ListedTool]:
        listed = (await tools.list_tools(self.snapshot, McpRequest(self.caller, {})))["tools"]
        return {each["name"]: self._listed(each) for each in listed}

    async def call_tool(self, name: str, arguments: Json) -> Json:
        """Calls a tool. A protocol error is returned as a tool error, so that the model can react to it."""
        request = McpRequest(self.caller, {"name": name, "arguments": arguments})
        try:
            return await tools.call_tool(self.snapshot, request, self.on_edit)
        except MCPError as error:
            return relay.tool_error(error.message)

    def _listed(self, definition: Json) -> ListedTool:
        name = definition["name"]
        is_ours = definition is UI_TOOLS.get(name)  # It replaces an upstream's tool of the same name.
        return ListedTool(
            definition, None if is_ours else self.snapshot.tools.get(name), name in self.snapshot.builders
        )


GetClient = Callable[[], Awaitable[EndpointClient]]
"""Returns a client on the endpoint's current snapshot."""


class EndpointClients:
    """Makes clients that speak MCP Apps, whatever an endpoint's dialect, and caches the snapshots for that."""

    def __init__(self, snapshots: SnapshotCache) -> None:
        self._snapshots = snapshots
        self._derived: dict[tuple[str, bool], tuple[Snapshot, Snapshot]] = {}

    async def get_client(self, address: str, caller: Caller, *, drafts: bool) -> EndpointClient:
        own = await self._snapshots.get(address)
        snapshot = await self._derive(own, drafts) if own else None
        if snapshot is None:
            raise RefusedError("This endpoint has been removed.")
        return EndpointClient(snapshot, caller, self._snapshots.mark_changed)

    async def _derive(self, own: Snapshot, drafts: bool) -> Snapshot | None:
        if own.endpoint.dialect == DIALECT and not drafts:
            return own
        key = (own.endpoint.address, drafts)
        if key not in self._derived or self._derived[key][0] is not own:
            derived = await in_thread(load_snapshot, own.endpoint.address, dialect=DIALECT, drafts=drafts)
            if derived is None:
                return None
            self._derived[key] = (own, derived)
        return self._derived[key][1]
