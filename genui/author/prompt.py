"""What the model is told. The wording is in prompts/."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from string import Template
from typing import Any

from openai.types.chat import ChatCompletionMessageParam

from genui.reading import read_result
from genui.spec import describe_catalog

MAX_SAMPLES = 2
MAX_OTHER_TOOLS = 40
MAX_ITEMS = 3
MAX_KEYS = 40
MAX_TEXT = 300
MAX_DEPTH = 6

Json = dict[str, Any]


@dataclass(frozen=True)
class Brief:
    instruction: str
    spec: Json
    definition: Json
    results: Sequence[Json] = ()
    other_tools: Mapping[str, Json] = field(default_factory=dict)
    """Definitions of the tools that an action may call, by the name that a spec would use."""


def opening_messages(brief: Brief) -> list[ChatCompletionMessageParam]:
    # A name with a slash is on another server, and the less likely to be wanted.
    nearest = sorted(brief.other_tools.items(), key=lambda item: "/" in item[0])[:MAX_OTHER_TOOLS]
    facts = {
        "tool": _outline(brief.definition) | {"output": _trim(brief.definition.get("outputSchema"), items=MAX_KEYS)},
        "samples": [_trim(read_result(result).data) for result in brief.results[:MAX_SAMPLES]],
        "other_tools": [_outline(definition) | {"name": name} for name, definition in nearest],
    }
    request = _fill("refine", facts=_as_data(facts), spec=_as_data(brief.spec), instruction=brief.instruction)
    return [
        {"role": "system", "content": _fill("system", catalog=describe_catalog())},
        {"role": "user", "content": request},
    ]


def repair_message(faults: str) -> ChatCompletionMessageParam:
    return {"role": "user", "content": _fill("repair", faults=faults)}


def _fill(name: str, **values: str) -> str:
    return Template((Path(__file__).parent / "prompts" / f"{name}.md").read_text(encoding="utf-8")).substitute(values)


def _as_data(value: object) -> str:
    # With no "<" in it, an upstream's text cannot close the tag that marks it as data.
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c").encode(errors="backslashreplace").decode()


def _outline(definition: Json) -> Json:
    return {
        "name": definition["name"],
        "description": _trim(definition.get("description", "")),
        "arguments": list(definition.get("inputSchema", {}).get("properties") or {})[:MAX_KEYS],
    }


def _trim(value: object, items: int = MAX_ITEMS, depth: int = MAX_DEPTH) -> object:
    """Enough of a value to show its shape."""
    if isinstance(value, str):
        return value if len(value) <= MAX_TEXT else value[:MAX_TEXT] + "…"
    if isinstance(value, list | dict) and not depth:
        return "…"
    if isinstance(value, list):
        return [_trim(item, items, depth - 1) for item in value[:items]]
    if isinstance(value, dict):
        return {key: _trim(item, items, depth - 1) for key, item in islice(value.items(), MAX_KEYS)}
    return value
