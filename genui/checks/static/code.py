"""Takes a custom component apart into its scripts, styles and attributes."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Literal

import rjsmin

from genui.checks.places import Place

_SCRIPT_TYPES = ("", "text/javascript", "application/javascript", "module")


@dataclass(frozen=True)
class Script:
    where: str
    """The subject of a sentence about it."""
    source: str
    kind: Literal["script", "function", "async function"]
    """What it is the body of."""

    @property
    def without_comments(self) -> str:
        return str(rjsmin.jsmin(self.source))


@dataclass
class Code:
    scripts: list[Script] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)
    attributes: list[tuple[str, str, str]] = field(default_factory=list)
    """Each with its element's tag, its name and its value."""


def code_of(place: Place) -> Code:
    parser = _Parser()
    parser.feed(place.get("html", ""))
    parser.close()
    parser.code.styles.append(place.get("css", ""))
    parser.code.scripts.append(Script('"script"', place.get("script", ""), "async function"))
    return parser.code


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.code = Code()
        self._open_tag = ""
        self._type = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open_tag, self._type = tag, (dict(attrs).get("type") or "").strip().lower()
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
            # A module has nothing to import, so all that sets it apart is that it may await.
            is_module = self._type == "module"
            self.code.scripts.append(Script('A <script> in "html"', data, "async function" if is_module else "script"))
