"""Which of the model's calls wait for the user's approval, and the AG-UI interrupt that asks for it."""

from collections.abc import Container

from ag_ui import core as agui

from studio.playground.endpoint_client import ListedTool

ALLOW_FOR_THREAD = "allowForThread"
"""The key with which an approval also covers the tool's later calls in the thread."""
ALLOWED_TOOLS = "toolsAllowedForThread"
"""The key in a run's state that lists the tools so allowed."""


def needs_approval(tool: ListedTool, allowed: Container[str]) -> bool:
    """An untrusted server may lie about a tool being read-only, and it gets whatever the model puts in the call."""
    return not (tool.is_read_only and (tool.is_trusted or tool.name in allowed))


def interrupt_for(call_id: str, tool: ListedTool) -> agui.Interrupt:
    if tool.is_read_only:
        reason, answers = "is marked as read-only, but its server is not trusted", ["approved", ALLOW_FOR_THREAD]
    else:
        reason, answers = "may change something", ["approved"]
    properties = {name: {"type": "boolean"} for name in answers}
    return agui.Interrupt(
        id=call_id,
        reason="tool_call",
        message=f"{tool.name} {reason}. Run it?",
        tool_call_id=call_id,
        response_schema={"type": "object", "properties": properties, "required": ["approved"]},
    )
