"""Turns a surface into the messages of each A2UI version. A surface is drawn as v0.9, and translated for v0.8."""

import json
from collections.abc import Iterator
from typing import Any, Literal

from genui.dialects.a2ui.fields import marked
from genui.dialects.a2ui.surface import COMPONENTS, ROWS, Surface
from genui.dialects.view import Json

Version = Literal["v0.8", "v0.9"]

BASIC_CATALOG = "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"

_V0_8_NAMES = {"ChoicePicker": "MultipleChoice"}
_V0_8_PROPERTIES = {
    "Row": {"align": "alignment"},
    "Tabs": {"tabs": "tabItems"},
    "Text": {"variant": "usageHint"},
    "Image": {"description": "altText"},
    "TextField": {"value": "text", "variant": "textFieldType"},
    "ChoicePicker": {"value": "selections"},
}
_LITERALS = {str: "literalString", bool: "literalBoolean", int: "literalNumber", float: "literalNumber"}


def name_in(version: str, component: str) -> str:
    return _V0_8_NAMES.get(component, component) if version == "v0.8" else component


def messages_of(surface: Surface) -> list[Json]:
    return list(_v0_8_messages(surface) if surface.version == "v0.8" else _messages(surface))


def _messages(surface: Surface) -> Iterator[Json]:
    bodies: dict[str, Json] = {
        "createSurface": {"catalogId": surface.catalog_id or BASIC_CATALOG}
        | ({"theme": surface.theme} if surface.theme else {}),
        "updateDataModel": {"path": "/", "value": surface.data},
        "updateComponents": {"components": surface.components},
    }
    return ({"version": "v0.9", kind: {"surfaceId": surface.id, **body}} for kind, body in bodies.items())


def _v0_8_messages(surface: Surface) -> Iterator[Json]:
    of, catalog = {"surfaceId": surface.id}, {"catalogId": surface.catalog_id} if surface.catalog_id else {}
    # The specification's examples end with this, but a2ui-core knows no surface before it. Renderers take either order.
    yield {
        "beginRendering": of | {"root": surface.root} | catalog | ({"styles": surface.theme} if surface.theme else {})
    }
    tables = {key: value for key, value in surface.data.items() if key.startswith(ROWS)}
    # v0.8 has no null. A path that leads to nothing at least leaves the argument out.
    if others := [_entry(key, each) for key, each in surface.data.items() if key not in tables and each is not None]:
        yield {"dataModelUpdate": of | {"contents": others}}
    for key, rows in tables.items():  # A message holds one level of maps.
        contents = [{"key": str(n), "valueMap": [_entry(*cell) for cell in row.items()]} for n, row in enumerate(rows)]
        yield {"dataModelUpdate": of | {"path": f"/{key}", "contents": contents}}
    yield {"surfaceUpdate": of | {"components": [*map(_v0_8_component, surface.components)]}}


def _entry(key: str, value: Any) -> Json:
    """An entry of the v0.8 data model. That has no lists, so a list is sent as JSON text, which the renderer parses."""
    if isinstance(value, bool):
        return {"key": key, "valueBoolean": value}
    return {"key": key, "valueString": marked(value) if isinstance(value, str) else json.dumps(value)}


def _v0_8_component(component: Json) -> Json:
    name = component["component"]
    outer = {
        key: component[key] for key in ("id", "weight") if key in component and (key == "id" or name in COMPONENTS)
    }
    properties = {key: value for key, value in component.items() if key not in (*outer, "component")}
    if name in COMPONENTS:
        properties = dict(_v0_8_properties(name, properties))
    return outer | {"component": {name_in("v0.8", name): properties}}


def _v0_8_properties(name: str, properties: Json) -> Iterator[tuple[str, Any]]:
    for key, value in properties.items():
        renamed = _V0_8_PROPERTIES.get(name, {}).get(key, key)
        match name, key:
            case _, "checks":
                continue
            case "Button", "variant":
                yield "primary", True
            case "ChoicePicker", "variant":
                yield "maxAllowedSelections", 1 if value == "mutuallyExclusive" else len(properties["options"])
            case "List", "children":
                yield key, {"template": {"componentId": value["componentId"], "dataBinding": value["path"]}}
            case _, "children":
                yield key, {"explicitList": value}
            case _, "action":
                context = [{"key": each, "value": _bound(member)} for each, member in value["event"]["context"].items()]
                yield key, {"name": value["event"]["name"], "context": context}
            case _, "tabs":
                yield renamed, [tab | {"title": _bound(tab["title"])} for tab in value]
            case _, "options":
                yield renamed, [option | {"label": _bound(option["label"])} for option in value]
            case _, "text" | "label" | "url" | "description":
                yield renamed, _bound(value)
            case _:
                yield renamed, value


def _bound(value: Any) -> Json:
    return value if isinstance(value, dict) else {_LITERALS[type(value)]: value}
