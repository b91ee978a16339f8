"""The options of a request to one model. They start as its provider documents, and change when one is rejected."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from genui.llm.output_schema import Schema, restricted, strict
from genui.llm.providers import PROVIDERS, ModelConfig, Output, Provider

Message = Mapping[str, Any]
Request = dict[str, Any]

# The temperature is low, since edits should be exact. It is not 0, so that asking again can give another answer.
TEMPERATURE = 0.2
THINKING_TOKENS = 12_000

_ABOUT_FORMAT = re.compile(r"response.?(format|mime)|schema|json.?(mode|object)|structured|grammar|guided|strict")
_VAGUE = re.compile(r"^$|invalid.argument|^(invalid|bad) request\W*$")


@dataclass(frozen=True)
class RequestOptions:
    """What a model's server accepts, and so how a request to it is built."""

    provider: Provider
    output: Output
    length_parameter: str | None
    thinks: bool
    takes_temperature: bool
    takes_system_role: bool = True
    streams: bool = True
    takes_stream_options: bool = True
    ignores_schema: bool = False

    @classmethod
    def documented(cls, config: ModelConfig) -> "RequestOptions":
        provider = PROVIDERS[config.provider]
        thinks = bool(provider.reasoning_models and re.match(provider.reasoning_models, config.name))
        return cls(provider, provider.output, provider.length_parameter, thinks, takes_temperature=not thinks)

    def request(self, messages: Sequence[Message], schema: Schema | None, max_tokens: int | None) -> Request:
        request: Request = {"stream": self.streams}
        if self.streams and self.takes_stream_options:
            request["stream_options"] = {"include_usage": True}
        if self.takes_temperature:
            request["temperature"] = TEMPERATURE
        if max_tokens and self.length_parameter:
            request[self.length_parameter] = max_tokens + THINKING_TOKENS * self.thinks
        if schema and self.output is not Output.TEXT:
            request["response_format"] = self._response_format(schema)
        if schema and (self.ignores_schema or self.output in (Output.JSON, Output.TEXT)):
            messages = _with_schema(messages, schema)
        return request | {"messages": list(messages) if self.takes_system_role else _without_system_role(messages)}

    def adjusted_for(self, objection: str, request: Request) -> "RequestOptions | None":
        """Options that avoid what the server objected to in the request, or None if no option is at fault."""
        objection = objection.lower()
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
