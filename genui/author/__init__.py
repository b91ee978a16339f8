"""Asks a model for a new spec."""

from genui.author.model import AuthorError, Cost, Model
from genui.author.prompt import Brief
from genui.author.refinement import Draft, refine

__all__ = ["AuthorError", "Brief", "Cost", "Draft", "Model", "refine"]
