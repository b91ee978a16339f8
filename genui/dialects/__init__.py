"""How a spec reaches a host: one module for each dialect, behind `Dialect`."""

from collections.abc import Mapping
from typing import Any

from genui.dialects.a2ui import A2ui
from genui.dialects.base import Dialect
from genui.dialects.mcp_apps import McpApps
from genui.dialects.mcp_ui import McpUi
from genui.dialects.openai import OpenAi
from genui.dialects.page import Page, build_page
from genui.dialects.remote_dom import RemoteDom
from genui.dialects.view import ToolLink, ToolView

__all__ = ["DIALECTS", "Dialect", "Page", "ToolLink", "ToolView", "build_page", "dialect_named"]

DIALECTS: Mapping[str, Dialect] = {
    dialect.name: dialect for dialect in (McpApps(), OpenAi(), McpUi(), RemoteDom(), A2ui("v0.9"), A2ui("v0.8"))
}


def dialect_named(name: str, design_system: Mapping[str, Any] | None = None) -> Dialect:
    """The dialect with this name. Only Remote DOM uses the design system."""
    return RemoteDom(design_system) if design_system and name == RemoteDom.name else DIALECTS[name]
