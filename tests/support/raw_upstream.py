"""An upstream of either era that keeps its sockets alive, and answers calls with whatever bytes a test gives."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from tests.support.upstreams import text, tool

OLD, NEW = "2025-11-25", "2026-07-28"
JSON, EVENTS = "application/json", "text/event-stream"


def head(kind=JSON, status=200, **headers):
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"HTTP/1.1 {status} Whatever\r\nContent-Type: {kind}\r\n{lines}\r\n".encode()


def whole(body, kind=JSON, status=200, **headers):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    return head(kind, status, content_length=len(body), **headers) + body


def chunked(parts, kind=EVENTS, **headers):
    yield head(kind, transfer_encoding="chunked", **headers)
    for part in parts:
        yield b"%x\r\n%b\r\n" % (len(part), part)
    yield b"0\r\n\r\n"


def event(message):
    return b"event: message\r\ndata: %b\r\n\r\n" % json.dumps({"jsonrpc": "2.0", **message}).encode()


def answer(call, result=None, **instead):
    result = text(call["params"].get("arguments", {}).get("text", "ran")) if result is None else result
    return {"jsonrpc": "2.0", "id": call["id"], **(instead or {"result": result})}


def progress(call, done, **more):
    params = {"progressToken": call["params"].get("_meta", {}).get("progressToken", "none"), "progress": done}
    return event({"method": "notifications/progress", "params": params | more})


class RawUpstream:
    """`on_call(message)` gives bytes, or their pieces. A piece that is None closes the socket."""

    def __init__(self, revision, tools=None, tls=None):
        self.revision = revision
        self.tools = tools or [tool("echo")]
        self.on_call = lambda call: whole(answer(call))
        self.calls, self.others = [], []
        self.session_stream = None
        """The socket of the client's GET, once it is open."""
        self.closing = threading.Event()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle_any(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                reply = outer._reply(self, json.loads(body or "{}"))
                for piece in [reply] if isinstance(reply, bytes) else reply:
                    if piece is None:
                        self.connection.shutdown(socket.SHUT_RDWR)
                    self.wfile.write(piece or b"")

            do_GET = do_POST = do_DELETE = handle_any  # noqa: N815

            def handle(self):
                with suppress(OSError):
                    super().handle()

        self._server = type("Server", (ThreadingHTTPServer,), {"request_queue_size": 256})(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}/mcp"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def _reply(self, request, message):
        method = message.get("method")
        if request.command == "GET":
            if "last-event-id" in request.headers:
                return chunked([event(answer(self.calls[-1].message, text("resumed")))])
            request.wfile.write(head(EVENTS))
            self.session_stream = request.wfile
            return self.silence()
        if method in ("tools/call", "resources/read"):
            headers = {name.lower(): value for name, value in request.headers.items()}
            seen = SimpleNamespace(message=message, headers=headers, path=request.path, socket=request.connection)
            self.calls.append(seen)
            return self.on_call(message)
        self.others.append(message)
        if not (method and "id" in message):
            return whole(b"", status=202)
        capabilities, info = {"tools": {}}, {"name": "raw", "version": "1"}
        results = {"tools/list": {"tools": self.tools}}
        if self.revision == NEW:
            results["server/discover"] = {"supportedVersions": [NEW], "capabilities": capabilities}
            envelope = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
            results = {name: result | envelope for name, result in results.items()}
        else:
            results["initialize"] = {"protocolVersion": OLD, "capabilities": capabilities, "serverInfo": info}
            results["ping"] = {}
        if method not in results:
            return whole(answer(message, error={"code": -32601, "message": "Method not found"}))
        return whole(answer(message, results[method]), **{"mcp_session_id": "one"} if method == "initialize" else {})

    def silence(self):
        """The pieces of a response that never comes."""
        self.closing.wait()
        yield None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


def has_closed(peer):
    try:
        return peer.fileno() == -1 or peer.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT) == b""
    except BlockingIOError:
        return False
    except OSError:
        return True
