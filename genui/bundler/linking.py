"""Joins modules into one script. Each keeps its own scope, and each export becomes a variable that all can see."""

from collections.abc import Sequence

from genui.bundler.modules import BundleError, Module
from genui.bundler.names import export_names, shorten_names


def link(modules: Sequence[Module], entries: Sequence[str]) -> str:
    """An expression that maps each entry's path to its exports. `modules` come after their imports."""
    unused = export_names()
    exported = {module.path: {name: next(unused) for name in module.exports} for module in modules}
    scopes = "".join(_scope_of(module, exported) for module in modules)
    table = ",".join(f'"{path}":{{{",".join(map(":".join, exported[path].items()))}}}' for path in entries)
    return f'(()=>{{"use strict";\n{scopes}return{{{table}}}}})()'


def _scope_of(module: Module, exported: dict[str, dict[str, str]]) -> str:
    shared = dict(exported[module.path])
    for imported in module.imports:
        if imported.name not in exported[imported.path]:
            raise BundleError(f"{module.path} imports {imported.name}, which {imported.path} does not export")
        shared[imported.local_name] = exported[imported.path][imported.name]
    exports = ",".join(exported[module.path].values())
    return f"let[{exports}]=(()=>{{{shorten_names(module.body, shared)}\nreturn[{exports}]}})();\n"
