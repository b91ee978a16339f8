"""The JavaScript and CSS that views run on. `scripts/build.js` builds them into `built/`, and this joins the chunks."""

import base64
import hashlib
import zlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

BUILT = Path(__file__).with_name("built")

Host = Literal["mcp-apps", "mcp-ui", "openai"]
"""The protocol that a page speaks with its host. Each has a module in `hosts/`."""

# Any view may fall back to `auto`, which may choose these.
_ALWAYS_NEEDED = frozenset({"chart", "map"})
# Only the page around a frame can stop it from navigating, and so from carrying data out in a URL.
_NO_NAVIGATION = """<meta http-equiv="Content-Security-Policy" content="frame-src 'none'">\n"""


@dataclass(frozen=True)
class Runtime:
    """The part of a page that is the same for many tools."""

    policy: str
    style: str
    scripts: str
    digest: str


def script(name: str) -> str:
    """A built script: an ASCII expression for its entry's exports, which is safe inside a script element."""
    return _read(f"{name}.js")


def view_runtime(host: Host, components: Collection[str], *, runs_widgets: bool) -> Runtime:
    """The runtime of a view with these components. With `runs_widgets`, it also runs the widgets in results."""
    # Custom code may draw any component, so its page has every chunk.
    used = _heavy_components() if "custom" in components else _heavy_components() & {*_ALWAYS_NEEDED, *components}
    return _view_runtime(host, used, runs_widgets)


@cache
def _view_runtime(host: Host, components: frozenset[str], runs_widgets: bool) -> Runtime:
    connect, has_custom_code = _connect(host), "custom" in components
    widgets = f",{script('embedded-widgets')}.runWidgets" if runs_widgets else ""
    start = f"{script('view')}.start({connect}{widgets})"
    if has_custom_code:
        # The frame of a custom component runs a copy of this very script, in a page with no config.
        start = f'document.getElementById("config")?{start}:{script("custom-frame")}.start()'
    styled = ["view", *["embedded-widgets"] * runs_widgets]
    return _on_core(components, start, styled, has_frames=has_custom_code or runs_widgets, has_adapter=runs_widgets)


@cache
def builder_runtime(host: Host) -> Runtime:
    """The runtime of a builder tool's page."""
    return _on_core(_ALWAYS_NEEDED, f"{script('builder')}.start({_connect(host)})", ["builder"])


@cache
def widget_runtime(host: Host) -> Runtime:
    """The runtime of a view that is an imported widget, which needs no core."""
    start = f"{script('widget-page')}.start({_connect(host)})"
    return _assemble(start, ["widget-page"], has_frames=True, has_adapter=True)


def _connect(host: Host) -> str:
    return f"{script(f'host-{host}')}.connect"


def _on_core(components: Iterable[str], start: str, styled: list[str], **flags: bool) -> Runtime:
    chunks = [f"component-{name}" for name in sorted(components)]
    code = ";".join([f"const core={script('core')}", *map(script, chunks), start])
    return _assemble("{" + code + "}", ["core", *chunks, *styled], **flags)


def _assemble(code: str, styled: list[str], *, has_frames: bool = False, has_adapter: bool = False) -> Runtime:
    policy, style = _NO_NAVIGATION * has_frames, "".join(_read(f"{name}.css") for name in styled)
    adapter = f'<script type="text/plain" id="adapter">{script("widget-adapter")}</script>\n' * has_adapter
    # Less memory makes shorter blocks, whose codes fit a mix of scripts and word lists better.
    packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, memLevel=7)
    packed = base64.b64encode(packer.compress(code.encode()) + packer.flush()).decode()
    scripts = f'{adapter}<script>{script("unpack")}.run("{packed}")</script>'
    # Builds of zlib compress differently, and every process must give a page the same digest.
    digest = hashlib.sha256((policy + style + adapter + script("unpack") + code).encode()).hexdigest()
    return Runtime(policy, style, scripts, digest)


@cache
def _heavy_components() -> frozenset[str]:
    return frozenset(path.stem.removeprefix("component-") for path in BUILT.glob("component-*.js"))


@cache
def _read(name: str) -> str:
    """A built file, without its first line, which marks it as generated."""
    return (BUILT / name).read_text("ascii").partition("\n")[2].strip()
