"""Asks a model for a view, and has it repair what the checks find."""

from genui.author.cache_key import generation_key
from genui.author.generation import Draft, NoChangeError, estimate_tokens, write_view
from genui.author.inputs import GenerationInputs
from genui.author.templates import PromptError, Prompts

__all__ = [
    "Draft",
    "GenerationInputs",
    "NoChangeError",
    "PromptError",
    "Prompts",
    "estimate_tokens",
    "generation_key",
    "write_view",
]
