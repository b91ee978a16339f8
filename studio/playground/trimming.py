"""Shortens a tool's result for the model. The tool's view still gets the whole result."""

import json
from contextlib import suppress
from typing import Any

from studio.upstream.listing import Json

MAX_RESULT_LENGTH = 8000

_NOTE = "\n[Shortened from {:,} characters. The user has the whole result. Do not total or count from this part.]"
_KEPT_ITEMS = (50, 20, 8, 3, 1)
_KEPT_TEXT = 400


def text_for_model(result: Json) -> str:
    content = result.get("content")
    blocks = [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []
    text = "\n".join(filter(None, map(_text_of, blocks)))
    if (structured := result.get("structuredContent")) is not None and not _holds_json(text):
        text = f"{text}\n{_compact(structured)}".strip()
    return trimmed(text, MAX_RESULT_LENGTH) or "(The result is empty.)"


def trimmed(text: str, limit: int) -> str:
    """Shortens text to the limit. JSON keeps its shape and loses the middle of its lists; other text, its middle."""
    if len(text) <= limit:
        return text
    note = _NOTE.format(len(text))
    room = limit - len(note)
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
        if len(whole := _compact(value)) <= limit:
            return whole
        for items in _KEPT_ITEMS:
            if len(shorter := _compact(_shortened(value, items))) <= room:
                return shorter + note
    return f"{text[: room * 3 // 4 - 3]}\n…\n{text[-(room // 4) :]}{note}"


def _shortened(value: Any, items: int) -> Any:
    if isinstance(value, dict):
        return {key: _shortened(each, items) for key, each in value.items()}
    if isinstance(value, list):
        if (left_out := len(value) - 2 * items) > 0:
            value = [*value[:items], f"… {left_out} more …", *value[-items:]]
        return [_shortened(each, items) for each in value]
    return f"{value[:_KEPT_TEXT]}…" if isinstance(value, str) and len(value) > _KEPT_TEXT else value


def _text_of(block: Json) -> str:
    match block:
        case {"annotations": {"audience": ["user"]}}:
            return ""
        case {"type": "text", "text": str(text)}:
            return text
        case {"resource": {"uri": str(uri), "text": str(text)}} if not uri.startswith("ui://"):
            return text
        case {"type": "resource_link", "uri": str(uri)}:
            return f"[A link to {uri}]"
    return f"[Content of the type {block.get('type')}, which only the user sees]"


def _holds_json(text: str) -> bool:
    """Whether the text looks like JSON, as it does when a server repeats its structured result as text."""
    return text.lstrip().startswith(("{", '["', "[{", "[\n"))


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
