"""FastMCP's proxy, under uvicorn with uvloop and httptools. It runs in an environment of its own.

python fastmcp_proxy.py FD best|default URL_OR_COMMAND
"""

import shlex
import socket
import sys
from importlib import import_module

import uvicorn
import uvloop

fastmcp = import_module("fastmcp")  # FastMCP is not a dependency, so the type checker cannot find it.


async def serve(descriptor: int, setting: str, url: str) -> None:
    async def run(target: object, **options: bool) -> None:
        app = fastmcp.server.create_proxy(target).http_app(**options)
        await uvicorn.Server(uvicorn.Config(app, log_level="warning")).serve([socket.socket(fileno=descriptor)])

    if setting == "default":
        await run(url)
    else:
        command, *arguments = shlex.split(url)
        target = import_module("fastmcp.client.transports").StdioTransport(command, arguments) if arguments else url
        async with fastmcp.Client(target) as shared:
            await run(shared, json_response=True)


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1]), *sys.argv[2:]))
