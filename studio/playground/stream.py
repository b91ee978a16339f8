"""Sends a run's events to the client, as server-sent events."""

import asyncio
from collections.abc import Callable

import anyio
from ag_ui import core as agui
from ag_ui.encoder import EventEncoder
from starlette.types import Receive, Scope, Send

from studio.markdown import markdown_tree
from studio.webserver.event_streams import escape_line_separators

KEEP_ALIVE_SECONDS = 15
MARKDOWN_SECONDS = 0.05
MARKDOWN_EVENT = "genui.markdown"

_ENCODER = EventEncoder()
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


class EventStream:
    """An ASGI response that ends with the run's last event."""

    def __init__(self, *, renders_markdown: bool) -> None:
        self.on_disconnect: Callable[[], object] = lambda: None
        self._renders_markdown = renders_markdown
        self._events: list[agui.BaseEvent] = []
        self._has_events = asyncio.Event()
        self._texts: dict[str, str] = {}

    def emit(self, event: agui.BaseEvent) -> None:
        self._events.append(event)
        self._has_events.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def watch_for_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            tasks.cancel_scope.cancel()

        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(watch_for_disconnect)
                await self._send_events(send)
                tasks.cancel_scope.cancel()
        finally:
            self.on_disconnect()

    async def _send_events(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        has_ended = False
        while not has_ended:
            with anyio.move_on_after(KEEP_ALIVE_SECONDS):
                await self._has_events.wait()
            self._has_events.clear()
            events, self._events = self._events, []
            has_ended = any(isinstance(each, agui.RunFinishedEvent | agui.RunErrorEvent) for each in events)
            if self._renders_markdown:
                events = await self._with_markdown(events)
            body = escape_line_separators("".join(map(_ENCODER.encode, events)).encode()) or b": The run goes on.\n\n"
            await send({"type": "http.response.body", "body": body, "more_body": not has_ended})
            if self._renders_markdown and not has_ended:
                await anyio.sleep(MARKDOWN_SECONDS)  # Text gathers meanwhile, and is rendered in one go.

    async def _with_markdown(self, events: list[agui.BaseEvent]) -> list[agui.BaseEvent]:
        """After each message's last text event, inserts an event with its whole text so far as a Markdown tree."""
        last: dict[str, int] = {}
        for index, event in enumerate(events):
            if isinstance(event, agui.TextMessageContentEvent):
                self._texts[event.message_id] = self._texts.get(event.message_id, "") + event.delta
                last[event.message_id] = index
        for message_id, index in reversed(last.items()):
            tree = await anyio.to_thread.run_sync(markdown_tree, self._texts[message_id])
            events.insert(
                index + 1, agui.CustomEvent(name=MARKDOWN_EVENT, value={"messageId": message_id, "tree": tree})
            )
        return events
