"""Turns a failure deep in the SDK, the HTTP client or the system into a sentence that names its cause."""

import ssl
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx2
from mcp.client.oauth import AuthorizationRequiredError, OAuthError
from mcp.shared.exceptions import ConnectionClosedError, MCPError, RequestTimeoutError
from mcp_types import PARSE_ERROR

from studio.upstream.errors import NotConnectedError, UnreachableError, UpstreamError
from studio.upstream.failure_context import FailureContext
from studio.upstream.guard import AddressRefusedError
from studio.upstream.mcp_internals import HTTP_FAILURE
from studio.upstream.target import MASK, HttpTarget, StdioTarget, Target

MAX_MESSAGE_LENGTH = 1500


class ServerFailedError(MCPError):
    """A JSON-RPC error that came with an HTTP 5xx status, so the server may have broken off halfway."""


def diagnose(target: Target, error: BaseException, context: FailureContext) -> UpstreamError:
    causes = list(_causes(error))
    if any(isinstance(cause, AuthorizationRequiredError) for cause in causes):
        return NotConnectedError("It needs someone to sign in to it.")
    if refusal := next((cause for cause in causes if isinstance(cause, OAuthError)), None):
        guard = next((f" {cause}" for cause in causes if isinstance(cause, AddressRefusedError)), "")
        message = f"Signing in with OAuth failed: {str(refusal).rstrip('.')}.{guard}"
        if refusal.reason == "issuer_mismatch":
            message += " If you trust both, an owner can allow a mismatched issuer for this server."
    elif context.exceeded_limit:
        message = context.exceeded_limit
    elif isinstance(target, StdioTarget):
        message = _process_fault(target, causes) or _protocol_fault(causes)
        if context.stderr:
            message += " It last wrote:\n" + "\n".join(list(context.stderr))
    else:
        message = _network_fault(target, causes) or _http_fault(target, context) or _protocol_fault(causes)
        message = message.replace(HTTP_FAILURE, f"HTTP {context.status}.")
    printable = "".join(char for char in _redact(message, target, context) if char.isprintable() or char == "\n")
    is_down = any(isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout) for cause in causes)
    failure = (UnreachableError if is_down else UpstreamError)(printable[:MAX_MESSAGE_LENGTH])
    # With a status, the server had the request, and it is the attempt to resume its answer that found the server down.
    never_arrived = is_down and context.status is None
    failure.was_sent = context.is_sent and not (never_arrived or refusal or context.status in (401, 403))
    return failure


def is_from_server(error: MCPError, context: FailureContext) -> bool:
    """Whether the server sent this error. The SDK makes up others for timeouts, lost connections and HTTP failures."""
    if isinstance(error, ConnectionClosedError | RequestTimeoutError) or error.code == PARSE_ERROR:
        return False
    if context.status in (401, 403) or error.message == HTTP_FAILURE:
        return False
    return context.status in (None, 202) or context.content_type in ("application/json", "text/event-stream")


def redacted(error: MCPError, target: Target, context: FailureContext) -> MCPError:
    """The error with credentials masked. Servers often quote a refused key, which callers must not see."""

    def redact(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: redact(item) for key, item in value.items()}
        if isinstance(value, list):
            return [redact(item) for item in value]
        return _redact(value, target, context) if isinstance(value, str) else value

    kind = ServerFailedError if (context.status or 0) >= 500 else MCPError
    return kind(error.code, redact(error.message), redact(error.data))


def _redact(text: str, target: Target, context: FailureContext) -> str:
    return target.redact(text.replace(context.access_token, MASK) if context.access_token else text)


def _causes(error: BaseException, depth: int = 0) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        inner = list(error.exceptions)
    else:
        yield error
        inner = [cause] if (cause := error.__cause__ or error.__context__) else []
    if depth < 12:  # A chain of contexts can be circular.
        for exception in inner:
            yield from _causes(exception, depth + 1)


def _process_fault(target: StdioTarget, causes: list[BaseException]) -> str | None:
    if target.directory and not Path(target.directory).is_dir():
        return f"The folder {target.directory} does not exist."
    for cause in causes:
        if isinstance(cause, FileNotFoundError):
            return f"The program {target.command} was not found. Give its full path, or put it on the studio's PATH."
        if isinstance(cause, PermissionError):
            return f"The program {target.command} may not be run: permission denied."
        if isinstance(cause, ConnectionClosedError):
            return f"The program {target.command} ended without answering."
    return None


def _network_fault(target: HttpTarget, causes: list[BaseException]) -> str | None:
    host = urlsplit(target.url).netloc
    for cause in reversed(causes):  # The innermost is the most exact.
        if isinstance(cause, AddressRefusedError):
            return str(cause)
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"The certificate of {host} is not trusted: {cause}."
        if isinstance(cause, ssl.SSLError):
            return f"{host} did not complete a TLS handshake. Should the URL start with http://?"
        if isinstance(cause, ConnectionRefusedError):
            return f"{host} refused the connection. Is the server running, and is the port right?"
        if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
            return f"{host} cannot be reached."
        if isinstance(cause, httpx2.RemoteProtocolError | httpx2.ReadError):
            return f"{host} closed the connection without answering."
    return None


def _http_fault(target: HttpTarget, context: FailureContext) -> str | None:
    status = context.status or 0
    other_transport = "SSE" if target.transport == "http" else "Streamable HTTP"
    if status in (401, 403):
        if target.headers or urlsplit(target.url).query:
            return f"The server refused the credentials (HTTP {status}). Check the token or headers."
        return f"The server wants credentials (HTTP {status}). Give a bearer token or headers, or choose OAuth."
    if status in (404, 405) or (status in (400, 406) and target.transport == "sse"):
        return f"No MCP server answered at this URL (HTTP {status}). Check the path, or try {other_transport}."
    if status == 429:
        return "The server is limiting requests (HTTP 429). Try again later."
    if status >= 500:
        return f"The server failed (HTTP {status})."
    if status == 200 and context.content_type == "text/html":
        return "This URL is a web page, not an MCP server. Check the path."
    return None


def _protocol_fault(causes: list[BaseException]) -> str:
    for cause in causes:
        if isinstance(cause, TimeoutError | RequestTimeoutError):
            return "The server did not answer in time."
        if isinstance(cause, ConnectionClosedError):
            return "The connection closed before the server answered."
        if isinstance(cause, MCPError) and cause.code == PARSE_ERROR:
            return "The server's answer is not valid JSON, or is nested too deeply."
        if isinstance(cause, MCPError):
            return f"The server answered with an error: {cause.message}"
    return f"Talking to the server failed: {type(causes[0]).__name__}: {causes[0]}"
