"""The key under which a generation is cached."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache

from genui.author import packs
from genui.author.inputs import GenerationInputs
from genui.author.other_tools import choose_tools
from genui.author.prompt_data import MAX_SAMPLES
from genui.author.steps import STEPS
from genui.author.templates import Prompts
from genui.checks import Sample
from genui.components.custom import CUSTOM_API
from genui.definitions import is_read_only
from genui.edits import declared_schema, describe_edits
from genui.llm.providers import ModelConfig
from genui.spec import spec_schema, tools_named


def generation_key(inputs: GenerationInputs, config: ModelConfig, prompts: Prompts) -> str:
    """SHA-256 of all that shapes the model's answer. API keys, timeouts and the names of samples do not."""
    others = {*choose_tools(inputs), *tools_named(inputs.spec)} & inputs.other_tools.keys()
    readable = [name for name in others if is_read_only(inputs.other_tools[name])]
    return _digest(
        {
            "tool": inputs.definition["name"],
            "definition": inputs.definition,
            "instructions": [*inputs.history, inputs.instruction.strip()],
            "parent": inputs.spec,
            "samples": _hashable(inputs.samples),
            "other_tools": {name: inputs.other_tools[name] for name in others},
            "other_samples": {name: _hashable(inputs.other_samples.get(name, ())) for name in readable},
            "prompts": prompts.version,
            "catalog": _catalog_digest(),
            "model": [config.provider, config.url, config.name],
            "style_guide": inputs.style_guide.strip(),
            "allows_custom": inputs.allows_custom,
            "packs": [packs.INTRODUCTION, packs.summarize_components(inputs)] if inputs.packs else None,
        }
    )


def _hashable(samples: Sequence[Sample]) -> list[object]:
    """Results are hashed as text, since the order of a result's keys is the order of its columns."""
    return [[each.arguments, json.dumps(each.result)] for each in samples[:MAX_SAMPLES]]


@cache
def _catalog_digest() -> str:
    return _digest([spec_schema(), CUSTOM_API, describe_edits(STEPS), *map(declared_schema, STEPS.values())])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
