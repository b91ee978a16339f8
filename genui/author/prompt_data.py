"""What a model is told of a tool and its view: shortened, without secrets, and marked as data."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice

from genui.author.inputs import GenerationInputs, Json
from genui.author.other_tools import MAX_DESCRIPTION, choose_tools, summarize_tool, summarize_tools
from genui.author.packs import offered_components
from genui.edits import Context, Place, View, columns_of, context_of, hidden_fields
from genui.offers import describe_feeds
from genui.reading import read_result
from genui.redaction import Redactor, secrets_in
from genui.spec import tools_named, tools_queried
from genui.trimming import trimmed

MAX_SAMPLES = 3

_MAX_SUMMARY = 100
_MAX_KEYS = 40
_MAX_DEPTH = 6
_LEAST_FIELDS = 5


class PromptData:
    """The inputs of a generation as pieces of a prompt. Each piece is JSON inside <data> tags."""

    def __init__(self, inputs: GenerationInputs) -> None:
        self.inputs = inputs
        samples = inputs.samples[:MAX_SAMPLES]
        tools = {inputs.definition["name"]: inputs.definition, **inputs.other_tools}
        results = [sample.result for sample in samples]
        self.context = context_of(
            inputs.definition,
            results,
            tools=tools,
            samples=inputs.other_samples,
            allows_custom=inputs.allows_custom,
            packs=inputs.packs,
        )
        offered = {
            name: tools[name] for name in sorted({*choose_tools(inputs), *tools_named(inputs.spec)} & tools.keys())
        }
        self.view = View(inputs.spec, replace(self.context, tools=offered, packs=offered_components(inputs)))
        """The view as prompts describe it, with only the tools and pack components that the model is told of."""
        self._answers = {name: self.view.context.of_tool(name) for name in sorted(tools_queried(inputs.spec))}
        shown = [
            *samples,
            *(each for name in self._answers for each in inputs.other_samples.get(name, ())[:MAX_SAMPLES]),
        ]
        # A "Password: …" line may lie inside the body of an item, and be a field only in the text as written.
        as_written = [reading.data for each in shown if (reading := read_result(each.result).as_written)]
        examples = [context.examples for context in (self.context, *self._answers.values())]
        found = secrets_in([*examples, as_written, *(sample.arguments for sample in shown)])
        self.redactor = Redactor([*inputs.secrets, *found])

    @property
    def field_names(self) -> list[str]:
        contexts = (self.context, *self._answers.values())
        return [name for context in contexts for source in context.sources or () for name in source.fields]

    def as_data(self, value: object) -> str:
        return self._tagged(self.redactor.json(value))

    def tool(self) -> str:
        summary = {"name": self.inputs.definition.get("name")} | summarize_tool(self.inputs.definition)
        return self._shortened(summary, _MAX_KEYS, MAX_DESCRIPTION)

    def other_tools(self, most: int, *, with_mappings: bool) -> str:
        feeds = self._feeds if with_mappings else ()
        return self._shortened(summarize_tools(self.inputs, most, feeds), _MAX_KEYS, _MAX_SUMMARY)

    def fields(self, most: int) -> str:
        """The kind of each field, by the place of its rows or record. The answers of queries share as many again."""
        places = _fields_in(self.context, most)
        for tool, context in self._answers.items():
            share = max(most // len(self._answers), _LEAST_FIELDS)
            places |= {f"{place} of {tool}": fields for place, fields in _fields_in(context, share).items()}
        return self.as_data("not known yet" if self.context.sources is None and not places else places)

    def samples(self, most: int, items: int, length: int) -> str:
        """The tool's own samples give way to one of each tool that the view queries, but for the first."""
        answers = [
            {"answerOf": tool, "data": data} for tool, each in self._answers.items() for data in each.examples[:1]
        ]
        own = self.context.examples
        kept = [*own[:1], *answers, *own[1:]][:most]
        return self._tagged([trimmed(example, self.redactor, items, length, _MAX_DEPTH) for example in kept])

    def components(self, length: int) -> str:
        """The spec, as a flat list under the names that edits use."""
        named = self.view.components()
        parts = {name: self._component(place, named) for name, place in named.items()}
        settings = {"fields": self.view.fields, "state": self.view.state, "more": self.view.more}
        view = {"title": self.view.title, **{key: each for key, each in settings.items() if each}, "components": parts}
        return self._shortened(view, 100, length, depth=2 * _MAX_DEPTH)

    @cached_property
    def _feeds(self) -> list[Json]:
        return describe_feeds(self.view.context, self.inputs.spec)

    def _component(self, place: Place, named: Mapping[str, Place]) -> Json:
        node = dict(place.node)
        if place.type == "table" and (columns := columns_of(self.view, place)):
            node.setdefault("columns", [column["field"] for column in columns])
            if hidden := hidden_fields(self.view, place):
                node["hidden"] = hidden

        def names_of(children: list[Json]) -> list[str]:
            return [name for name, each in named.items() if each.siblings is children]

        if "tabs" in node:
            node["tabs"] = [tab | {"children": names_of(tab["children"])} for tab in node["tabs"]]
        elif place.inner_property and (scope := place.inner_scope):
            node[place.inner_property] = names_of(scope.top)
        elif "children" in node:
            node["children"] = names_of(node["children"])
        return node

    def _shortened(self, value: object, items: int, length: int, depth: int = _MAX_DEPTH) -> str:
        return self._tagged(trimmed(value, self.redactor, items, length, depth))

    @staticmethod
    def _tagged(value: object) -> str:
        # With no "<" in it, an upstream's text cannot close the tag that marks it as data.
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        return f"<data>{text.encode(errors='backslashreplace').decode()}</data>"


def _fields_in(context: Context, most: int) -> dict[str, dict[str, str]]:
    return {
        ("rows" if source.is_rows else "record") + (f" at {source.pointer}" if source.pointer else ""): {
            field.name: field.kind for field in islice(source.fields.values(), most)
        }
        for source in context.sources or ()
        if source.fields
    }
