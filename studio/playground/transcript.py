"""What a run adds to a conversation. Each addition changes the messages, and goes out as AG-UI events."""

import hashlib
import json
import secrets
import string
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from ag_ui import core as agui

from studio.playground.approvals import ALLOWED_TOOLS
from studio.playground.endpoint_client import ListedTool
from studio.upstream.listing import Json

Emit = Callable[[agui.BaseEvent], None]
Outcome = Literal["ok", "error", "declined"]


def new_id() -> str:
    """A random ID of nine letters and digits, the only form that Mistral accepts for a tool call."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(9))


class Transcript:
    def __init__(self, messages: list[Json], emit: Emit, address: str) -> None:
        self.messages = messages
        self.revision = 0
        """Counts the changes, so that an unchanged transcript is not saved again."""
        self._send = emit
        self._server_hash = hashlib.sha256(address.encode()).hexdigest()[:32]
        self._reasoning: Json | None = None
        self._reply: Json | None = None
        self._is_text_open = False

    @property
    def is_replying(self) -> bool:
        """Whether the present step has sent text or a call."""
        return self._reply is not None

    def show_state(self, given: Any, allowed_tools: Iterable[str]) -> None:
        """Sends the initial state: the client's own, with the allowed tools and an empty list of steps added."""
        ours = {"steps": [], ALLOWED_TOOLS: sorted(allowed_tools)}
        self._emit(agui.StateSnapshotEvent(snapshot=(given if isinstance(given, dict) else {}) | ours))

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        self._emit(agui.StepStartedEvent(step_name=name))
        try:
            yield
        finally:
            self._end_reasoning()
            self._end_text()
            self._reply = None
            self._emit(agui.StepFinishedEvent(step_name=name))

    def add_reasoning(self, delta: str) -> None:
        if self._reasoning is None:
            self._reasoning = self._add("reasoning", content="")
            self._emit(agui.ReasoningStartEvent(message_id=self._reasoning["id"]))
            self._emit(agui.ReasoningMessageStartEvent(message_id=self._reasoning["id"]))
        self._reasoning["content"] += delta
        self._emit(agui.ReasoningMessageContentEvent(message_id=self._reasoning["id"], delta=delta))

    def add_text(self, delta: str) -> None:
        reply = self._begin_reply()
        if not self._is_text_open:
            self._is_text_open = True
            self._emit(agui.TextMessageStartEvent(message_id=reply["id"], role="assistant"))
        reply["content"] = reply.get("content", "") + delta
        self._emit(agui.TextMessageContentEvent(message_id=reply["id"], delta=delta))

    def call(self, name: str, arguments: str, provider_data: Json | None = None) -> Json:
        """Adds a tool call. `provider_data` is opaque to the client, which sends it back with the call."""
        self._end_text()
        reply, call_id = self._begin_reply(), new_id()
        call: Json = {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
        call["metadata"] = {"hasStarted": False}
        reply["toolCalls"] = [*reply.get("toolCalls", []), call]
        self._emit(agui.ToolCallStartEvent(tool_call_id=call_id, tool_call_name=name, parent_message_id=reply["id"]))
        self._emit(agui.ToolCallArgsEvent(tool_call_id=call_id, delta=arguments))
        self._emit(agui.ToolCallEndEvent(tool_call_id=call_id))
        if provider_data:
            value = call["encryptedValue"] = json.dumps(provider_data)
            self._emit(agui.ReasoningEncryptedValueEvent(subtype="tool-call", entity_id=call_id, encrypted_value=value))
        return call

    def note_cost(self, cost: Json) -> None:
        if self._reply:
            self._reply["metadata"] = {"cost": cost}
            cost = cost | {"messageId": self._reply["id"]}
        self._emit(agui.StateDeltaEvent.model_validate({"delta": [{"op": "add", "path": "/steps/-", "value": cost}]}))

    @contextmanager
    def running(self, call: Json) -> Iterator[None]:
        call["metadata"] = {"hasStarted": True}
        with self.step(f"tool:{call['id']}"):
            yield

    def answer(self, call: Json, text: str, outcome: Outcome) -> None:
        text, about = f"Error: {text}" if outcome == "error" else text, {"outcome": outcome}
        message = self._add("tool", toolCallId=call["id"], content=text, metadata=about)
        self._emit(
            agui.ToolCallResultEvent(
                message_id=message["id"], tool_call_id=call["id"], content=text, role="tool", metadata=about
            )
        )

    def show(self, call: Json, arguments: Json, result: Json, tool: ListedTool) -> None:
        """Adds a whole result for display. `serverId` is the tool's name, which the view's requests send back."""
        content = {"toolCallId": call["id"], "serverId": tool.name, "serverHash": self._server_hash}
        content |= {"toolInput": arguments, "result": result}
        content |= {key: value for key, value in (("toolId", tool.id), ("resourceUri", tool.view_uri)) if value}
        kind = "mcp-apps" if tool.view_uri else "mcp-result"
        message = self._add("activity", activityType=kind, content=content)
        self._emit(
            agui.ActivitySnapshotEvent(message_id=message["id"], activity_type=kind, content=content, replace=True)
        )

    def _begin_reply(self) -> Json:
        self._end_reasoning()
        self._reply = self._reply or self._add("assistant")
        return self._reply

    def _end_reasoning(self) -> None:
        if self._reasoning:
            self._emit(agui.ReasoningMessageEndEvent(message_id=self._reasoning["id"]))
            self._emit(agui.ReasoningEndEvent(message_id=self._reasoning["id"]))
        self._reasoning = None

    def _end_text(self) -> None:
        if self._reply and self._is_text_open:
            self._emit(agui.TextMessageEndEvent(message_id=self._reply["id"]))
        self._is_text_open = False

    def _add(self, role: str, **fields: Any) -> Json:
        self.messages.append(message := {"id": new_id(), "role": role, **fields})
        return message

    def _emit(self, event: agui.BaseEvent) -> None:
        self.revision += 1
        self._send(event)
