"""Compiles the scripts of a custom component or a widget, without running them."""

import re
from collections.abc import Iterator

import quickjs

from genui.checks.places import Place
from genui.spec.code import Script, code_of

_TIME_LIMIT_SECONDS = 5
_MEMORY_LIMIT_BYTES = 64 * 2**20
# QuickJS cannot compile without running. So the source starts with a throw, which runs once all of it has compiled.
_COMPILED = "compiled"
_STOP = f'throw "{_COMPILED}";'
_POSITION = re.compile(r"<input>:(\d+)(?::(\d+))?")
_EXCERPT_REACH = 60


def syntax_faults(place: Place) -> Iterator[str]:
    for script in code_of(place.node).scripts:
        # The engine cannot compile imports without loading them, and only a widget has anywhere to import from.
        if place.type == "widget" and script.kind == "async function":
            continue
        if script.source.strip() and (error := _compile(script)):
            yield f"{place}: {script.where} does not compile. {_explain(error, script.source)}"


def _compile(script: Script) -> str | None:
    opening, closing = ("", "") if script.kind == "script" else (f"({script.kind}(){{", "})")
    engine = quickjs.Context()
    engine.set_time_limit(_TIME_LIMIT_SECONDS)
    engine.set_memory_limit(_MEMORY_LIMIT_BYTES)
    try:
        engine.eval(f"{_STOP}{opening}\n{script.source}\n{closing}")
    except (quickjs.JSException, MemoryError) as error:
        return None if str(error).split("\n")[0] == _COMPILED else str(error)
    return None


def _explain(error: str, source: str) -> str:
    cause = error.split("\n")[0].removesuffix(".")
    position = _POSITION.search(error)
    if not position:
        return f"{cause}."
    lines = source.split("\n")
    number, column = max(1, int(position[1]) - 1), int(position[2] or 0)
    if number > len(lines):
        return f"{cause}, at its end. A bracket or quote may be left open."
    excerpt = lines[number - 1][max(0, column - _EXCERPT_REACH) : column + _EXCERPT_REACH]
    return f"{cause}, in line {number}: {excerpt.strip()}"
