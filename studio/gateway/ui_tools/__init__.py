"""The `_ui_*` tools, with which an editor changes views from a chat or the playground."""

from studio.gateway.ui_tools.calls import call
from studio.gateway.ui_tools.definitions import DEFINITIONS

__all__ = ["DEFINITIONS", "call"]
