"""The short request that asks a small model for one edit."""

import json
from collections.abc import Iterator, Sequence

from genui.author.brief import Json
from genui.author.examples import Example, ranked
from genui.author.guidance.narrowing import narrowed
from genui.author.guidance.parts import Part
from genui.author.material import Material
from genui.author.requests import Detail, Request, in_turns, tell_earlier, tell_style
from genui.author.steps import STEPS
from genui.author.templates import Prompts
from genui.edits import describe_edits, edits_schema

_OTHER_FIELDS = 3
# A longer request stands by itself, and a small model would only copy from the one before it.
_MOST_WORDS_OF_A_FOLLOW_UP = 12


def ask_for_one_edit(material: Material, prompts: Prompts, part: Part, detail: Detail) -> Request:
    schema = narrowed(edits_schema(material.view, STEPS), part)
    usable = [example for example in prompts.examples if len(example.ops) == 1 and example.ops <= set(part.ops)]
    examples = ranked(part.text, part.mentions.fields, usable)[: detail.examples][::-1]
    turns = []
    for example in examples:
        turns += [f"Fields: {material.as_data(_fields_around(example, examples))}\n{example.request}", example.answer]
    names = "\n".join(_names(material, detail, part, schema))
    is_follow_up = not part.mentions.fields and len(part.text.split()) <= _MOST_WORDS_OF_A_FOLLOW_UP
    earlier = tell_earlier(material, prompts, 1) if is_follow_up else []
    turns.append("\n".join([names, *earlier, prompts.fill("guided", instruction=part.text)]))
    system = prompts.fill("guided-system", edits=describe_edits({op: STEPS[op] for op in part.ops}))
    messages = in_turns("\n".join([system, *tell_style(material, prompts)]), turns)
    return Request(messages, material.redactor.json(schema))


def _names(material: Material, detail: Detail, part: Part, schema: Json) -> Iterator[str]:
    fields = [name for source in material.context.sources or () for name in source.fields]
    yield f"Fields: {material.as_data(fields[: detail.fields])}"
    if "add_tool_button" in part.ops:
        yield f"Tools: {material.other_tools(detail.other_tools)}"
    if '"target' in json.dumps(schema["properties"]):
        yield f"Components: {material.as_data(list(material.view.components()))}"


def _fields_around(example: Example, examples: Sequence[Example]) -> list[str]:
    """Its own and a few others, so that it shows a choice being made."""
    others = [name for each in examples for name in each.fields if name not in example.fields]
    return sorted({*example.fields, *others[:_OTHER_FIELDS]})
