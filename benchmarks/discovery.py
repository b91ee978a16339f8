"""How long 100 new tools take from being listed by their server to being served with their views.

Run it with `.venv/bin/python -m benchmarks.discovery`.
"""

import asyncio
import os
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any
from urllib.parse import urljoin

import httpx2
import uvicorn
from mcp import Client
from mcp.server.lowlevel import Server
from mcp_types import ListToolsResult, TextResourceContents, Tool

LOOPBACK = "127.0.0.1"
TOOLS = 100
ROUNDS = 5
PASSWORD = "only for this benchmark"  # noqa: S105

ROW = {"day": {"type": "string", "format": "date"}, "revenue": {"type": "number"}, "orders": {"type": "integer"}}
OUTPUT = {
    "type": "object",
    "properties": {"rows": {"type": "array", "items": {"type": "object", "properties": ROW}}},
    "required": ["rows"],
    "additionalProperties": False,
}


class Upstream:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.listed_at = 0.0
        self.app = Server("benchmark", on_list_tools=self._list).streamable_http_app()

    async def _list(self, *_: Any) -> ListToolsResult:
        self.listed_at = time.perf_counter()
        tools = [Tool(name=name, input_schema={"type": "object"}, output_schema=OUTPUT) for name in self.names]
        return ListToolsResult(tools=tools)


async def submit(http: httpx2.AsyncClient, url: str, **fields: str) -> None:
    token = next(value for name, value in http.cookies.items() if name.endswith("_csrf"))
    response = await http.post(url, data={"csrfmiddlewaretoken": token, **fields})
    if not response.is_redirect:
        raise RuntimeError(f"{url} answered {response.status_code}")


async def has_view(client: Client, name: str) -> bool:
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    if name not in tools:
        return False
    [view] = (await client.read_resource((tools[name].meta or {})["ui"]["resourceUri"])).contents
    return isinstance(view, TextResourceContents) and name in view.text


async def measure(upstream: Upstream, url: str, setup_link: str) -> list[float]:
    seconds = []
    async with httpx2.AsyncClient(trust_env=False, timeout=60) as http, Client(url) as client:
        await http.get(setup_link)
        await submit(http, setup_link, username="benchmark", password=PASSWORD, team_name="Benchmark")
        for number in range(ROUNDS):
            upstream.names = [f"report_{number}_{index}" for index in range(TOOLS)]
            await submit(http, urljoin(url, "/t/local/servers/upstream/refresh/"))
            while not await has_view(client, upstream.names[-1]):  # noqa: ASYNC110 - the endpoint can only be polled
                await asyncio.sleep(0.05)
            seconds.append(time.perf_counter() - upstream.listed_at)
            if not await has_view(client, upstream.names[0]):
                raise RuntimeError("Only some of the tools have a view.")
    return seconds


async def main() -> None:
    upstream = Upstream()
    server = uvicorn.Server(uvicorn.Config(upstream.app, log_level="warning"))
    with (
        socket.create_server((LOOPBACK, 0)) as listener,
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryFile("w+") as log,
    ):
        serving = asyncio.create_task(server.serve([listener]))
        arguments = ["-m", "studio", "wrap", "--upstream-url", f"http://{LOOPBACK}:{listener.getsockname()[1]}/mcp"]
        environment = os.environ | {"GENUI_DATA_DIR": folder}
        wrap = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, env=environment, stdout=subprocess.PIPE, stderr=log
        )
        try:
            url = (await wrap.stdout.readline()).decode().strip() if wrap.stdout else ""
            log.seek(0)
            seconds = await measure(upstream, url, re.findall(r"http://\S+/setup/\S+", log.read())[0])
        finally:
            wrap.terminate()
            await wrap.wait()
            server.should_exit = True
            await serving
    print(f"{TOOLS} tools, {ROUNDS} rounds: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    asyncio.run(main())
