"""Builds the messages of a request. The fixed text comes first, so that a provider's prompt cache can reuse it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, groupby
from operator import itemgetter

from genui.author import packs
from genui.author.catalog import catalog_summary
from genui.author.examples import most_alike
from genui.author.inputs import Json
from genui.author.other_tools import MAX_OTHER_TOOLS
from genui.author.prompt_data import MAX_SAMPLES, PromptData
from genui.author.steps import STEPS, WriteCode
from genui.author.templates import Prompts
from genui.components.custom import CUSTOM_API
from genui.edits import GENERAL_EDITS, Step, describe_edits, edits_schema, ops_in

Message = dict[str, str]

_MAX_EARLIER_INSTRUCTION = 500


@dataclass(frozen=True)
class PromptSize:
    """How much a prompt holds, and how long the reply may be."""

    has_catalog: bool
    has_rare_edits: bool
    examples: int
    samples: int
    rows: int
    text_length: int
    fields: int
    other_tools: int
    earlier_instructions: int
    reply_tokens: int


FULL = PromptSize(
    has_catalog=True,
    has_rare_edits=True,
    examples=4,
    samples=MAX_SAMPLES,
    rows=2,
    text_length=200,
    fields=60,
    other_tools=MAX_OTHER_TOOLS,
    earlier_instructions=20,
    reply_tokens=3000,
)
SHORT = replace(FULL, has_catalog=False, samples=1, rows=1, text_length=80, earlier_instructions=5, reply_tokens=1000)
SHORTEST = replace(
    SHORT,
    has_rare_edits=False,
    examples=0,
    samples=0,
    fields=20,
    other_tools=3,
    earlier_instructions=1,
    reply_tokens=500,
)
PROMPT_SIZES = (FULL, SHORT, SHORTEST)


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    schema: Json | None = None

    def followed_by(self, messages: Sequence[Message]) -> "Request":
        """Appends messages. Neighbours with the same role are merged, since some models require alternating turns."""
        turns = groupby([*self.messages, *messages], key=itemgetter("role"))
        return replace(
            self, messages=[message_from(role, "\n".join(map(itemgetter("content"), each))) for role, each in turns]
        )


def message_from(role: str, content: str) -> Message:
    return {"role": role, "content": content}


def edits_request(data: PromptData, prompts: Prompts, size: PromptSize, without: Collection[str] = ()) -> Request:
    """The request for edits. `without` names the ops that the answer may not use."""
    steps = _steps_offered(data, size)
    catalog = catalog_summary() if size.has_catalog else ""
    if catalog and data.inputs.packs:
        catalog += f"\n{packs.INTRODUCTION}\n{data.as_data(packs.summarize_components(data.inputs))}"
    edits = describe_edits(steps, without=() if size.has_rare_edits else ("inside",))
    system = prompts.fill("system", edits=edits, catalog=catalog)
    about, request = _about(data, prompts, size), _request(data, prompts, size)
    schema = edits_schema(data.view, {op: kind for op, kind in steps.items() if op not in without})
    ops = ops_in(schema)
    usable = [example for example in prompts.examples if example.ops <= ops]
    examples = most_alike(data.inputs.instruction, data.field_names, usable, size.examples)
    shown = [text for example in examples for text in (example.request, example.answer)]
    messages = _conversation(system, about, shown, request, data, prompts, size)
    return Request(messages, data.redactor.json(schema))


def code_request(data: PromptData, prompts: Prompts, size: PromptSize, replaced: Json, pointer: str) -> Request:
    """The request for custom code, which replaces the component `replaced` and gets the data at `pointer`."""
    catalog = catalog_summary() if size.has_catalog else ""
    system = prompts.fill("code-system", api=CUSTOM_API, catalog=catalog)
    place = prompts.fill("code", replaced=data.as_data(replaced), pointer=data.as_data(pointer))
    about, request = f"{_about(data, prompts, size)}\n{place}", _request(data, prompts, size)
    shown = prompts.code_example if size.examples else []
    return Request(_conversation(system, about, shown, request, data, prompts, size))


def _conversation(
    system: str, about: str, examples: Sequence[str], request: str, data: PromptData, prompts: Prompts, size: PromptSize
) -> list[Message]:
    """Examples are turns of their own, just before the request: a small model heeds them much less anywhere else."""
    turns = [f"{about}\n{request}"]
    if examples:
        reminder = prompts.fill("after-examples", fields=data.fields(size.fields))
        turns = [
            f"{about}\n\n{prompts.fill('before-examples')}\n{examples[0]}",
            *examples[1:],
            f"{reminder}\n{request}",
        ]
    return [message_from("system", system), *map(message_from, cycle(["user", "assistant"]), turns)]


def _style_guide(data: PromptData, prompts: Prompts) -> list[str]:
    guide = data.inputs.style_guide
    return [prompts.fill("style", style_guide=data.redactor.text(guide))] if guide.strip() else []


def _earlier_instructions(data: PromptData, prompts: Prompts, most: int) -> list[str]:
    return [
        prompts.fill("earlier", instruction=data.redactor.text(earlier)[:_MAX_EARLIER_INSTRUCTION])
        for earlier in data.inputs.history[-most:]
    ]


def _steps_offered(data: PromptData, size: PromptSize) -> Mapping[str, type[Step]]:
    withheld: list[type[Step]] = [] if size.has_catalog else [*GENERAL_EDITS.values()]
    if not data.inputs.allows_custom:
        withheld.append(WriteCode)
    return {op: kind for op, kind in STEPS.items() if kind not in withheld and (kind.is_common or size.has_rare_edits)}


def _about(data: PromptData, prompts: Prompts, size: PromptSize) -> str:
    parts = _style_guide(data, prompts)
    parts.append(
        prompts.fill(
            "tool",
            tool=data.tool(),
            other_tools=data.other_tools(size.other_tools, with_mappings=size.has_rare_edits),
            samples=data.samples(size.samples, size.rows, size.text_length),
            fields=data.fields(size.fields),
            view=data.components(size.text_length),
        )
    )
    return "\n".join(parts)


def _request(data: PromptData, prompts: Prompts, size: PromptSize) -> str:
    parts = _earlier_instructions(data, prompts, size.earlier_instructions)
    instruction = data.redactor.text(data.inputs.instruction.strip())
    parts.append(prompts.fill("refine", instruction=instruction) if instruction else prompts.fill("first"))
    return "\n".join(parts)
