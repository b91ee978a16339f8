"""Receives a server's notifications that a list or a resource has changed, in any revision of MCP."""

from collections.abc import Callable
from contextlib import suppress

import anyio
from mcp import Client
from mcp.shared.exceptions import MCPError
from mcp.shared.subscriptions import (
    PromptsListChanged,
    ResourcesListChanged,
    ServerEvent,
    ToolsListChanged,
    event_from_wire,
)
from mcp_types import INVALID_PARAMS, ResourceUpdatedNotification
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from studio.upstream.verbatim import send

# A list's changes are passed on at most once in this time, however often the server reports them.
DEBOUNCE_SECONDS = 2
RELISTEN_SECONDS = 30


class ListWatcher:
    def __init__(self, on_change: Callable[[ServerEvent], None]) -> None:
        self._on_change = on_change
        changes = (ToolsListChanged(), PromptsListChanged(), ResourcesListChanged())
        self._changed: dict[ServerEvent, anyio.Event] = {change: anyio.Event() for change in changes}

    def on_message(self, message: object) -> None:
        change = event_from_wire(getattr(message, "method", ""), None)
        if change in self._changed:
            self._changed[change].set()

    async def run(self, client: Client) -> None:
        """Reports changes until cancelled."""
        offers = client.server_capabilities
        sends_changes = any(each and each.list_changed for each in (offers.tools, offers.prompts, offers.resources))
        async with anyio.create_task_group() as tasks:
            if client.protocol_version in MODERN_PROTOCOL_VERSIONS and sends_changes:
                tasks.start_soon(self._listen, client)
            for change in self._changed:
                tasks.start_soon(self._forward, change)

    async def _forward(self, change: ServerEvent) -> None:
        while True:
            await self._changed[change].wait()
            self._changed[change] = anyio.Event()
            self._on_change(change)
            await anyio.sleep(DEBOUNCE_SECONDS)

    async def _listen(self, client: Client) -> None:
        while True:
            # A failure here must not close the connection. The periodic refresh finds any missed change.
            with suppress(Exception):
                async with client.listen(
                    tools_list_changed=True, prompts_list_changed=True, resources_list_changed=True
                ) as changes:
                    async for change in changes:
                        self._changed[change].set()
            await anyio.sleep(RELISTEN_SECONDS)


class ResourceWatches:
    """Shares one subscription to a URI among callers, because a handshake-era server keeps only one."""

    def __init__(self) -> None:
        self._watchers: dict[str, list[Callable[[], None]]] = {}

    def on_message(self, message: object) -> None:
        if isinstance(message, ResourceUpdatedNotification):
            for on_update in self._watchers.get(str(message.params.uri), ()):
                on_update()

    async def watch(
        self, client: Client, uri: str, on_start: Callable[[], None], on_update: Callable[[], None]
    ) -> None:
        """Follows a resource until cancelled, or until the server ends the subscription."""
        if client.protocol_version in MODERN_PROTOCOL_VERSIONS:
            async with client.listen(resource_subscriptions=[uri]) as updates:
                if uri not in (updates.honored.resource_subscriptions or ()):
                    raise MCPError(INVALID_PARAMS, f"The server does not report changes to {uri}.")
                on_start()
                async for _ in updates:
                    on_update()
            return
        watchers = self._watchers.setdefault(uri, [])
        watchers.append(on_update)
        try:
            await send(client, "resources/subscribe", {"uri": uri})
            on_start()
            await anyio.sleep_forever()
        finally:
            watchers.remove(on_update)
            if not watchers:
                del self._watchers[uri]
                with anyio.move_on_after(DEBOUNCE_SECONDS, shield=True), suppress(Exception):
                    await send(client, "resources/unsubscribe", {"uri": uri})
