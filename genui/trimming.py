"""Shortens JSON for a model, so that its shape still shows."""

from itertools import islice
from typing import Any

from genui.redaction import Redactor

_MAX_KEYS = 40
_MAX_KEY_LENGTH = 600


def trimmed(value: Any, redactor: Redactor, items: int, length: int, depth: int) -> Any:
    """A copy without secrets, with at most `items` in a list, `length` characters in a text, and `depth` levels.

    Texts are cut only after redaction, since half of a secret would not be recognised.
    """
    return _cut_texts(redactor.json(_thin(value, items, depth)), length)


def _thin(value: Any, items: int, depth: int) -> Any:
    if isinstance(value, list | dict) and not depth:
        return "…"
    if isinstance(value, list):
        return [_thin(item, items, depth - 1) for item in value[:items]]
    if isinstance(value, dict):
        return {key: _thin(item, items, depth - 1) for key, item in islice(value.items(), max(items, _MAX_KEYS))}
    return value


def _cut_texts(value: Any, length: int) -> Any:
    if isinstance(value, list):
        return [_cut_texts(item, length) for item in value]
    if isinstance(value, dict):
        return {_cut_texts(key, _MAX_KEY_LENGTH): _cut_texts(item, length) for key, item in value.items()}
    return value[:length] + "…" if isinstance(value, str) and len(value) > length else value
