"""Makes the spec of a widget from a file."""

import base64
import json
import re
from collections.abc import Sequence
from typing import Any

from genui.spec import Problem, SpecError, validate_spec
from genui.spec.code import code_of

_RENDER_DATA = "mcpui.dev/ui-initial-render-data"
_HTML_TYPE = re.compile(r"text/html(?:; *charset=.*)?")
_SUBJECTS = {
    "html": "Its HTML",
    "renderData": "Its initial render data",
    "tools": "Tools",
    "domains": "Domains",
    "timeout": "Timeout",
}


def widget_spec(
    content: bytes, *, tools: Sequence[str] = (), domains: Sequence[str] = (), timeout_seconds: int | None = None
) -> dict[str, Any]:
    """`content` is HTML, or JSON: an MCP-UI resource, or a tool's result that has one.

    `tools` need not list those that the widget's code names. Raises SpecError, whose problems have no JSON pointers.
    """
    text = _decoded(content)
    root = _from_resource(_resource_in(text)) if text.lstrip().startswith(("{", "[")) else {"html": text}
    if "<" not in root["html"]:
        raise _refusal("This holds no HTML.")
    called = [name for script in code_of(root).scripts for name in script.tools_called(is_widget=True)]
    origins = {each.lower().removesuffix("/") for each in domains}
    root |= {"tools": sorted({*called, *tools}) or None, "domains": sorted(origins) or None, "timeout": timeout_seconds}
    try:
        return validate_spec({"root": {"type": "widget", **root}})
    except SpecError as error:
        raise SpecError([_named(problem, root) for problem in error.problems]) from None


def _named(problem: Problem, root: dict[str, Any]) -> Problem:
    """Replaces a problem's JSON pointer by words, since the person who imports a file has not seen the spec."""
    member, _, inner = problem.path.removeprefix("/root/").partition("/")
    if member not in _SUBJECTS:
        return problem
    detail = json.dumps(root[member][int(inner)][:80]) if inner and member != "renderData" else inner and f"/{inner}"
    return Problem("", f"{', at '.join(filter(None, (_SUBJECTS[member], detail)))}: {problem.message}")


def _resource_in(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise _refusal("This is neither HTML nor valid JSON.") from None
    blocks = value.get("content") if isinstance(value, dict) else value
    blocks = blocks if isinstance(blocks, list) else [value]
    resources = (block.get("resource", block) for block in blocks if isinstance(block, dict))
    widgets = [each for each in resources if isinstance(each, dict) and _HTML_TYPE.fullmatch(str(each.get("mimeType")))]
    if not widgets:
        raise _refusal('This is not an HTML widget, which is a resource with the "mimeType" text/html.')
    if len(widgets) > 1:
        raise _refusal(f"This holds {len(widgets)} widgets, and a version can hold only one. Remove the others.")
    return widgets[0]


def _from_resource(resource: dict[str, Any]) -> dict[str, Any]:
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
