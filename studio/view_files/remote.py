"""A studio behind an endpoint's URL, reached through the `_ui_*` tools as any agent would reach it."""

import base64
import json
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx2
from anyio.from_thread import start_blocking_portal
from django.conf import settings
from django.core.management.base import CommandError
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp_types import CallToolResult, ImageContent, Implementation, TextContent

from genui.spec import tools_named, validate_spec
from studio.actions.transfer import read_file
from studio.queries.server_matching import with_tools_renamed
from studio.upstream.listing import Json
from studio.view_files.studios import Outcome, PushedFiles, without_new_version

TIMEOUT_SECONDS = 90
MAX_PREVIEW_CALLS = 4
_NO_TOOLS = (
    'This endpoint does not give you the _ui_* tools. An owner must turn on "Edit views from a chat" in its settings, '
    "and GENUI_TOKEN must hold a token that edits views."
)


class RemoteStudio:
    def __init__(self, call_tool: Callable[[str, Json], CallToolResult]) -> None:
        self._call_tool = call_tool
        self._pushed = PushedFiles()

    def files(self, *, with_standard: bool) -> Iterator[str | Outcome]:
        listed, _ = self._call("_ui_list", {})
        if "tools" not in listed:
            raise CommandError(listed["message"])
        for tool in listed["tools"]:
            has_version = tool["liveVersion"] or tool["latestVersion"]
            if tool["view"] != "upstream" and (has_version or (with_standard and not tool.get("isApp"))):
                answer, _ = self._call("_ui_inspect", {"toolName": tool["toolName"], "asFile": True})
                yield answer.get("file") or Outcome(answer["message"], has_failed=True)

    def check(self, path: Path, content: bytes) -> Outcome:
        for _ in range(MAX_PREVIEW_CALLS):  # On a busy server, a later call collects the job that the first started.
            answer, pictures = self._call("_ui_preview", _arguments_for(content))
            if answer["status"] != "running":
                break
        named = dict(zip(answer.get("pictures", ()), pictures, strict=True))
        if answer["status"] == "running":
            return Outcome("The server is busy, and has not finished the checks. Check again to collect them.", True)
        if answer["status"] != "failed":
            return Outcome("Passed.", False, answer, named)
        return Outcome("Failed." if "faults" in answer else answer["message"], True, answer, named)

    def push(self, path: Path, content: bytes) -> Outcome:
        arguments = _arguments_for(content)
        self._pushed.claim(arguments["toolName"], path)
        answer, _ = self._call("_ui_submit", arguments | {"summary": f"Imported from {path.name}"})
        if answer["status"] == "failed":
            return Outcome(answer["message"], True, answer)
        if answer["isNew"]:
            return Outcome(f"{answer['message']} {answer['url']}")
        return without_new_version(has_new_description="hasNewDescription" in answer)

    def _call(self, name: str, arguments: Json) -> tuple[Json, list[bytes]]:
        blocks = self._call_tool(name, arguments).content
        text = next(block.text for block in blocks if isinstance(block, TextContent))
        return json.loads(text), [base64.b64decode(block.data) for block in blocks if isinstance(block, ImageContent)]


def _arguments_for(content: bytes) -> Json:
    """A file's view as the tools take it. Every tool is named as "server/tool", since the endpoint may rename it."""
    file = read_file(content)
    spec = validate_spec(file["spec"])
    if "app" in file:
        return {"toolName": file["tool"], "spec": spec, "newApp": {"description": file["app"]["description"]}}
    if not (server := file.get("server")):
        return {"toolName": file["tool"], "spec": spec}
    paths = {name: f"{server}/{name}" for name in tools_named(spec) if "/" not in name}
    return {"toolName": f"{server}/{file['tool']}", "spec": with_tools_renamed(spec, paths)}


@contextmanager
def remote_studio(url: str, token: str) -> Iterator[RemoteStudio]:
    """Raises CommandError, with the endpoint's own words if it refuses a request."""
    refusals: list[str] = []

    async def note_refusal(response: httpx2.Response) -> None:
        if response.is_error:
            reason = f"HTTP {response.status_code}."
            with suppress(ValueError, LookupError, TypeError):
                reason = json.loads(await response.aread())["error"]["message"]
            refusals.append(reason + " Put the token in GENUI_TOKEN." * (response.status_code == 401 and not token))

    @asynccontextmanager
    async def connect() -> AsyncIterator[Client]:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        hooks = {"response": [note_refusal]}
        info = Implementation(name="genui-studio views", version=settings.VERSION)
        async with (
            httpx2.AsyncClient(headers=headers, timeout=TIMEOUT_SECONDS, event_hooks=hooks) as http,
            Client(streamable_http_client(url, http_client=http), client_info=info) as client,
        ):
            yield client

    @contextmanager
    def explaining_failures() -> Iterator[None]:
        refusals.clear()
        try:
            yield
        except Exception as error:  # The SDK wraps whatever the network raises, in several ways.
            raise CommandError(
                f"The endpoint did not answer. {refusals[0] if refusals else _cause_of(error)}"
            ) from None

    def call_tool(name: str, arguments: Json) -> CallToolResult:
        with explaining_failures():
            return portal.call(partial(client.call_tool, name, arguments))

    with start_blocking_portal() as portal, ExitStack() as stack:
        with explaining_failures():
            client = stack.enter_context(portal.wrap_async_context_manager(connect()))
            tools = portal.call(client.list_tools).tools
        # Closing with an error would wrap that error in a group.
        try:
            if not any(tool.name == "_ui_submit" for tool in tools):
                raise CommandError(_NO_TOOLS)
            yield RemoteStudio(call_tool)
        finally:
            with suppress(Exception):
                stack.close()


def _cause_of(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error) or type(error).__name__
