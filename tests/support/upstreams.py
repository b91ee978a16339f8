"""Upstreams: real ones on the official SDKs, and a scripted one for what no real server would do on request."""

import json
import os
import shlex
import socket
import subprocess
import sys
import threading
import uuid
from contextlib import contextmanager
from pathlib import Path

import uvicorn

from tests.support.loopback import LoopbackServer
from tests.support.waiting import wait_until

TIME_SERVER = shlex.join([sys.executable, "-m", "mcp_server_time", "--local-timezone", "UTC"])
REMEMBERING_SERVER = shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("remembering_program.py"))])


def tool(name, **fields):
    return {"name": name, "inputSchema": {"type": "object", "properties": {"text": {"type": "string"}}}, **fields}


def text(value):
    return {"content": [{"type": "text", "text": value}]}


class ScriptedUpstream(LoopbackServer):
    """Speaks 2025-11-25, with sessions. `on_call(params)` gives a result, or a whole response as a tuple."""

    def __init__(self, tools=None, token=None):
        self.tools = [tool("echo")] if tools is None else tools
        self.token = token
        self.page_size = 1000
        self.resources = {}
        self.sessions = set()
        self.lost_session_status = 404
        self.calls = []
        self.on_call = lambda params: text(params.get("arguments", {}).get("text", "ran"))
        super().__init__()
        self.url = f"{self.origin}/mcp"

    def answer(self, request):
        if self.token and request.headers["authorization"] != f"Bearer {self.token}":
            return 401, "Unauthorized"
        if request.command != "POST":
            return 405, ""
        message = json.loads(request.body)
        envelope, params = {"jsonrpc": "2.0", "id": message.get("id")}, message.get("params", {})
        if message["method"] == "initialize":
            self.sessions.add(session := uuid.uuid4().hex)
            info = {"name": "scripted", "version": "1"}
            result = {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": info}
            return 200, envelope | {"result": result}, {"mcp-session-id": session}
        if (session := request.headers["mcp-session-id"]) not in self.sessions:
            error = {"code": -32000, "message": "No such session"}
            return self.lost_session_status if session else 400, envelope | {"error": error}
        if "id" not in message:
            return 202, ""
        result = self._result(message["method"], params)
        if isinstance(result, tuple):
            return result
        return 200, envelope | (result if "error" in result else {"result": result})

    def _result(self, method, params):
        if method == "tools/call":
            self.calls.append(params)
            return self.on_call(params)
        if method == "ping":
            return {}
        if method == "resources/read":
            return {"contents": [self.resources[params["uri"]]]}
        end = (start := int(params.get("cursor", 0))) + self.page_size
        return {"tools": self.tools[start:end]} | ({"nextCursor": str(end)} if end < len(self.tools) else {})


@contextmanager
def serve_asgi(app, **options):
    """Runs an ASGI application on a thread, and yields its origin."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1, **options))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            wait_until(lambda: server.started, "the server to start")
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def child_process(command, **options):
    with subprocess.Popen(list(map(os.fspath, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()
