"""The outline of a view: one result as plain blocks, which A2UI and Remote DOM are compiled from.

`runtime/outline/blocks.js` lists the kinds of block.
"""

import logging
from collections.abc import Mapping
from typing import Any

from genui import engine
from genui.definitions import title_of
from genui.dialects.view import Json, ToolView
from genui.field_notes import field_notes
from genui.spec.catalog import losses_in_dialect

logger = logging.getLogger(__name__)

# The caller waits for the outline after waiting for the tool.
TIME_LIMIT_SECONDS = 3
MEMORY_LIMIT_BYTES = 128 * 2**20

_TOO_LARGE = "This result is too large or too deeply nested to draw here. It is in the tool's answer."

LOSSES = losses_in_dialect("outline")


def outline(view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
    definition = view.definition
    titles = (view.spec.get("title"), title_of(definition))
    if view.shows:
        titles = (view.shows.get("title"), view.shows["name"])
    call = {
        "root": view.spec["root"],
        "fields": view.spec.get("fields", {}),
        "fieldNotes": field_notes(view.shows or definition),
        "title": next((title for title in titles if title and isinstance(title, str)), ""),
        "tool": {"name": definition["name"], "readOnly": view.is_read_only},
        "tools": {key: {"name": link.name, "readOnly": link.read_only} for key, link in view.tools.items()},
        "imageOrigins": list(view.image_domains),
        "input": None if view.shows else arguments,
        "result": result,
    }
    try:
        return dict(engine.call("outlineResult", call, seconds=TIME_LIMIT_SECONDS, memory_bytes=MEMORY_LIMIT_BYTES))
    except engine.EngineError as error:
        logger.warning("A result of %r could not be drawn: %s", definition["name"], str(error).partition("\n")[0])
        return text(_TOO_LARGE, "muted")


def text(words: str, style: str | None = None) -> Json:
    return {"kind": "text", "text": words, "style": style}


def stack(*children: Json, kind: str = "stack") -> Json:
    return {"kind": kind, "children": list(children)}


def question_before(button: Json) -> str:
    return f"“{button['label']}” may change data. Run it?"
