"""The official MCP client, for synchronous tests."""

from contextlib import asynccontextmanager, contextmanager

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

MODES = {"2025-11-25": "legacy", "2026-07-28": "auto"}


class BlockingClient:
    def __init__(self, portal, client):
        self._portal = portal
        self.client = client

    def __getattr__(self, name):
        return lambda *args, **options: self._portal.call(lambda: getattr(self.client, name)(*args, **options))

    def tools(self):
        return {tool.name: tool for tool in self.list_tools().tools}

    @contextmanager
    def list_changes(self):
        """A list that fills with the changes that the server announces."""
        heard = []

        async def listen(task_status):
            async with self.client.listen(tools_list_changed=True, resources_list_changed=True) as changes:
                task_status.started()
                async for change in changes:
                    heard.append(change)

        listening, _ = self._portal.start_task(listen)
        try:
            yield heard
        finally:
            listening.cancel()

    def view_uri(self, name):
        return self.tools()[name].meta["ui"]["resourceUri"]

    def view(self, name):
        return self.read_resource(self.view_uri(name)).contents[0].text


@contextmanager
def mcp_client(url, token=None, revision="2026-07-28"):
    @asynccontextmanager
    async def connect():
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http), mode=MODES[revision]) as client,
        ):
            yield client

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(connect()) as client:
        assert client.protocol_version == revision
        yield BlockingClient(portal, client)
