"""Puts a request together. What never changes comes first, so that a provider can reuse its work on that part."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, groupby
from operator import itemgetter

from genui.author import packs
from genui.author.brief import Json
from genui.author.catalog import outline_catalog
from genui.author.examples import most_alike
from genui.author.material import MAX_OTHER_TOOLS, MAX_SAMPLES, Material
from genui.author.steps import STEPS, WriteCode
from genui.author.templates import Prompts
from genui.components.custom import CUSTOM_API
from genui.edits import GENERAL_EDITS, Step, describe_edits, edits_schema, ops_in

Message = dict[str, str]

_MAX_EARLIER_INSTRUCTION = 500


@dataclass(frozen=True)
class Detail:
    """How much a prompt holds, and how much room the reply gets."""

    has_catalog: bool
    examples: int
    samples: int
    rows: int
    text_length: int
    fields: int
    other_tools: int
    earlier_instructions: int
    reply_tokens: int


FULL = Detail(
    has_catalog=True,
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
SHORTEST = replace(SHORT, examples=0, samples=0, fields=20, other_tools=3, earlier_instructions=1, reply_tokens=500)
DETAILS = (FULL, SHORT, SHORTEST)


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    schema: Json | None = None

    def followed_by(self, messages: Sequence[Message]) -> "Request":
        """Two in a row from one side become one, since some chat templates insist on turns."""
        turns = groupby([*self.messages, *messages], key=itemgetter("role"))
        return replace(self, messages=[said(role, "\n".join(map(itemgetter("content"), each))) for role, each in turns])


def said(role: str, content: str) -> Message:
    return {"role": role, "content": content}


def ask_for_edits(material: Material, prompts: Prompts, detail: Detail, without: Collection[str] = ()) -> Request:
    """`without` are ops that the answer may not use."""
    steps = _steps_offered(material, detail)
    catalog = outline_catalog() if detail.has_catalog else ""
    if catalog and material.brief.packs:
        catalog += f"\n{packs.INTRODUCTION}\n{material.as_data(packs.outline_components(material.brief))}"
    system = prompts.fill("system", edits=describe_edits(steps), catalog=catalog)
    about, request = _about(material, prompts, detail), _request(material, prompts, detail)
    schema = edits_schema(material.view, {op: kind for op, kind in steps.items() if op not in without})
    ops = ops_in(schema)
    usable = [example for example in prompts.examples if example.ops <= ops]
    fields = [name for source in material.context.sources or () for name in source.fields]
    examples = most_alike(material.brief.instruction, fields, usable, detail.examples)
    shown = [text for example in examples for text in (example.request, example.answer)]
    messages = _conversation(system, about, shown, request, material, prompts, detail)
    return Request(messages, material.redactor.json(schema))


def ask_for_code(material: Material, prompts: Prompts, detail: Detail, replaced: Json, data: str) -> Request:
    """`replaced` is the component whose place the code takes, and `data` the pointer to what it will get."""
    catalog = outline_catalog() if detail.has_catalog else ""
    system = prompts.fill("code-system", api=CUSTOM_API, catalog=catalog)
    place = prompts.fill("code", replaced=material.as_data(replaced), pointer=material.as_data(data))
    about, request = f"{_about(material, prompts, detail)}\n{place}", _request(material, prompts, detail)
    shown = prompts.code_example if detail.examples else []
    return Request(_conversation(system, about, shown, request, material, prompts, detail))


def _conversation(
    system: str, about: str, examples: Sequence[str], request: str, material: Material, prompts: Prompts, detail: Detail
) -> list[Message]:
    """Examples are turns of their own, just before the request: a small model heeds them much less anywhere else."""
    turns = [f"{about}\n{request}"]
    if examples:
        reminder = prompts.fill("after-examples", fields=material.fields(detail.fields))
        turns = [
            f"{about}\n\n{prompts.fill('before-examples')}\n{examples[0]}",
            *examples[1:],
            f"{reminder}\n{request}",
        ]
    return [said("system", system), *map(said, cycle(["user", "assistant"]), turns)]


def _style_guide(material: Material, prompts: Prompts) -> list[str]:
    guide = material.brief.style_guide
    return [prompts.fill("style", style_guide=material.redactor.text(guide))] if guide.strip() else []


def _earlier_instructions(material: Material, prompts: Prompts, most: int) -> list[str]:
    return [
        prompts.fill("earlier", instruction=material.redactor.text(earlier)[:_MAX_EARLIER_INSTRUCTION])
        for earlier in material.brief.history[-most:]
    ]


def _steps_offered(material: Material, detail: Detail) -> Mapping[str, type[Step]]:
    withheld: list[type[Step]] = [] if detail.has_catalog else [*GENERAL_EDITS.values()]
    if not material.brief.allows_custom:
        withheld.append(WriteCode)
    return {op: kind for op, kind in STEPS.items() if kind not in withheld}


def _about(material: Material, prompts: Prompts, detail: Detail) -> str:
    parts = _style_guide(material, prompts)
    parts.append(
        prompts.fill(
            "tool",
            tool=material.tool(),
            other_tools=material.other_tools(detail.other_tools),
            samples=material.samples(detail.samples, detail.rows, detail.text_length),
            fields=material.fields(detail.fields),
            view=material.components(detail.text_length),
        )
    )
    return "\n".join(parts)


def _request(material: Material, prompts: Prompts, detail: Detail) -> str:
    parts = _earlier_instructions(material, prompts, detail.earlier_instructions)
    instruction = material.redactor.text(material.brief.instruction.strip())
    parts.append(prompts.fill("refine", instruction=instruction) if instruction else prompts.fill("first"))
    return "\n".join(parts)
