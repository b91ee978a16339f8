"""Joins and minifies the runtime's ES modules, so that installing and running need no Node.

It takes the subset of module syntax that the runtime is written in: named imports by relative path, and `export`
before a top-level function, class or const. A stylesheet with a module's name is bundled along with it.
"""

import json
import posixpath
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import rcssmin
import rjsmin

RUNTIME_DIR = Path(__file__).parent / "runtime"

_IMPORT = re.compile(r'^import\s*\{([^}]*)\}\s*from\s*"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function\*?|function\*?|class|const) (\w+))", re.MULTILINE)
_MODULE_SYNTAX = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


class BundleError(Exception):
    """A module is missing, part of a cycle, or uses syntax that cannot be joined."""


@dataclass(frozen=True)
class Bundle:
    script: str
    """A JavaScript expression: an object that maps each module's path to its exports."""
    style: str


@dataclass(frozen=True)
class _Module:
    imports: tuple[str, ...]
    script: str
    style: str


@lru_cache(maxsize=128)
def bundle(*entries: str, root: Path = RUNTIME_DIR) -> Bundle:
    """The entry modules, given by their paths under `root`, with everything that they import."""
    ordered: dict[str, _Module] = {}

    def visit(path: str, importers: tuple[str, ...]) -> None:
        if path in importers:
            raise BundleError(f"Modules import each other: {' -> '.join((*importers, path))}")
        if path not in ordered:
            module = _load(root, path)
            for imported in module.imports:
                visit(imported, (*importers, path))
            ordered[path] = module

    for entry in entries:
        visit(entry, ())
    scripts = "".join(module.script for module in ordered.values())
    return Bundle(
        script=f'(()=>{{"use strict";const $={{}};\n{scripts}return $}})()',
        style="".join(module.style for module in ordered.values()),
    )


@cache
def _load(root: Path, path: str) -> _Module:
    file = root / path
    if not file.is_file():
        raise BundleError(f"There is no module {path}")
    imports: list[str] = []

    def link(statement: re.Match[str]) -> str:
        imports.append(posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2])))
        bindings = re.sub(r"\s+as\s+", ":", statement[1])
        return f"const {{{bindings}}} = $[{json.dumps(imports[-1])}];"

    source = _IMPORT.sub(link, file.read_text(encoding="utf-8"))
    exports = ",".join(name for _, name in _EXPORT.findall(source))
    source = _EXPORT.sub(r"\1", source)
    if unsupported := _MODULE_SYNTAX.search(source):
        raise BundleError(f"{path} uses module syntax that cannot be joined: {unsupported[0]}")

    stylesheet = file.with_suffix(".css")
    return _Module(
        imports=tuple(imports),
        script=f"$[{json.dumps(path)}]=(()=>{{{rjsmin.jsmin(source)}\nreturn{{{exports}}}}})();\n",
        style=rcssmin.cssmin(stylesheet.read_text(encoding="utf-8")) if stylesheet.is_file() else "",
    )
