"""Stand-ins for model providers. Each refuses what the real one is reported to refuse, in that provider's words.

    with DeepSeek() as provider:
        provider.will_answer(Call("look"), "Done.", {"edits": []})

A refused request takes no reply. The stand-in gives each reply the form that its provider would. A rule's source is
beside the rule. None of this has been compared with the real providers.
"""

import json
from dataclasses import dataclass, field
from typing import ClassVar

from jsonschema import Draft202012Validator

from genui.llm.tokens import count_tokens
from tests.support.model import USAGE, ScriptedModel, Stream, chunk, failure

COMBINATIONS = {"oneOf", "anyOf", "allOf"}


@dataclass
class Call:
    name: str
    arguments: dict = field(default_factory=dict)


def nodes_in(schema, path=()):
    """Each part of a schema, with its path."""
    if isinstance(schema, dict):
        yield path, schema
        for key, value in schema.items():
            if key in ("properties", "$defs"):
                yield from (found for name in value for found in nodes_in(value[name], (*path, key, name)))
            elif key in COMBINATIONS:
                yield from (found for at, each in enumerate(value) for found in nodes_in(each, (*path, key, str(at))))
            elif key == "items":
                yield from nodes_in(value, (*path, key))


def functions_in(body):
    return [tool.get("function", tool) for tool in body.get("tools", ())]


def answers_with_calls(body):
    return [message for message in body["messages"] if message.get("tool_calls")]


class StandIn(ScriptedModel):
    provider = name = ""
    call_fields: ClassVar[dict] = {}

    def __init__(self):
        super().__init__()
        self.settings |= {"LLM_PROVIDER": self.provider, "LLM_MODEL": self.name}

    def config(self, **changes):
        return super().config(**{"provider": self.provider, "name": self.name} | changes)

    def will_answer(self, *replies):
        super().will_answer(*(lambda body, reply=reply: self.reply_with(reply, body) for reply in replies))

    def answer(self, request):
        if request.command == "POST" and (refusal := next(self.refusals(json.loads(request.body)), None)):
            return self.send(refusal, request)
        return super().answer(request)

    def refusals(self, body):
        return iter(())

    def reply_with(self, reply, body, before=(), usage=USAGE):
        if not isinstance(reply, Call):
            return Stream(*before, reply if isinstance(reply, str) else json.dumps(reply), usage=usage)
        function = {"name": reply.name, "arguments": json.dumps(reply.arguments)}
        call = {"index": 0, "id": f"call_{len(self.requests)}", "function": function} | self.call_fields
        return Stream(*before, chunk(tool_calls=[call]), finish_reason="tool_calls", usage=usage)


def strict_faults(schema, most_properties=5000):
    """https://platform.openai.com/docs/guides/structured-outputs, and the errors that its users quote."""
    nodes = list(nodes_in(schema))
    for path, node in nodes:
        at, properties = f"In context={path},", node.get("properties", {})
        if not node.keys() & {"type", "anyOf", "$ref"}:
            yield f"{at} schema must have a 'type' key."
        for keyword in node.keys() & {"oneOf", "allOf", "not", "default"}:
            yield f"{at} '{keyword}' is not permitted."
        if node.get("type") == "array" and "items" not in node:
            yield f"{at} array schema missing items."
        if node.get("type") == "object" and node.get("additionalProperties") is not False:
            yield f"{at} 'additionalProperties' is required to be supplied and to be false."
        if set(node.get("required", ())) != set(properties):
            yield f"{at} 'required' is required to be supplied and to be an array including every key in properties."
        for character in {'"', "\n"} & set("".join(map(str, node.get("enum", ())))):
            yield f"{at} {character} is not allowed in string literals for structured outputs (strict=true)."
        firsts = [
            json.dumps(next(iter(each["properties"].items())))
            for each in node.get("anyOf", ())
            if each.get("properties")
        ]
        if len(set(firsts)) < len(firsts):
            yield "Objects provided via 'anyOf' must not share identical first keys."
    if sum(len(node.get("enum", ())) for _, node in nodes) > 1000:
        yield "A schema may have up to 1000 enum values across all enum properties."
    if sum(len(node.get("properties", ())) for _, node in nodes) > most_properties:
        yield f"A schema may have up to {most_properties} object properties total."


