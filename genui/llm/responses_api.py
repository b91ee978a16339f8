"""Translates to and from OpenAI's Responses API, so that the rest of the package knows only chat completions."""

from collections.abc import Iterator, Mapping
from typing import Any

from genui.llm import failures
from genui.llm.completion import as_object, as_text
from genui.llm.providers import ModelConfig
from genui.llm.request_options import Message, Request

_DELTAS = {
    "response.output_text.delta": "content",
    "response.refusal.delta": "refusal",
    "response.reasoning_text.delta": "reasoning",
    "response.reasoning_summary_text.delta": "reasoning",
}
_ENDINGS = ("response.completed", "response.incomplete", "response.failed")


def request_for(request: Mapping[str, Any]) -> Request:
    """The same request for the Responses API. Unless it is told not to, that API stores the conversation."""
    translated = {"input": [item for message in request["messages"] for item in _items_for(message)], "store": False}
    translated |= {key: request[key] for key in ("stream", "temperature") if key in request}
    if limit := request.get("max_completion_tokens") or request.get("max_tokens"):
        translated["max_output_tokens"] = limit
    if "tools" in request:  # Here a tool is strict by default, which the schemas of most tools do not allow.
        translated["tools"] = [{"type": "function", **tool["function"], "strict": False} for tool in request["tools"]]
    if wanted := request.get("response_format"):
        details = {"strict": False, **wanted["json_schema"]} if "json_schema" in wanted else {}
        translated["text"] = {"format": {"type": wanted["type"], **details}}
    return translated


def chunks_for(event: object, config: ModelConfig) -> Iterator[object]:
    """The chunks of a chat completion that say what an event, or a whole response, says. Raises ModelError."""
    match event:
        case {"type": "response.created"}:
            yield _chunk(role="assistant")
        case {"type": str(kind), "delta": text} if kind in _DELTAS:
            yield _chunk(**{_DELTAS[kind]: text})
        case {"type": "response.output_item.done", "item": {"type": "function_call"} as item}:
            yield _call(item)
        case {"type": str(kind), "response": dict(response)} if kind in _ENDINGS:
            yield _ending(response, config)
        case {"type": "error"}:
            raise failures.from_body(event, config)
        case {"output": list(items)}:
            yield from (_whole(as_object(item)) for item in items)
            yield _ending(as_object(event), config)


def _items_for(message: Message) -> Iterator[Message]:
    role, content = message["role"], message["content"]
    if role == "tool":
        yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": content}
    elif content:
        yield {"role": role, "content": content if isinstance(content, str) else [*map(_part_for, content)]}
    for call in message.get("tool_calls", ()):
        yield {"type": "function_call", "call_id": call["id"], **call["function"]}


def _part_for(part: Message) -> Message:
    if part["type"] == "image_url":
        return {"type": "input_image", "image_url": part["image_url"]["url"], "detail": "auto"}
    return {"type": "input_text", "text": part["text"]}


def _chunk(finish_reason: str | None = None, **delta: Any) -> dict[str, Any]:
    return {"choices": [{"delta": delta, "finish_reason": finish_reason}]}


def _call(item: Mapping[str, Any]) -> dict[str, Any]:
    function = {"name": item.get("name"), "arguments": item.get("arguments")}
    return _chunk(tool_calls=[{"id": item.get("call_id"), "function": function}])


def _whole(item: Mapping[str, Any]) -> dict[str, Any]:
    match item:
        case {"type": "function_call"}:
            return _call(item)
        case {"type": "message", "content": list(parts)}:
            refusal = "".join(as_text(as_object(part).get("refusal")) for part in parts)
            return _chunk(content=as_text(parts), refusal=refusal)
    return _chunk()


def _ending(response: Mapping[str, Any], config: ModelConfig) -> dict[str, Any]:
    if response.get("status") == "failed":
        raise failures.from_body(response, config)
    reason = "stop"
    if response.get("status") == "incomplete":
        is_filtered = as_object(response.get("incomplete_details")).get("reason") == "content_filter"
        reason = "content_filter" if is_filtered else "length"
    usage = as_object(response.get("usage"))
    counts = {
        "prompt_tokens": usage.get("input_tokens"),
        "completion_tokens": usage.get("output_tokens"),
        "completion_tokens_details": usage.get("output_tokens_details"),
    }
    return _chunk(reason) | {"usage": counts}
