"""Runs the runtime's modules in an embedded JavaScript engine, so that Python needs no second implementation."""

import json
import threading
from collections.abc import Mapping
from typing import Any

import quickjs

from genui.bundler import bundle

_VALUES = "readers/values.js"
# Values cross as JSON text, in both directions, so that large integers and the order of keys survive.
# The binding cannot take a string that is still in pieces, and toWellFormed joins them.
_OVER_JSON = f"""
const {{ parseJson, toJson }} = modules["{_VALUES}"];
const overJson = (run) => (json) => toJson(run(parseJson(json))).toWellFormed();
"""


class EngineError(Exception):
    """The input is not JSON, or is past the engine's limits of time, memory or depth."""


class Engine:
    def __init__(self, *entries: str, functions: Mapping[str, str]) -> None:
        """Each function is a JavaScript expression, in which `modules` holds the entries' exports."""
        self._entries = (*entries, _VALUES)
        self._functions = "".join(f"globalThis.{name} = overJson({source});" for name, source in functions.items())
        # A context crashes if a second thread touches it, even in turn.
        self._this_thread = threading.local()

    def call(self, function: str, argument: object, *, seconds: float, memory_bytes: int) -> Any:
        """Raises EngineError."""
        try:
            source = json.dumps(argument, allow_nan=False)
        except (ValueError, RecursionError) as error:
            raise EngineError(str(error)) from error
        context = self._context()
        context.set_time_limit(seconds)
        context.set_memory_limit(memory_bytes)
        try:
            return json.loads(context.get(function)(source))
        except (quickjs.JSException, MemoryError) as error:
            del self._this_thread.context  # It may have stopped anywhere.
            raise EngineError(str(error)) from error

    def _context(self) -> Any:
        if not hasattr(self._this_thread, "context"):
            context = quickjs.Context()
            context.eval(f"const modules = {bundle(*self._entries).script};{_OVER_JSON}{self._functions}")
            self._this_thread.context = context
        return self._this_thread.context
