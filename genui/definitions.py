"""What a tool's definition says about the tool. A definition comes from a server, so any member may be malformed."""

from collections.abc import Mapping
from typing import Any


def is_read_only(definition: Mapping[str, Any]) -> bool:
    """Whether the tool is marked as read-only. Anything but a plain `true` means that it may change data."""
    return _annotations(definition).get("readOnlyHint") is True


def title_of(definition: Mapping[str, Any]) -> str:
    """The tool's title for people, or an empty string if it has none."""
    titles = (definition.get("title"), _annotations(definition).get("title"))
    return next((title for title in titles if title and isinstance(title, str)), "")


def _annotations(definition: Mapping[str, Any]) -> Mapping[str, Any]:
    annotations = definition.get("annotations")
    return annotations if isinstance(annotations, Mapping) else {}
