"""The key under which a generation is cached."""

import hashlib
import json
from functools import cache

from genui.author import packs
from genui.author.inputs import GenerationInputs
from genui.author.prompt_data import MAX_SAMPLES, summarize_tools
from genui.author.steps import STEPS
from genui.author.templates import Prompts
from genui.components.custom import CUSTOM_API
from genui.edits import declared_schema, describe_edits
from genui.llm.providers import ModelConfig
from genui.spec import spec_schema


def generation_key(inputs: GenerationInputs, config: ModelConfig, prompts: Prompts) -> str:
    """SHA-256 of all that shapes the model's answer. API keys, timeouts and the names of samples do not."""
    return _digest(
        {
            "tool": inputs.definition["name"],
            "definition": inputs.definition,
            "instructions": [*inputs.history, inputs.instruction.strip()],
            "parent": inputs.spec,
            # Results are hashed as text, since the order of a result's keys is the order of its columns.
            "samples": [[each.arguments, json.dumps(each.result)] for each in inputs.samples[:MAX_SAMPLES]],
            "other_tools": summarize_tools(inputs),
            "prompts": prompts.version,
            "catalog": _catalog_digest(),
            "model": [config.provider, config.url, config.name],
            "style_guide": inputs.style_guide.strip(),
            "allows_custom": inputs.allows_custom,
            "packs": [packs.INTRODUCTION, packs.summarize_components(inputs)] if inputs.packs else None,
        }
    )


@cache
def _catalog_digest() -> str:
    return _digest([spec_schema(), CUSTOM_API, describe_edits(STEPS), *map(declared_schema, STEPS.values())])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
