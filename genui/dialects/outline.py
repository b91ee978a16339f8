"""The outline of a view: one result as plain blocks, which A2UI and Remote DOM are compiled from.

`runtime/outline/blocks.js` lists the kinds of block.
"""

import logging
from collections.abc import Mapping
from typing import Any

from genui import engine
from genui.definitions import is_app, title_of
from genui.dialects.abridging import TOO_HEAVY, abridge, is_heavier
from genui.dialects.view import Json, ToolLink, ToolView
from genui.field_notes import field_notes
from genui.spec import tools_named
from genui.spec.catalog import losses_in_dialect
from genui.spec.tree import objects_in, states_named

logger = logging.getLogger(__name__)

# The caller waits for the outline after waiting for the tool.
TIME_LIMIT_SECONDS = 3
MEMORY_LIMIT_BYTES = 128 * 2**20

_TOO_LARGE = "This result is too large or too deeply nested to draw here. It is in the tool's answer."

LOSSES = losses_in_dialect("outline") | {
    "more": "A button that shows the next page by itself.",
    "set": "A button that calls the tool which uses the state, if only one does. Otherwise no button.",
    "refresh": "Nothing is loaded again after a call.",
}


def outline(view: ToolView, arguments: Mapping[str, Any], result: Json, shown: Json | None = None) -> Json:
    """`shown` has the "root", "more" and "queries" to draw with, in place of those of the view's spec."""
    spec, answer, definition = (
        {**view.spec, "queries": queries_in(view.spec), **(shown or {})},
        view.answer,
        view.definition,
    )
    own = ToolLink(definition["name"], view.is_read_only, definition)
    called = answer.link if answer else own
    named, states = tools_named(view.spec), states_named(view.spec)
    call = {
        "root": spec["root"],
        "fields": spec.get("fields", {}),
        "fieldNotes": field_notes(called.definition),
        "title": (title_of(called.definition) or called.name) if answer else spec.get("title") or title_of(definition),
        "tool": _described(own) | {"isApp": is_app(definition)},
        "tools": {key: _described(link) for key, link in view.tools.items() if key in named},
        "imageOrigins": list(view.image_domains),
        "input": None if answer else arguments,
        "firstState": spec.get("state", {}),
        "state": answer.state if answer else {name: arguments[name] for name in arguments if name in states},
        "queries": spec["queries"],
        "more": spec.get("more"),
        "page": {"tool": _described(called), "args": arguments, "show": answer and answer.show},
    }
    try:
        return _draw(call, result)
    except (engine.EngineError, RecursionError) as error:
        logger.warning("A result of %r could not be drawn: %s", definition["name"], str(error).partition("\n")[0])
        return text(_TOO_LARGE, "muted")


def _draw(call: Json, result: Json) -> Json:
    read, cuts = abridge(result)
    if is_heavier(read, TOO_HEAVY):
        raise engine.EngineError("Even its start is too large.")
    call = call | {"result": read, "cuts": cuts and cuts.as_json()}
    return dict(engine.call("outlineResult", call, seconds=TIME_LIMIT_SECONDS, memory_bytes=MEMORY_LIMIT_BYTES))


def queries_in(spec: Mapping[str, Any]) -> list[Json]:
    return [dict(part) for part in objects_in(spec) if part.get("type") == "query"]


def _described(link: ToolLink) -> Json:
    schema = link.definition.get("inputSchema")
    return {"name": link.name, "readOnly": link.read_only, "title": title_of(link.definition), "inputSchema": schema}


def text(words: str, style: str | None = None) -> Json:
    return {"kind": "text", "text": words, "style": style}


def stack(*children: Json, kind: str = "stack") -> Json:
    return {"kind": kind, "children": list(children)}


def question_before(button: Json) -> str:
    return f"“{button['label']}” may change data. Run it?"
