"""Runs the runtime's own JavaScript in an embedded engine, so that Python needs no second implementation."""

import json
import threading
from functools import lru_cache
from typing import Any

import quickjs

from genui.runtime import script

# Designing or checking one view reads the same samples many times over.
MAX_CACHED_CALLS, MAX_CACHED_LENGTH = 64, 50_000

# A context crashes if a second thread touches it, even in turn.
_this_thread = threading.local()


class EngineError(Exception):
    """The input is not JSON, or is past the engine's limits of time, memory or depth."""


def call(function: str, *arguments: object, seconds: float, memory_bytes: int, is_pure: bool = False) -> Any:
    """Calls one of the functions that `runtime/engine.js` lists. Raises EngineError.

    The answer of a function that `is_pure`, and so never reads the clock, may come from a cache.
    """
    try:
        source = json.dumps(arguments, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise EngineError(str(error)) from error
    run = _run_cached if is_pure and len(source) <= MAX_CACHED_LENGTH else _run
    return json.loads(run(function, source, seconds, memory_bytes))


def _run(function: str, source: str, seconds: float, memory_bytes: int) -> str:
    if not hasattr(_this_thread, "context"):
        _this_thread.context = _new_context()
    context = _this_thread.context
    context.set_time_limit(seconds)
    context.set_memory_limit(memory_bytes)
    try:
        return str(context.get("call")(function, source))
    except (quickjs.JSException, MemoryError) as error:
        del _this_thread.context  # The failed script may have left the context in any state.
        raise EngineError(str(error)) from error


_run_cached = lru_cache(MAX_CACHED_CALLS)(_run)


def _new_context() -> Any:
    context = quickjs.Context()
    context.eval(f"globalThis.call = {script('engine')}.call")
    return context
