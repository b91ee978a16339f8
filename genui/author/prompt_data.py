"""What a model is told of a tool and its view: shortened, without secrets, and marked as data."""

import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from genui.author.inputs import GenerationInputs, Json
from genui.author.packs import offered_components
from genui.designer.names import words_of
from genui.edits import Place, View, arguments_of, columns_of, context_of, hidden_fields
from genui.reading import read_result
from genui.redaction import Redactor, secrets_in
from genui.trimming import trimmed

MAX_SAMPLES = 3
MAX_OTHER_TOOLS = 12

_MAX_DESCRIPTION = 600
_MAX_SUMMARY = 100
_MAX_KEYS = 40
_MAX_DEPTH = 6
_SHORTEST_WORD = 4


class PromptData:
    """The inputs of a generation as pieces of a prompt. Each piece is JSON inside <data> tags."""

    def __init__(self, inputs: GenerationInputs) -> None:
        self.inputs = inputs
        samples = inputs.samples[:MAX_SAMPLES]
        tools = {inputs.definition["name"]: inputs.definition, **inputs.other_tools}
        results = [sample.result for sample in samples]
        self.context = context_of(
            inputs.definition, results, tools=tools, allows_custom=inputs.allows_custom, packs=inputs.packs
        )
        # A "Password: …" line may lie inside the body of an item, and be a field only in the text as written.
        as_written = [reading.data for result in results if (reading := read_result(result).as_written)]
        found = secrets_in([self.context.examples, as_written, *(sample.arguments for sample in samples)])
        self.redactor = Redactor([*inputs.secrets, *found])
        offered = {name: tools[name] for name in summarize_tools(inputs)}
        self.view = View(inputs.spec, replace(self.context, tools=offered, packs=offered_components(inputs)))
        """The view as prompts describe it, with only the tools and pack components that the model is told of."""

    def as_data(self, value: object) -> str:
        return self._tagged(self.redactor.json(value))

    def tool(self) -> str:
        return self._shortened(_tool_summary(self.inputs.definition), _MAX_KEYS, _MAX_DESCRIPTION)

    def other_tools(self, most: int) -> str:
        return self._shortened(summarize_tools(self.inputs, most), _MAX_KEYS, _MAX_SUMMARY)

    def fields(self, most: int) -> str:
        """The kind of each field, by the place of its rows or record."""
        places = {
            ("rows" if source.is_rows else "record") + (f" at {source.pointer}" if source.pointer else ""): {
                field.name: field.kind for field in islice(source.fields.values(), most)
            }
            for source in self.context.sources or ()
            if source.fields
        }
        return self.as_data("not known yet" if self.context.sources is None else places)

    def samples(self, most: int, items: int, length: int) -> str:
        kept = self.context.examples[:most]
        return self._tagged([trimmed(example, self.redactor, items, length, _MAX_DEPTH) for example in kept])

    def components(self, length: int) -> str:
        """The spec, as a flat list under the names that edits use."""
        named = self.view.components()
        parts = {name: self._component(place, named) for name, place in named.items()}
        fields = {"fields": self.view.fields} if self.view.fields else {}
        view = {"title": self.view.title, **fields, "components": parts}
        return self._shortened(view, 100, length, depth=2 * _MAX_DEPTH)

    def _component(self, place: Place, named: Mapping[str, Place]) -> Json:
        node = dict(place.node)
        if place.type == "table" and (columns := columns_of(self.view, place)):
            node.setdefault("columns", [column["field"] for column in columns])
            if hidden := hidden_fields(self.view, place):
                node["hidden"] = hidden

        def names_of(holder: Json) -> list[str]:
            return [name for name, each in named.items() if each.siblings is holder["children"]]

        if "tabs" in node:
            node["tabs"] = [tab | {"children": names_of(tab)} for tab in node["tabs"]]
        elif "children" in node and not place.declaration.repeats_per_row:
            node["children"] = names_of(node)
        return node

    def _shortened(self, value: object, items: int, length: int, depth: int = _MAX_DEPTH) -> str:
        return self._tagged(trimmed(value, self.redactor, items, length, depth))

    @staticmethod
    def _tagged(value: object) -> str:
        # With no "<" in it, an upstream's text cannot close the tag that marks it as data.
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        return f"<data>{text.encode(errors='backslashreplace').decode()}</data>"


def summarize_tools(inputs: GenerationInputs, most: int = MAX_OTHER_TOOLS) -> dict[str, Json]:
    """The other tools to offer: first those that share words with the instruction, then the same server's."""
    asked = {word for word in words_of(inputs.instruction) if len(word) >= _SHORTEST_WORD}

    def rank(name: str) -> tuple[int, int, bool, str]:
        described = words_of(str(inputs.other_tools[name].get("description"))[:_MAX_DESCRIPTION])
        return -len(asked.intersection(words_of(name))), -len(asked.intersection(described)), "/" in name, name

    summaries = {}
    for name in sorted(sorted(inputs.other_tools, key=rank)[:most]):
        summaries[name] = _tool_summary(inputs.other_tools[name])
        del summaries[name]["name"]
    return summaries


def _tool_summary(definition: Json) -> Json:
    description = definition.get("description")
    return {
        "name": definition.get("name"),
        "description": description if isinstance(description, str) else "",
        "arguments": arguments_of(definition)[0],
    }
