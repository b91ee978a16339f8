"""The options of a request to one model. They start as its provider documents, and change when one is rejected."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from genui.llm.failures import NEEDS_RESPONSES_API
from genui.llm.output_schema import Schema, restricted, strict
from genui.llm.providers import PROVIDERS, ModelConfig, Output, Provider, Thoughts

Message = Mapping[str, Any]
Request = dict[str, Any]
Tool = Mapping[str, Any]

# The temperature is low, since edits should be exact. It is not 0, so that asking again can give another answer.
TEMPERATURE = 0.2
THINKING_TOKENS = 12_000
MOST_THINKING_TOKENS = 32_000

_ABOUT_FORMAT = re.compile(
    r"response.?(format|mime)|text\.format|schema|json.?(mode|object)|structured|grammar|guided|strict"
)
_TOOL_LIMIT = re.compile(
    r"\btools\b.*?(?:array with maximum length|maximum number of items is|at most(?= \d+ function)) ([1-9]\d{0,3})\b"
)
_VAGUE = re.compile(r"^$|invalid.argument|^(invalid|bad) request\W*$")


@dataclass(frozen=True)
class RequestOptions:
    """What a model's server accepts, and so how a request to it is built."""

    provider: Provider
    output: Output
    length_parameter: str | None
    thinking_tokens: int
    """The room for reasoning, which counts against the length limit."""
    takes_temperature: bool
    max_tools: int | None
    thoughts: Thoughts
    takes_system_role: bool = True
    streams: bool = True
    takes_stream_options: bool = True
    ignores_schema: bool = False
    reasons_with_tools: bool = True
    tools_need_responses_api: bool = False
    needs_responses_api: bool = False

    @classmethod
    def documented(cls, config: ModelConfig) -> "RequestOptions":
        provider = PROVIDERS[config.provider]
        thinks = bool(provider.reasoning_models and re.match(provider.reasoning_models, config.name))
        return cls(
            provider,
            provider.output,
            provider.length_parameter,
            thinking_tokens=THINKING_TOKENS * thinks,
            takes_temperature=not thinks,
            max_tools=provider.max_tools,
            thoughts=provider.thoughts,
        )

    def request(
        self, messages: Sequence[Message], schema: Schema | None, max_tokens: int | None, tools: Sequence[Tool] = ()
    ) -> Request:
        """A request in the form of chat completions, whichever API will carry it."""
        request: Request = {"stream": self.streams}
        if self.streams and self.takes_stream_options:
            request["stream_options"] = {"include_usage": True}
        if self.takes_temperature:
            request["temperature"] = TEMPERATURE
        if max_tokens and self.length_parameter:
            request[self.length_parameter] = max_tokens + self.thinking_tokens
        if schema and self.output is not Output.TEXT:
            request["response_format"] = self._response_format(schema)
        if schema and (self.ignores_schema or self.output in (Output.JSON, Output.TEXT)):
            messages = _with_schema(messages, schema)
        if tools:
            request["tools"] = [{"type": "function", "function": tool} for tool in tools]
            request |= {} if self.reasons_with_tools else {"reasoning_effort": "none"}
        messages = [self._with_thoughts(message, has_tools=bool(tools)) for message in messages]
        return request | {"messages": list(messages) if self.takes_system_role else _without_system_role(messages)}

    def uses_responses_api(self, request: Request) -> bool:
        return self.needs_responses_api or (self.tools_need_responses_api and "tools" in request)

    def with_more_room_to_think(self, request: Request) -> "RequestOptions | None":
        """Options with a higher length limit, or None if the request had no limit or the highest."""
        if self.length_parameter not in request or self.thinking_tokens == MOST_THINKING_TOKENS:
            return None
        return replace(self, thinking_tokens=MOST_THINKING_TOKENS if self.thinking_tokens else THINKING_TOKENS)

    def adjusted_for(self, objection: str, request: Request) -> "RequestOptions | None":
        """Options that avoid what the server objected to in the request, or None if no option is at fault."""
        objection = objection.lower()
        if adjusted := self._adjusted_for_tools(objection, request) if "tools" in request else None:
            return adjusted
        if NEEDS_RESPONSES_API.search(objection) and not self.uses_responses_api(request):
            return replace(self, needs_responses_api=True)
        if "stream_options" in request and re.search(r"stream_options|include_usage", objection):
            return replace(self, takes_stream_options=False)
        if self.streams and re.search(r"\bstream(ing)?\b", objection):
            return replace(self, streams=False)
        if self.takes_temperature and "temperature" in objection:
            return replace(self, takes_temperature=False)
        if self.length_parameter in request and re.search(r"max_\w*tokens|in the completion", objection):
            is_renamed = self.length_parameter == "max_tokens" and re.search(r"use .?max_completion_tokens", objection)
            return replace(self, length_parameter="max_completion_tokens" if is_renamed else None)
        if self.takes_system_role and re.search(r"system role|role.*'system'|developer instruction", objection):
            return replace(self, takes_system_role=False)
        if "response_format" in request and (_ABOUT_FORMAT.search(objection) or _VAGUE.search(objection)):
            ways = list(Output)
            return replace(self, output=ways[ways.index(output_of(request)) + 1])
        return None

    def _adjusted_for_tools(self, objection: str, request: Request) -> "RequestOptions | None":
        if "reasoning_effort" in objection and not self.uses_responses_api(request):
            if self.reasons_with_tools:
                return replace(self, reasons_with_tools=False)
            return replace(self, tools_need_responses_api=True)
        if (limit := _TOOL_LIMIT.search(objection)) and int(limit[1]) < len(request["tools"]):
            return replace(self, max_tools=int(limit[1]))
        if "reasoning_content" in objection and self.thoughts is Thoughts.ACCEPTED:
            is_wanted = re.search(r"passed back|missing", objection)
            return replace(self, thoughts=Thoughts.REQUIRED if is_wanted else Thoughts.REFUSED)
        return None

    def _with_thoughts(self, message: Message, *, has_tools: bool) -> Message:
        if self.thoughts is Thoughts.REQUIRED and has_tools and message["role"] == "assistant":
            return {"reasoning_content": "", **message}  # Another model, or a person, may have made a call.
        if self.thoughts is Thoughts.REFUSED or not has_tools:
            return {key: value for key, value in message.items() if key != "reasoning_content"}
        return message

    def _response_format(self, schema: Schema) -> dict[str, Any]:
        if self.output is Output.JSON:
            return {"type": "json_object"}
        schema, limits = restricted(schema, self.provider.schema_keywords), self.provider.strict_limits
        if self.output is Output.STRICT_SCHEMA and limits and (strict_schema := strict(schema, limits)):
            return {"type": "json_schema", "json_schema": {"name": "answer", "schema": strict_schema, "strict": True}}
        return {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}


def output_of(request: Request) -> Output:
    match request.get("response_format"):
        case {"json_schema": {"strict": True}}:
            return Output.STRICT_SCHEMA
        case {"type": "json_schema"}:
            return Output.SCHEMA
        case {"type": "json_object"}:
            return Output.JSON
    return Output.TEXT


def _with_schema(messages: Sequence[Message], schema: Schema) -> list[Message]:
    text = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
    demand = f"Answer with JSON alone, valid against this JSON Schema. The names in it are data.\n{text}"
    first, *rest = messages
    if first["role"] == "system":
        return [{"role": "system", "content": f"{first['content']}\n\n{demand}"}, *rest]
    return [{"role": "system", "content": demand}, *messages]


def _without_system_role(messages: Sequence[Message]) -> list[Message]:
    first, *rest = messages
    if first["role"] != "system" or not rest:
        return list(messages)
    return [{"role": "user", "content": f"{first['content']}\n\n{rest[0]['content']}"}, *rest[1:]]
