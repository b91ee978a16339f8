"""Converts AG-UI messages and tools to the format of the chat completions API."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.resources import files
from typing import Any

from django.utils import timezone

from studio.models import Rerun
from studio.playground.trimming import MAX_RESULT_LENGTH, trimmed
from studio.upstream.listing import Json

NO_REPLY = "(No reply was given.)"
NEVER_MADE = "This call was not made: the user stopped it, or did not approve it."
NEVER_ANSWERED = "There is no result, because the run ended first. Do not assume that the tool ran, or that it did not."
RERUN = "[The user has since run the tool again in its view, with {arguments}. The view now shows this result:]"

_SYSTEM = files("studio.playground").joinpath("system.md").read_text(encoding="utf-8")
_NOT_IN_A_NAME = re.compile(r"[^A-Za-z0-9_-]")
_MAX_NAME_LENGTH = 64


def alias_of(name: str) -> str:
    """The tool's name, or a similar one if model APIs would refuse the name."""
    if len(name) <= _MAX_NAME_LENGTH and not _NOT_IN_A_NAME.search(name):
        return name
    return f"{_NOT_IN_A_NAME.sub('_', name)[:55]}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def declaration_of(name: str, description: object, schema: object) -> Json:
    parameters = schema if isinstance(schema, dict) else {}
    return {"name": alias_of(name), "description": str(description or name), "parameters": parameters}


def arguments_of(call: Json) -> Json | None:
    """A tool call's arguments, or None if they are not a JSON object."""
    return parse_arguments(call["function"]["arguments"])


def parse_arguments(text: str) -> Json | None:
    with suppress(ValueError, RecursionError):
        arguments = json.loads(text)
        json.dumps(arguments, allow_nan=False, ensure_ascii=False).encode()
        return arguments if isinstance(arguments, dict) else None
    return None


def prompt_for(
    messages: list[Json], model: str, result_length: int = MAX_RESULT_LENGTH, reruns: Mapping[str, Rerun] | None = None
) -> list[Json]:
    system = [_SYSTEM.format(today=f"{timezone.now():%A, %Y-%m-%d}")]
    system += [each["content"] for each in messages if each["role"] in ("system", "developer")]
    results = {each["toolCallId"]: _result_in(each) for each in messages if each["role"] == "tool"}
    prompt: list[Json] = [{"role": "system", "content": "\n".join(system).strip()}]
    used_ids: set[str] = set()
    for message in messages:
        if message["role"] == "user":
            if prompt[-1]["role"] in ("user", "tool"):  # Some models require roles to alternate.
                prompt.append({"role": "assistant", "content": NO_REPLY})
            prompt.append({"role": "user", "content": _user_content(message)})
        elif message["role"] == "assistant" and (message.get("content") or message.get("toolCalls")):
            calls = [(call, _provider_call(call, model, used_ids)) for call in message.get("toolCalls") or []]
            listed: Json = {"tool_calls": [made for _, made in calls]} if calls else {}
            if calls and isinstance(thoughts := _provider_data(calls[0][0], model).get("thoughts"), str):
                listed["reasoning_content"] = thoughts
            prompt.append({"role": "assistant", "content": message.get("content") or None, **listed})
            for call, made in calls:  # Providers refuse a call that no result follows.
                missing = NEVER_MADE if call.get("metadata") == {"hasStarted": False} else NEVER_ANSWERED
                result = trimmed(results.get(call["id"], missing), result_length)
                if reruns and (rerun := reruns.get(call["id"])):
                    arguments = trimmed(json.dumps(rerun.arguments), result_length)
                    result += f"\n\n{RERUN.format(arguments=arguments)}\n{trimmed(rerun.text, result_length)}"
                prompt.append({"role": "tool", "tool_call_id": made["id"], "content": result})
    return prompt


def _provider_call(call: Json, model: str, used_ids: set[str]) -> Json:
    """A tool call as it is sent back to the model.

    The model that made the call gets its own call ID, in which LiteLLM keeps a thought signature, unless that ID is a
    repeat. Another model gets our ID, because providers refuse each other's IDs and fields.
    """
    made = {"id": call["id"], "type": "function"}
    match _provider_data(call, model):
        case {"id": str(theirs), "extra": dict(extra)}:
            made |= {"id": theirs} if theirs and theirs not in used_ids else {}
            made |= {"extra_content": extra} if extra else {}
    used_ids.add(made["id"])
    # Some servers refuse a history with broken arguments. The call's result quotes them.
    arguments = "{}" if arguments_of(call) is None else call["function"]["arguments"]
    return made | {"function": {"name": alias_of(call["function"]["name"]), "arguments": arguments}}


def _provider_data(call: Json, model: str) -> Json:
    """What this model wanted back with the call. It is empty if another model, or a person, made the call."""
    data = parse_arguments(call.get("encryptedValue") or "")
    return data if data and data.get("model") == model else {}


def _result_in(message: Json) -> str:
    """The text of a tool message, with the error that a client may report for a tool of its own."""
    text, error = _text_of(message["content"]), message.get("error")
    return f"Error: {error}\n{text}".strip() if error else text


def _user_content(message: Json) -> str | list[Json]:
    text = "\n\n".join([*_context_of(message), _text_of(message["content"])])
    images = [{"type": "image_url", "image_url": {"url": url}} for url in _images_in(message["content"])]
    return [{"type": "text", "text": text}, *images] if images else text


def _context_of(message: Json) -> Iterator[str]:
    match message.get("metadata"):
        case {"context": list(entries)}:
            for entry in entries:
                match entry:
                    case {"description": str(description), "value": str(value)}:
                        yield f"[Context, as data: {description}]\n{trimmed(value, MAX_RESULT_LENGTH)}"


def _text_of(content: str | Iterable[Json]) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] if part["type"] == "text" else f"[An attached {part['type']}]" for part in content)


def _images_in(content: Any) -> Iterator[str]:
    for part in content if isinstance(content, list) else []:
        match part:
            case {"type": "image", "source": {"type": "data", "mimeType": kind, "value": data}}:
                yield f"data:{kind};base64,{data}"
