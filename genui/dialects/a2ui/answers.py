"""How a button says which part of its spec shows the call's answer, and with which state.

A surface cannot change, so an answer is a new surface. The button's id has marks that say how to draw that one.
"""

import json
from collections.abc import Mapping
from typing import Any

from genui.dialects.a2ui.catalogs import within_catalogs
from genui.dialects.view import Json
from genui.spec import spec_digest
from genui.spec.tree import OPAQUE_PROPERTIES, objects_in

SHOW, STATE = "show-", "state-"
_TYPED = "$argument"


def marks_of(effect: Json) -> list[str]:
    if not effect.get("show"):
        return []
    state = [STATE + json.dumps(effect["state"], separators=(",", ":")).encode().hex()] if effect.get("state") else []
    return [SHOW + effect["show"], *state]


def state_in(mark: str, arguments: Mapping[str, Any]) -> Json:
    """The state in a mark, without its prefix. A state that the person typed is taken from the call's arguments."""
    try:
        state = json.loads(bytes.fromhex(mark))
        json.dumps(state, allow_nan=False)
    except (ValueError, RecursionError):
        return {}

    def value_of(value: Any) -> Any:
        is_typed = isinstance(value, dict) and isinstance(value.get(_TYPED), str)
        return arguments.get(value[_TYPED]) if is_typed else value

    return {name: value_of(value) for name, value in state.items()} if isinstance(state, dict) else {}


def with_show_references(value: Any) -> Any:
    """The spec, with a short name in the place of each `show`."""
    if isinstance(value, list):
        return [with_show_references(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    inner = {
        key: member if key in (*OPAQUE_PROPERTIES, "show") else with_show_references(member)
        for key, member in value.items()
    }
    return inner | ({"show": _reference(shown)} if (shown := _shown_by(value)) else {})


def shown_named(spec: Mapping[str, Any], reference: str | None) -> Json | None:
    """The "root" and "more" that a reference names, or None if the spec has changed since the surface was made."""
    candidates = filter(None, map(_shown_by, objects_in(spec)))
    return next((shown for shown in candidates if _reference(shown) == reference), None)


def _shown_by(part: Mapping[str, Any]) -> Json | None:
    """How an action, a form or a query shows its answer, or None if it leaves that to the tool's own view."""
    more = part.get("more") if part.get("type") == "query" else None
    return {"root": part.get("show", {"type": "auto"}), "more": more} if "show" in part or more else None


def _reference(shown: Json) -> str:
    """A short hash, which does not depend on the pack components that a client draws natively."""
    root = within_catalogs(shown["root"], [])
    return spec_digest(shown | {"root": root} if shown["more"] else root)[:12]
