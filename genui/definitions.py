"""What a tool's definition says about the tool. A definition comes from a server, so any member may be malformed."""

from collections.abc import Mapping
from typing import Any

_PROSE = ("title", "description")
_APP_KEY = "genui/app"


def is_read_only(definition: Mapping[str, Any]) -> bool:
    """Whether the tool is marked as read-only. Anything but a plain `true` means that it may change data."""
    return _annotations(definition).get("readOnlyHint") is True


def app_definition(name: str, description: str) -> dict[str, Any]:
    """The tool that opens an app. It takes no arguments, and calls nothing itself."""
    return {
        "name": name,
        "description": description,
        "inputSchema": {"type": "object", "properties": {}},
        "annotations": {"readOnlyHint": True},
        "_meta": {_APP_KEY: True},
    }


def is_app(definition: Mapping[str, Any]) -> bool:
    """Whether the tool only opens a view, which then has no result of its own."""
    meta = definition.get("_meta")
    return isinstance(meta, Mapping) and meta.get(_APP_KEY) is True


def title_of(definition: Mapping[str, Any]) -> str:
    """The tool's title for people, or an empty string if it has none."""
    titles = (definition.get("title"), _annotations(definition).get("title"))
    return next((title for title in titles if title and isinstance(title, str)), "")


def _annotations(definition: Mapping[str, Any]) -> Mapping[str, Any]:
    annotations = definition.get("annotations")
    return annotations if isinstance(annotations, Mapping) else {}


def hints_of(definition: Mapping[str, Any]) -> dict[str, Any]:
    """What the annotations say about whether the tool changes data."""
    return {name: _annotations(definition).get(name) for name in ("readOnlyHint", "destructiveHint")}


def with_read_only_hint(definition: dict[str, Any], read_only: bool) -> dict[str, Any]:
    if is_read_only(definition) == read_only:
        return definition
    return {**definition, "annotations": {**_annotations(definition), "readOnlyHint": read_only}}


def without_prose(schema: object) -> object:
    """A schema without its titles and descriptions, which do not decide what is valid."""
    if isinstance(schema, list):
        return [without_prose(item) for item in schema]
    if not isinstance(schema, Mapping):
        return schema
    return {key: without_prose(each) for key, each in schema.items() if not (key in _PROSE and isinstance(each, str))}


def search_text_of(definition: Mapping[str, Any]) -> str:
    """The names, titles, descriptions and choices of a tool and its fields, in lower case, without JSON's own words."""
    words, pending = [definition.get("name")], list[object]([definition])
    for part in pending:
        if isinstance(part, list):
            pending += part
        elif isinstance(part, Mapping):
            words += [part.get(key) for key in _PROSE]
            words += part["enum"] if isinstance(part.get("enum"), list) else []
            fields = part["properties"] if isinstance(part.get("properties"), Mapping) else {}
            words += fields
            pending += [*fields.values(), *(each for key, each in part.items() if key not in ("properties", "_meta"))]
    text = " ".join(word for word in words if isinstance(word, str)).casefold()
    return text.replace("\0", "").encode(errors="ignore").decode()
