"""Loads ES modules, in the subset of their syntax that the runtime is written in.

That is named imports by relative path, and `export` before a top-level function, class or const. A stylesheet with a
module's name belongs to it.
"""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import rcssmin
import rjsmin

_IMPORT = re.compile(r'^import\s*\{([^}]*)\}\s*from\s*"(\.[^"]+)";', re.MULTILINE)
_BINDING = re.compile(r"(\w+)(?:\s+as\s+(\w+))?")
_EXPORT = re.compile(r"^export ((?:async function\*?|function\*?|class|const) (\w+))", re.MULTILINE)
_MODULE_SYNTAX = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


class BundleError(Exception):
    """A module or an export is missing, modules form a cycle, or one uses syntax that cannot be joined."""


@dataclass(frozen=True)
class Import:
    path: str
    name: str
    local_name: str


@dataclass(frozen=True)
class Module:
    path: str
    imports: tuple[Import, ...]
    exports: tuple[str, ...]
    body: str
    """Minified, and without its import statements and `export` keywords."""
    style: str


def load_modules(root: Path, entries: Sequence[str]) -> list[Module]:
    """The entries and all that they import, each after its own imports."""
    ordered: dict[str, Module] = {}

    def visit(path: str, importers: tuple[str, ...]) -> None:
        if path in importers:
            raise BundleError(f"Modules import each other: {' -> '.join((*importers, path))}")
        if path not in ordered:
            module = _load(root, path)
            for imported in module.imports:
                visit(imported.path, (*importers, path))
            ordered[path] = module

    for entry in entries:
        visit(entry, ())
    return list(ordered.values())


@cache
def _load(root: Path, path: str) -> Module:
    file = root / path
    if not file.is_file():
        raise BundleError(f"There is no module {path}")
    source = file.read_text(encoding="utf-8")
    body = _EXPORT.sub(r"\1", _IMPORT.sub("", source))
    if unsupported := _MODULE_SYNTAX.search(body):
        raise BundleError(f"{path} uses module syntax that cannot be joined: {unsupported[0]}")
    stylesheet = file.with_suffix(".css")
    return Module(
        path=path,
        imports=tuple(
            Import(posixpath.normpath(posixpath.join(posixpath.dirname(path), origin)), name, alias or name)
            for bindings, origin in _IMPORT.findall(source)
            for name, alias in _BINDING.findall(bindings)
        ),
        exports=tuple(name for _, name in _EXPORT.findall(source)),
        body=rjsmin.jsmin(body),
        style=rcssmin.cssmin(stylesheet.read_text(encoding="utf-8")) if stylesheet.is_file() else "",
    )
