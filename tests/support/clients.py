"""The official MCP client, for synchronous tests."""

import json
from contextlib import asynccontextmanager, contextmanager

import httpx2
from anyio import to_thread
from anyio.from_thread import start_blocking_portal
from mcp import Client
from mcp.client.oauth import InMemoryOAuthStore, OAuthApp
from mcp.client.streamable_http import streamable_http_client

ACCEPT = {"accept": "application/json, text/event-stream"}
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
    def list_changes(self, **wanted):
        """A list that fills with the changes that the server announces."""
        heard = []

        async def listen(task_status):
            async with self.client.listen(
                **wanted or {"tools_list_changed": True, "resources_list_changed": True}
            ) as changes:
                task_status.started()
                async for change in changes:
                    heard.append(change)

        listening, _ = self._portal.start_task(listen)
        try:
            yield heard
        finally:
            listening.cancel()

    def text_of(self, name, **arguments):
        return " ".join(block.text for block in self.call_tool(name, arguments).content)

    def view_uri(self, name):
        return self.tools()[name].meta["ui"]["resourceUri"]

    def view(self, name):
        return self.read_resource(self.view_uri(name)).contents[0].text


@contextmanager
def mcp_client(url, token=None, revision="2026-07-28", auth=None, verify=True, **options):
    """`url` may also be the parameters of a stdio server."""

    @asynccontextmanager
    async def connect():
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with (
            httpx2.AsyncClient(headers=headers, auth=auth, verify=verify, timeout=60, trust_env=False) as http,
            Client(
                streamable_http_client(url, http_client=http) if isinstance(url, str) else url,
                **{"mode": MODES[revision]} | options,
            ) as client,
        ):
            yield client

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(connect()) as client:
        assert client.protocol_version == revision
        yield BlockingClient(portal, client)


def post(url, token=None, method="tools/list", params=None, **headers):
    """A raw request of the handshake era: no client normalises what comes back."""
    headers |= ACCEPT | ({"authorization": f"Bearer {token}"} if token else {})
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
    return httpx2.post(url, json=message, headers=headers, trust_env=False, timeout=60)


def answer_in(response):
    return json.loads(response.text.partition("data:")[2])


def signing_in(url, visitor, **options):
    """The SDK's OAuth client, with `visitor` as the person in the browser."""

    async def in_the_browser(auth, challenge):
        request = await auth.start_authorization(challenge)
        await auth.finish_authorization(await to_thread.run_sync(visitor.consent, request.url))

    way_back = "http://127.0.0.1:9/{issuer_hash}/callback"
    app = OAuthApp(
        "Test client",
        store=InMemoryOAuthStore(),
        redirect_uri=way_back,
        authorization_handler=in_the_browser,
        **options,
    )
    return app.auth(url, user_id="me")
