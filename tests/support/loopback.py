"""Small servers of our own on loopback."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class LoopbackServer:
    """An HTTP server on a free port. `answer(request)` gives a status, a body (text, or a value to send as JSON), and
    optionally headers."""

    def __init__(self, answer=None, tls=None):
        self.requests = []
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def handle_any(self):
                self.body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
                outer.requests.append(self)
                status, body, *rest = (answer or outer.answer)(self)
                payload = (body if isinstance(body, str) else json.dumps(body)).encode()
                headers = {"content-type": "text/plain" if isinstance(body, str) else "application/json"}
                try:
                    self.send_response(status)
                    for name, value in (headers | {"content-length": len(payload)} | dict(*rest)).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(payload)
                except ConnectionError:
                    pass  # The test killed the caller.

            do_GET = do_POST = do_DELETE = handle_any  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
