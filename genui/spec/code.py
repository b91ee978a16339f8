"""Splits a custom component or a widget into its scripts, styles and attributes, and finds what they load."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any, Literal

import rcssmin
import rjsmin

_SCRIPT_TYPES = ("", "text/javascript", "application/javascript", "module")
_LOADING_ATTRIBUTES = ("src", "srcset", "imagesrcset", "poster", "background", "ping")
_LOADING_HREF = ("link", "script", "image", "use", "feimage", "base")
# A <link> with these relations loads nothing: a frame has no icon, and the rest only describe the page.
_INERT_LINKS = {"icon", "shortcut", "apple-touch-icon", "manifest", "canonical", "alternate", "author", "license"}
_INLINE = re.compile(r"data:|#|about:blank", re.IGNORECASE)
_IN_STYLE = re.compile(r"""\burl\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))|@import\s*["']([^"']*)""", re.IGNORECASE)
_URL = r"""((?:https?:|wss?:)?//[^\s"'`)\\]+)"""
# A module's address is always in quotes, unlike that in "Data from https://example.com".
_IMPORT = r"""\b(?:import\s*\(?|from)(?=\s*["'`])"""
_IN_SCRIPT = re.compile(rf"""(?:\bsrc\s*=|\burl\(|{_IMPORT}|["']src["'],)\s*\\?["'`]?{_URL}""")
_NAME = r"""(["'`])([^"'`$\\]+)\1"""
_CUSTOM_CALL = re.compile(rf"\bcallTool\(\s*{_NAME}\s*[,)]")
_WIDGET_CALL = re.compile(rf"""\btoolName["']?\s*:\s*{_NAME}\s*[,}}]""")


@dataclass(frozen=True)
class Script:
    where: str
    """How a message names the script, such as 'A <script> in "html"'."""
    source: str
    kind: Literal["script", "function", "async function"]
    """What the source is compiled as: a whole script, or the body of a function."""

    @property
    def without_comments(self) -> str:
        return str(rjsmin.jsmin(self.source))

    def tools_called(self, *, is_widget: bool) -> list[str]:
        """The tools that the script calls by a literal name."""
        return [name for _, name in (_WIDGET_CALL if is_widget else _CUSTOM_CALL).findall(self.without_comments)]


@dataclass
class Code:
    scripts: list[Script] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)
    attributes: list[tuple[str, str, str]] = field(default_factory=list)
    """The element's tag, the attribute's name and its value."""

    def loads(self) -> Iterator[tuple[str, str]]:
        """The URLs that the source visibly loads, each as a pair of what loads it and the URL."""
        for tag, name, url in self.attributes:
            if _is_loaded(tag, name) and not _INLINE.match(url):
                yield f"<{tag} {name}>", url
        for style in self.styles:
            urls = map("".join, _IN_STYLE.findall(rcssmin.cssmin(style)))
            yield from (("A style", url) for url in urls if url and not _INLINE.match(url))
        for script in self.scripts:
            yield from ((script.where, url) for url in _IN_SCRIPT.findall(script.without_comments))


def _is_loaded(tag: str, attribute: str) -> bool:
    if attribute in ("href", "xlink:href"):
        return tag in _LOADING_HREF
    return attribute in _LOADING_ATTRIBUTES or (tag, attribute) == ("object", "data")


def code_of(node: Mapping[str, Any]) -> Code:
    parser = _Parser()
    parser.feed(node.get("html", ""))
    parser.close()
    parser.code.styles.append(node.get("css", ""))
    parser.code.scripts.append(Script('"script"', node.get("script", ""), "async function"))
    return parser.code


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.code = Code()
        self._open_tag = ""
        self._type = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open_tag, self._type = tag, (dict(attrs).get("type") or "").strip().lower()
        relations = set((dict(attrs).get("rel") or "").lower().split())
        if tag == "link" and relations and relations <= _INERT_LINKS:
            return
        for name, value in attrs:
            if value and name.startswith("on"):
                self.code.scripts.append(Script(f'The {name} handler of <{tag}> in "html"', value, "function"))
            elif value and name == "style":
                self.code.styles.append(value)
            elif value:
                self.code.attributes.append((tag, name, value.strip()))

    def handle_endtag(self, tag: str) -> None:
        self._open_tag = ""

    def handle_data(self, data: str) -> None:
        if self._open_tag == "style":
            self.code.styles.append(data)
        elif self._open_tag == "script" and self._type in _SCRIPT_TYPES:
            # A module has nothing to import, so it differs from a script only in that it may use await.
            is_module = self._type == "module"
            self.code.scripts.append(Script('A <script> in "html"', data, "async function" if is_module else "script"))
