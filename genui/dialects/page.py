"""Compiles a spec and its tool into one HTML page, for every dialect that delivers HTML."""

import hashlib
import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from genui.bundler import bundle
from genui.spec import components_used, tools_named
from genui.spec.catalog import COMPONENTS

TILE_ORIGIN = "https://tile.openstreetmap.org"
MAX_CACHED_PAGES = 64
_SHELL = "shell/shell.js"
_INSIDE_CUSTOM = "custom/inside/index.js"
# Only the page around a frame can stop it from navigating, and so from carrying data out in a URL.
_NO_NAVIGATION = """<meta http-equiv="Content-Security-Policy" content="frame-src 'none'">\n"""


@dataclass(frozen=True)
class ToolLink:
    """A tool that a view's actions may call, by the name under which the endpoint publishes it."""

    name: str
    read_only: bool


@dataclass(frozen=True)
class _Runtime:
    policy: str
    style: str
    script: str
    digest: str


@dataclass(frozen=True, slots=True)
class Page:
    """Pages share their runtime's text. Reading `html` joins it to the rest, and only the latest few are kept."""

    digest: str
    _title: str
    _config: str
    _runtime: _Runtime

    @property
    def html(self) -> str:
        return _join(self._title, self._config, self._runtime)


_TEMPLATE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{policy}<meta name="viewport" content="width=device-width,initial-scale=1">
<title>{title}</title>
<style id="style">{style}</style>
</head>
<body>
<script type="application/json" id="config">{config}</script>
<script id="runtime">{script}</script>
</body>
</html>
"""


@lru_cache(maxsize=MAX_CACHED_PAGES)
def _join(title: str, config: str, runtime: _Runtime) -> str:
    return _TEMPLATE.format(
        title=title, config=config, policy=runtime.policy, style=runtime.style, script=runtime.script
    )


def compile_page(
    spec: Mapping[str, Any],
    definition: Mapping[str, Any],
    *,
    bridge: str,
    tools: Mapping[str, ToolLink],
    street_tiles: bool,
) -> Page:
    """`bridge` is the runtime module whose `connect` speaks the host's protocol."""
    annotations = definition.get("annotations")
    hints = annotations if isinstance(annotations, Mapping) else {}
    links = {name: tools[name] for name in sorted(tools_named(spec)) if name in tools}
    config = {
        "spec": _sorted(spec),
        "tool": {
            "name": definition["name"],
            "title": _text(definition.get("title")) or _text(hints.get("title")),
            "description": _text(definition.get("description")),
            "inputSchema": definition.get("inputSchema"),
            "readOnly": hints.get("readOnlyHint") is True,
        },
        "tools": {name: {"name": link.name, "readOnly": link.read_only} for name, link in links.items()},
        "tileUrl": TILE_ORIGIN + "/{z}/{x}/{y}.png" if street_tiles else None,
    }
    used = components_used(spec)
    # Custom code may draw any component.
    runtime = _runtime(bridge, frozenset(COMPONENTS if "custom" in used else used))
    text = _inert_json(config)
    digest = hashlib.sha256((runtime.digest + text).encode()).hexdigest()
    return Page(digest, html.escape(definition["name"]), text, runtime)


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _sorted(spec: Mapping[str, Any]) -> Any:
    """A database may reorder a spec's keys, which must not change the page's hash."""
    return json.loads(json.dumps(spec, sort_keys=True))


def _inert_json(value: object) -> str:
    """ASCII JSON that cannot end the script element around it."""
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    except ValueError:
        return _inert_json(json.loads(json.dumps(value), parse_constant=lambda _: None))
    return text.replace("<", r"\u003c")


@lru_cache(maxsize=128)
def _runtime(bridge: str, components: frozenset[str]) -> _Runtime:
    # Components ask for these by name, whatever the spec holds. Auto imports all else that it may choose.
    names = dict.fromkeys(["auto", "stack", "record", "table", "tree", *sorted(components)])
    entries = [_SHELL, bridge, *(f"components/{name}.js" for name in names)]
    starter, policy = f'"{_SHELL}"', ""
    if "custom" in components:
        # The frame of a custom component runs a copy of this very script, in a page with no config.
        entries.append(_INSIDE_CUSTOM)
        starter, policy = f'document.getElementById("config")?{starter}:"{_INSIDE_CUSTOM}"', _NO_NAVIGATION
    modules = bundle(*entries)
    start = f'const modules={modules.script};\nmodules[{starter}].start(modules,modules["{bridge}"].connect)'
    script = re.sub(r"<(?=/?script)", r"\\x3c", "{" + start + "}", flags=re.IGNORECASE)
    digest = hashlib.sha256((_TEMPLATE + policy + modules.style + script).encode()).hexdigest()
    return _Runtime(policy, modules.style, script, digest)
