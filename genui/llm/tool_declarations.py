"""Declares tools in a way that providers accept. A provider refuses a whole request for one tool that it dislikes."""

import json
import re
from collections.abc import Sequence
from typing import Any

from genui.llm.completion import as_object, as_text
from genui.llm.output_schema import Schema, any_of, restricted, rewritten
from genui.llm.providers import Provider
from genui.llm.request_options import Message, Tool

MAX_REFUSED_TOOLS = 10

_COMBINATIONS = ("allOf", "anyOf", "oneOf")
_NOT_AT_THE_TOP = {*_COMBINATIONS, "enum", "const", "not", "$ref"}
_MAX_NESTED_COMBINATIONS = 4
_TOOL_BY_NAME = re.compile(r"for function '([\w-]+)'")
_TOOL_BY_PLACE = re.compile(r"function_declarations\[(\d+)\]|\btools[.\[](\d+)\]?\.(?!function_declarations)")
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[^\W\d_]{3,}")


class ToolOffer:
    """The tools that a model is offered in answer to some messages, and those that had to be left out."""

    def __init__(self, tools: Sequence[Tool], messages: Sequence[Message], provider: Provider) -> None:
        self._tools, self._messages = [_declared(tool, provider) for tool in tools], messages
        self._refused: dict[str, str] = {}
        self._chosen: list[Tool] = []

    def choose(self, most: int | None) -> list[Tool]:
        accepted = [tool for tool in self._tools if tool["name"] not in self._refused]
        self._chosen = _most_relevant(accepted, self._messages, most)
        return self._chosen

    def withdraw(self, objection: str) -> bool:
        """Leaves out the tool that a server objected to. Returns False if the objection is to something else."""
        name = _tool_at_fault(objection, self._chosen)
        if name is None or len(self._refused) == MAX_REFUSED_TOOLS:
            return False
        self._refused[name] = f"The provider refused the definition: {objection}"
        return True

    @property
    def left_out(self) -> dict[str, str]:
        """The reason for each tool that the last choice did not hold, by name."""
        chosen = {tool["name"] for tool in self._chosen}
        limit = f"The provider takes at most {len(chosen)} tools in a request."
        return {name: self._refused.get(name, limit) for tool in self._tools if (name := tool["name"]) not in chosen}


def _declared(tool: Tool, provider: Provider) -> Tool:
    """The tool with a schema that the provider takes. The schema may allow more, since the tool checks its input."""
    try:
        schema = rewritten(_with_defs(tool["parameters"]), _with_items)
        schema = restricted(_as_one_object(schema, schema), provider.tool_keywords)
    except RecursionError:
        schema = {"type": "object", "properties": {}}
    return {**tool, "parameters": schema}


def _most_relevant(tools: Sequence[Tool], messages: Sequence[Message], most: int | None) -> list[Tool]:
    """At most `most` tools, in their order. Those in use come first, then those that the user's words point to."""
    if most is None or len(tools) <= most:
        return list(tools)
    in_use = {call["function"]["name"] for message in messages for call in message.get("tool_calls", ())}
    said = _words(next((as_text(each["content"]) for each in reversed(messages) if each["role"] == "user"), ""))

    def relevance(tool: Tool) -> tuple[bool, int, int]:
        return tool["name"] in in_use, len(said & _words(tool["name"])), len(said & _words(tool["description"]))

    kept = {tool["name"] for tool in sorted(tools, key=relevance, reverse=True)[:most]}
    return [tool for tool in tools if tool["name"] in kept]


def _tool_at_fault(objection: str, tools: Sequence[Tool]) -> str | None:
    """The name of the tool that a server's objection points to, by name or by its place in the request."""
    names: list[str] = [tool["name"] for tool in tools]
    if (named := _TOOL_BY_NAME.search(objection)) and named[1] in names:
        return named[1]
    if (placed := _TOOL_BY_PLACE.search(objection)) and (index := int(placed[1] or placed[2])) < len(names):
        return names[index]
    return None


def _words(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in _WORD.findall(text)}


def _with_defs(schema: Schema) -> Schema:
    """Moves the older keyword `definitions` to `$defs`, since dropping it would leave references dangling."""
    if not isinstance(schema.get("definitions"), dict):
        return schema
    moved = {key: value for key, value in schema.items() if key != "definitions"}
    moved["$defs"] = schema["definitions"] | as_object(schema.get("$defs"))
    return as_object(json.loads(json.dumps(moved).replace('"$ref": "#/definitions/', '"$ref": "#/$defs/')))


def _with_items(node: dict[str, Any]) -> dict[str, Any]:
    """Gives an array the single schema for its items that OpenAI requires."""
    if "array" not in _as_list(node.get("type")) or isinstance(node.get("items"), dict):
        return node
    positions = node.get("prefixItems") or node.get("items")
    return node | {"items": any_of(positions) if positions and isinstance(positions, list) else {}}


def _as_one_object(schema: Schema, root: Schema, depth: int = 0) -> dict[str, Any]:
    """One object with the properties of all the schema's alternatives. Only what all of them require is required."""
    choices = {name: [each] for name, each in as_object(schema.get("properties")).items()}
    own, required = set(choices), [name for name in _as_list(schema.get("required")) if isinstance(name, str)]
    referred = as_object(root.get("$defs")).get(str(schema.get("$ref")).removeprefix("#/$defs/"))
    combinations = {keyword: _as_list(schema.get(keyword)) for keyword in _COMBINATIONS}
    combinations["allOf"] = [*combinations["allOf"], *_as_list(referred)]
    for keyword, branches in combinations.items() if depth < _MAX_NESTED_COMBINATIONS else ():
        parts = [_as_one_object(as_object(branch), root, depth + 1) for branch in branches]
        for name, each in (pair for part in parts for pair in part["properties"].items() if pair[0] not in own):
            choices.setdefault(name, []).append(each)
        needs = [part.get("required", []) for part in parts]
        required += [
            name for need in needs for name in need if keyword == "allOf" or all(name in other for other in needs)
        ]
    kept = {key: value for key, value in schema.items() if key not in _NOT_AT_THE_TOP and key != "required"}
    properties = {name: any_of(each) for name, each in choices.items()}
    kept |= {"required": list(dict.fromkeys(required))} if required else {}
    return kept | {"type": "object", "properties": properties}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
