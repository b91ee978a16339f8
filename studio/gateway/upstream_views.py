"""The views and widgets that an upstream provides. They are unreviewed, so only a trusted server's are served."""

import re
from typing import Any

from studio.upstream.listing import Json

OPENAI_LINK = "openai/outputTemplate"
OUR_PREFIX = "ui://genui/"

_WITHHELD = {"type": "text", "text": "A widget was left out, because this server is not trusted in GenUI Studio."}
_A2UI_TYPE = re.compile(r"\s*application/(a2ui\+json|json\+a2ui)", re.IGNORECASE)


def linked_uri(definition: Json) -> str | None:
    """The URI of the MCP Apps view that a definition links to, whether that view is ours or the upstream's."""
    meta = definition.get("_meta") or {}
    nested = meta["ui"].get("resourceUri") if isinstance(meta.get("ui"), dict) else None
    return uri if isinstance(uri := nested or meta.get("ui/resourceUri"), str) else None


def mcp_apps_view_uri(definition: Json) -> str | None:
    return _view_uri(linked_uri(definition))


def openai_view_uri(definition: Json) -> str | None:
    return _view_uri((definition.get("_meta") or {}).get(OPENAI_LINK))


def without_widgets(result: Json) -> Json:
    """The result, with a note in place of each MCP-UI widget or A2UI surface that it embeds."""
    content = result.get("content")
    if not (isinstance(content, list) and any(map(_is_widget, content))):
        return result
    return {**result, "content": [_WITHHELD if _is_widget(block) else block for block in content]}


def _view_uri(value: object) -> str | None:
    # A URI with our own prefix, as from another studio, could replace another tool's view.
    return value if isinstance(value, str) and value.startswith("ui://") and not value.startswith(OUR_PREFIX) else None


def _is_widget(block: Any) -> bool:
    resource = block.get("resource") if isinstance(block, dict) else None
    if not isinstance(resource, dict):
        return False
    return str(resource.get("uri")).startswith("ui://") or bool(_A2UI_TYPE.match(str(resource.get("mimeType"))))
