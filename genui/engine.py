"""Runs the runtime's own JavaScript in an embedded engine, so that Python needs no second implementation."""

import json
import threading
from typing import Any

import quickjs

from genui.runtime import script

# A context crashes if a second thread touches it, even in turn.
_this_thread = threading.local()


class EngineError(Exception):
    """The input is not JSON, or is past the engine's limits of time, memory or depth."""


def call(function: str, *arguments: object, seconds: float, memory_bytes: int) -> Any:
    """Calls one of the functions that `runtime/engine.js` lists. Raises EngineError."""
    try:
        source = json.dumps(arguments, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise EngineError(str(error)) from error
    if not hasattr(_this_thread, "context"):
        _this_thread.context = _new_context()
    context = _this_thread.context
    context.set_time_limit(seconds)
    context.set_memory_limit(memory_bytes)
    try:
        return json.loads(context.get("call")(function, source))
    except (quickjs.JSException, MemoryError) as error:
        del _this_thread.context  # The failed script may have left the context in any state.
        raise EngineError(str(error)) from error


def _new_context() -> Any:
    context = quickjs.Context()
    context.eval(f"globalThis.call = {script('engine')}.call")
    return context
