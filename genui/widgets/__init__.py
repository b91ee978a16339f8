"""MCP-UI HTML widgets in MCP Apps hosts."""

from genui.widgets.adapter import adapt_widget
from genui.widgets.origins import domains_needed

__all__ = ["adapt_widget", "domains_needed"]
