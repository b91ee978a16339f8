"""The `_ui_*` tools, with which someone who may edit changes views from the chat."""

from studio.gateway.ui_tools.calls import call
from studio.gateway.ui_tools.definitions import DEFINITIONS

__all__ = ["DEFINITIONS", "call"]