def as_strict_mode_writes(value, schema, root=None):
    """The value as a model that is held to a strict schema would write it."""
    root = root or schema
    if "$ref" in schema:
        return as_strict_mode_writes(value, root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    for branch in schema.get("anyOf", ()):
        written = as_strict_mode_writes(value, branch, root)
        if Draft202012Validator(branch | {"$defs": root.get("$defs", {})}).is_valid(written):
            return written
    properties = schema.get("properties", {})
    if "as_json" in properties and value is not None:
        return {"as_json": json.dumps(value)}
    if properties and isinstance(value, dict):
        return value | {name: as_strict_mode_writes(value.get(name), each, root) for name, each in properties.items()}
    if "items" in schema and isinstance(value, list):
        return [as_strict_mode_writes(each, schema["items"], root) for each in value]
    return value


class OpenAI(StandIn):
    provider, name = "openai", "gpt-5.6"
    most_strict_properties = 5000
    can_stop_reasoning = has_chat_completions = True

    def refusals(self, body):
        if "messages" in body:
            yield from self._chat_refusals(body)
        elif body.get("store") is not False:
            yield failure(400, "The stand-in was asked to store a conversation.")
        if "temperature" in body:
            yield failure(400, "Unsupported value: 'temperature' does not support 0.2 with this model.")
        if (wanted := self._format(body)).get("strict"):
            for fault in strict_faults(wanted["schema"], self.most_strict_properties):
                yield failure(400, f"Invalid schema for response_format '{wanted['name']}': {fault}")
        # https://github.com/vishalmysore/Tools4AI/issues/16
        if (count := len(functions_in(body))) > 128:
            words = f"Expected an array with maximum length 128, but got an array with length {count} instead."
            yield failure(400, f"Invalid 'tools': array too long. {words}", code="array_above_max_length")
        for function in functions_in(body):
            for fault in self._function_faults(function, is_strict=function.get("strict", "input" in body)):
                words = f"Invalid schema for function '{function['name']}': {fault}"
                yield failure(400, words, code="invalid_function_parameters")

    def _chat_refusals(self, body):
        if not self.has_chat_completions:
            yield failure(404, "This model is only supported in v1/responses and not in v1/chat/completions.")
        if "max_tokens" in body:
            yield failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        # https://github.com/BerriAI/litellm/pull/34569 and https://github.com/genkit-ai/genkit/pull/6303
        if body.get("reasoning_effort") == "none" and not self.can_stop_reasoning:
            words = "Unsupported value: 'reasoning_effort' does not support 'none' with this model."
            yield failure(400, f"{words} Supported values are: 'low', 'medium', 'high', and 'xhigh'.")
        if "tools" in body and body.get("reasoning_effort") != "none":
            words = (
                f"Function tools with reasoning_effort are not supported for {self.name} in /v1/chat/completions. "
                "To use function tools, use /v1/responses or set reasoning_effort to 'none'."
            )
            yield failure(400, words, param="reasoning_effort")

    def _function_faults(self, function, *, is_strict):
        schema = function["parameters"]
        # https://github.com/nspady/google-calendar-mcp/issues/39
        if schema.get("type") != "object" or schema.keys() & {*COMBINATIONS, "enum", "const", "not"}:
            yield "schema must have type 'object' and not have 'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level."
        for path, node in nodes_in(schema):
            # https://github.com/PrefectHQ/fastmcp/issues/2464
            if "array" in node.get("type", ()) and not isinstance(node.get("items"), dict):
                yield f"In context={path}, array schema missing items."
        # In the Responses API: https://github.com/kevinwatt/mysql-mcp/issues/5
        yield from strict_faults(schema) if is_strict else ()

    def _format(self, body):
        return body.get("response_format", {}).get("json_schema") or body.get("text", {}).get("format", {})

    def reply_with(self, reply, body):
        if (wanted := self._format(body)).get("strict"):
            reply = as_strict_mode_writes(reply, wanted["schema"])
            Draft202012Validator(wanted["schema"]).validate(reply)
        if "messages" in body:
            return super().reply_with(reply, body)
        if isinstance(reply, Call):
            item = {"type": "function_call", "call_id": f"call_{len(self.requests)}", "name": reply.name}
            said = {"type": "response.output_item.done", "item": item | {"arguments": json.dumps(reply.arguments)}}
        else:
            said = {
                "type": "response.output_text.delta",
                "delta": reply if isinstance(reply, str) else json.dumps(reply),
            }
        ending = {"status": "completed", "usage": {"input_tokens": 900, "output_tokens": 40}}
        return response_events(said, {"type": "response.completed", "response": ending})


def response_events(*events):
    """A stream of the Responses API."""
    events = [{"type": "response.created", "response": {"status": "in_progress"}}, *events]
    text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return 200, text, {"content-type": "text/event-stream"}


class OpenAIAlwaysReasoning(OpenAI):
    name, can_stop_reasoning = "gpt-6-astra", False


class OpenAIResponsesOnly(OpenAI):
    name, has_chat_completions = "gpt-5-pro", False


class Azure(OpenAI):
    """The model has the name of a deployment, which says nothing about it."""

    provider, name, most_strict_properties = "azure", "our-deployment", 100


class OpenRouter(OpenAI):
    """Wraps the error of the provider behind it: https://github.com/diegosouzapw/OmniRoute/issues/3044"""

    provider, name = "compatible", "openai/gpt-5.6"

    def refusals(self, body):
        for status, error, _ in super().refusals(body):
            metadata = {"raw": json.dumps(error), "provider_name": "OpenAI"}
            yield failure(status, "Provider returned error", code=status, metadata=metadata)


class Anthropic(StandIn):
    """Thinks unseen, within the length limit: https://platform.claude.com/docs/en/api/openai-sdk"""

    provider, name = "anthropic", "claude-sonnet-5"
    thinking_tokens = 16_000

    def refusals(self, body):
        if "temperature" in body:  # https://platform.claude.com/docs/en/models/sonnet-5/overview
            yield failure(400, "`temperature` is deprecated for this model.")
        for index, function in enumerate(functions_in(body)):
            if function["parameters"].keys() & COMBINATIONS:  # https://github.com/anthropics/claude-code/issues/710
                words = "input_schema does not support oneOf, allOf, or anyOf at the top level"
                yield failure(400, f"tools.{index}.custom.input_schema: {words}")
        if body.get("max_tokens", self.thinking_tokens) < self.thinking_tokens:
            yield Stream(finish_reason="length", usage=USAGE | {"completion_tokens_details": {}})


class Gemini(StandIn):
    provider, name = "gemini", "gemini-3-flash"
    call_fields: ClassVar[dict] = {"extra_content": {"google": {"thought_signature": "opaque"}}}

    def refusals(self, body):
        for words in self._faults(body):
            yield 400, [{"error": {"code": 400, "message": words, "status": "INVALID_ARGUMENT"}}]
        if len(self.requests) == 1:  # https://github.com/AtomicBot-ai/atomic-agent/issues/106
            details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.01s"}]
            yield 429, [{"error": {"code": 429, "message": "You exceeded your current quota.", "details": details}}]

    def _faults(self, body):
        for function in functions_in(body):  # https://github.com/googleapis/python-genai/issues/2170
            if sum(node.get("maxItems", 0) for _, node in nodes_in(function["parameters"])) > 960:
                yield "Request contains an invalid argument."
        if any("extra_content" not in answer["tool_calls"][0] for answer in answers_with_calls(body)):
            yield "Function call is missing a thought_signature in functionCall parts."


class DeepSeek(StandIn):
    """https://api-docs.deepseek.com/guides/thinking_mode and /guides/json_mode"""

    provider, name = "deepseek", "deepseek-v4-pro"

    def refusals(self, body):
        if body.get("response_format", {}).get("type") == "json_schema":
            yield failure(400, "This response_format type is unavailable now")
        if any("reasoning_content" not in answer for answer in answers_with_calls(body)):
            yield failure(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")

    def reply_with(self, reply, body):
        return super().reply_with(reply, body, before=[chunk(reasoning_content="Let me see.")])


class Ollama(StandIn):
    """Refuses nothing, and cuts a long prompt: https://github.com/ollama/ollama/blob/main/docs/context-length.mdx"""

    provider, name = "ollama", "qwen3"

    def __init__(self, context_length=16_384):
        super().__init__()
        self._context_length = context_length
        self.pages["/api/ps"] = 200, {"models": [{"name": "qwen3:latest", "context_length": context_length}]}

    def reply_with(self, reply, body):
        length = count_tokens(json.dumps([body["messages"], body.get("tools")]))
        return super().reply_with(reply, body, usage={"prompt_tokens": min(length, self._context_length)})


STAND_INS = [OpenAI, OpenAIAlwaysReasoning, OpenAIResponsesOnly, Azure, OpenRouter, Anthropic, Gemini, DeepSeek, Ollama]
