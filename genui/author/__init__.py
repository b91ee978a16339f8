"""Asks a model for a view, and has it repair what the checks find."""

from genui.author.brief import Brief
from genui.author.errors import AuthorError, ContextTooSmallError, TruncatedError
from genui.author.key import generation_key
from genui.author.model import Model
from genui.author.providers import ModelConfig
from genui.author.templates import PromptError, Prompts
from genui.author.tokens import Cost, count_tokens
from genui.author.writing import Draft, NoChangeError, estimate_tokens, write_view

__all__ = [
    "AuthorError",
    "Brief",
    "ContextTooSmallError",
    "Cost",
    "Draft",
    "Model",
    "ModelConfig",
    "NoChangeError",
    "PromptError",
    "Prompts",
    "TruncatedError",
    "count_tokens",
    "estimate_tokens",
    "generation_key",
    "write_view",
]
