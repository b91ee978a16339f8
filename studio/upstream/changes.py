"""Hears a server say that its tools have changed, in either era of the protocol."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import anyio
from mcp import Client
from mcp_types import ToolListChangedNotification
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

logger = logging.getLogger(__name__)

OnChange = Callable[[], Awaitable[None]]

# However often a server says so, it is listed no more often than this.
QUIET_SECONDS = 2
RELISTEN_SECONDS = 30


class ChangeWatcher:
    def __init__(self, on_change: OnChange) -> None:
        self._on_change = on_change
        self._heard = anyio.Event()

    async def hear(self, message: object) -> None:
        """The client's message handler, to which a handshake-era server's notifications come."""
        if isinstance(message, ToolListChangedNotification):
            self._heard.set()

    async def run(self, client: Client) -> None:
        """Until it is cancelled. Nothing that goes wrong here may close the connection."""
        tools = client.server_capabilities.tools
        async with anyio.create_task_group() as tasks:
            if client.protocol_version in MODERN_PROTOCOL_VERSIONS and tools and tools.list_changed:
                tasks.start_soon(self._listen, client)
            while True:
                await self._heard.wait()
                self._heard = anyio.Event()
                try:
                    await self._on_change()
                except Exception:
                    logger.exception("A server's change of tools was not taken up")
                await anyio.sleep(QUIET_SECONDS)

    async def _listen(self, client: Client) -> None:
        while True:
            # The regular refresh makes up for whatever goes unheard.
            with suppress(Exception):
                async with client.listen(tools_list_changed=True) as changes:
                    async for _ in changes:
                        self._heard.set()
            await anyio.sleep(RELISTEN_SECONDS)
