"""Makes the spec of a widget from a file."""

import base64
import json
from collections.abc import Sequence
from typing import Any

from genui.spec import Problem, SpecError, validate_spec
from genui.spec.code import code_of

_RENDER_DATA = "mcpui.dev/ui-initial-render-data"


def widget_spec(
    content: bytes, *, tools: Sequence[str] = (), domains: Sequence[str] = (), timeout_seconds: int | None = None
) -> dict[str, Any]:
    """`content` is HTML, or an MCP-UI resource as JSON. The tools that its calls spell out need not be listed.

    Raises SpecError.
    """
    text = _decoded(content)
    root = _from_resource(text) if text.lstrip().startswith("{") else {"html": text}
    if "<" not in root["html"]:
        raise _refusal("This holds no HTML.")
    called = [name for script in code_of(root).scripts for name in script.tools_called(is_widget=True)]
    reach = {"tools": sorted({*called, *tools}) or None, "domains": sorted(set(domains)) or None}
    return validate_spec({"root": {"type": "widget", **root, **reach, "timeout": timeout_seconds}})


def _from_resource(text: str) -> dict[str, Any]:
    try:
        block = json.loads(text)
    except (ValueError, RecursionError):
        raise _refusal("This is neither HTML nor valid JSON.") from None
    resource = block.get("resource", block)
    if not isinstance(resource, dict) or str(resource.get("mimeType")).partition(";charset")[0] != "text/html":
        raise _refusal('This is no HTML widget. Those are resources with the "mimeType" text/html.')
    try:
        html = resource["text"] if "text" in resource else _decoded(base64.b64decode(resource["blob"]))
    except (KeyError, TypeError, ValueError):
        html = None
    if not isinstance(html, str):
        raise _refusal('The resource needs its HTML as "text", or as UTF-8 in a base64 "blob".')
    meta = resource.get("_meta")
    return {"html": html, "renderData": meta.get(_RENDER_DATA) if isinstance(meta, dict) else None}


def _decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeError:
        raise _refusal("This is not text in UTF-8.") from None


def _refusal(reason: str) -> SpecError:
    return SpecError([Problem("", reason)])
