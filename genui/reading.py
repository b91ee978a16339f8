"""Reads results in Python with the view's own readers, run in an embedded JavaScript engine."""

import json
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import quickjs

from genui.bundler import bundle

TIME_LIMIT_SECONDS = 10
MEMORY_LIMIT_BYTES = 256 * 2**20
_EXCERPT_LENGTH = 20_000

# Values cross as JSON text, in both directions, so that large integers and the order of keys survive.
# The binding cannot take a string that is still in pieces, and toWellFormed joins them.
_ENTRY_POINTS = """
const { parseJson, toJson } = modules["readers/values.js"];
const overJson = (run) => (json) => toJson(run(parseJson(json))).toWellFormed();
globalThis.readResult = overJson(modules["readers/index.js"].readResult);
globalThis.profileRows = overJson(modules["readers/profile.js"].profileRows);
globalThis.countPlaces = overJson(([data, keys]) => modules["map/places.js"].findPlaces(data, keys).places.length);
"""

# An engine crashes if a second thread touches it, even in turn.
_this_thread = threading.local()


class ReadingError(Exception):
    """The input is not JSON, or is past the engine's limits of time, memory or depth."""


@dataclass(frozen=True)
class Reading:
    status: Literal["ok", "empty", "error"]
    parts: list[dict[str, Any]]
    """Everything that the result holds, in order. `runtime/readers/types.js` lists the kinds."""
    data: Any
    """What a spec's pointers bind to: the main data, else the text, else None."""


@dataclass(frozen=True)
class Profile:
    """What rows hold and can be drawn as. `runtime/readers/profile.js` describes each field."""

    columns: list[dict[str, Any]]
    series: dict[str, Any] | None
    comparison: dict[str, Any] | None
    points: dict[str, Any] | None


def read_result(result: Mapping[str, Any]) -> Reading:
    """A CallToolResult as a view would read it. Past a limit, the reading is a note and the start of the text."""
    try:
        return Reading(**_call("readResult", result))
    except ReadingError:
        blocks = result["content"] if isinstance(result.get("content"), list) else []
        texts = (block.get("text") for block in blocks if isinstance(block, dict))
        excerpt = next((text for text in texts if isinstance(text, str)), "")[:_EXCERPT_LENGTH]
        note = {"kind": "note", "text": "This result is too large or too deeply nested to read here."}
        parts = [note, {"kind": "text", "text": excerpt}] if excerpt else [note]
        return Reading("error" if result.get("isError") is True else "ok", parts, excerpt or None)


def profile_rows(rows: Sequence[Mapping[str, Any]]) -> Profile:
    """Raises ReadingError."""
    return Profile(**_call("profileRows", rows))


def count_places(data: object, keys: Mapping[str, Any]) -> int:
    """How many markers a map with these properties would draw. Raises ReadingError."""
    return int(_call("countPlaces", [data, keys]))


def _call(function: str, argument: object) -> Any:
    try:
        source = json.dumps(argument, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise ReadingError(str(error)) from error
    engine = _engine()
    engine.set_time_limit(TIME_LIMIT_SECONDS)
    engine.set_memory_limit(MEMORY_LIMIT_BYTES)
    try:
        return json.loads(engine.get(function)(source))
    except (quickjs.JSException, MemoryError) as error:
        del _this_thread.engine  # It may have stopped anywhere.
        raise ReadingError(str(error)) from error


def _engine() -> Any:
    if not hasattr(_this_thread, "engine"):
        engine = quickjs.Context()
        readers = bundle("readers/index.js", "readers/profile.js", "readers/values.js", "map/places.js")
        engine.eval(f"const modules = {readers.script};{_ENTRY_POINTS}")
        _this_thread.engine = engine
    return _this_thread.engine
