"""Chooses the other tools that a model is told of, and says what each is for."""

from collections.abc import Mapping, Sequence
from typing import Any

from genui.author.inputs import GenerationInputs, Json
from genui.definitions import is_read_only
from genui.designer.names import words_of
from genui.designer.operations import nouns_of, operation_of
from genui.edits import arguments_of
from genui.spec import tools_named

MAX_OTHER_TOOLS = 12
MAX_DESCRIPTION = 600

_SHORTEST_WORD = 4


def choose_tools(inputs: GenerationInputs, most: int = MAX_OTHER_TOOLS) -> list[str]:
    """First those whose names the instruction has words of, then the view's own, then those about the same things."""
    asked = {word for word in nouns_of(words_of(inputs.instruction)) if len(word) >= _SHORTEST_WORD}
    used = tools_named(inputs.spec)
    things = {noun for name in [inputs.definition["name"], *used] for noun in operation_of(name, {}).nouns[-1:]}
    servers = {"", *(name.rpartition("/")[0] for name in used)}

    def rank(name: str) -> tuple[int, bool, int, bool, bool, str]:
        named = nouns_of(words_of(name))
        described = nouns_of(words_of(str(inputs.other_tools[name].get("description"))[:MAX_DESCRIPTION]))
        is_far, is_unrelated = name.rpartition("/")[0] not in servers, things.isdisjoint(named)
        in_name, in_description = (-len(asked.intersection(words)) for words in (named, described))
        return in_name, name not in used, in_description, is_far, is_unrelated, name

    return sorted(sorted(inputs.other_tools, key=rank)[:most])


def summarize_tool(definition: Mapping[str, Any]) -> Json:
    description = definition.get("description")
    return {
        "description": description if isinstance(description, str) else "",
        "arguments": arguments_of(definition)[0],
    } | ({"readOnly": True} if is_read_only(definition) else {})


def summarize_tools(inputs: GenerationInputs, most: int, feeds: Sequence[Json]) -> dict[str, Json]:
    """`feeds` are from `describe_feeds`. They tell the model which of a row's fields each argument takes."""
    summaries = {name: summarize_tool(inputs.other_tools[name]) for name in choose_tools(inputs, most)}
    for feed in reversed(feeds):
        if feed["tool"] in summaries:
            summaries[feed["tool"]]["forARow"] = feed["mapping"]
    return summaries
