"""Finds what a custom component would load from outside. A link is fine, since nothing is loaded until it is opened.

This reads code as written, to name a fault early and on paths that a trial does not take. The sandbox is the guard.
"""

import re
from collections.abc import Iterator

import rcssmin

from genui.checks.places import Place
from genui.checks.static.code import code_of
from genui.checks.wording import quoted

_ADVICE = "A view has no network. Write what it needs into the component, and get data from the result or a tool."
_LOADING_ATTRIBUTES = ("src", "srcset", "imagesrcset", "poster", "background", "ping")
_LOADING_HREF = ("link", "script", "image", "use", "feimage", "base")
_INLINE = re.compile(r"data:|#|about:blank", re.IGNORECASE)
_IN_STYLE = re.compile(r"""\burl\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))|@import\s*["']([^"']*)""", re.IGNORECASE)
_URL = r"""((?:https?:|wss?:)?//[^\s"'`)\\]+)"""
_IN_SCRIPT = re.compile(rf"""(?:\bsrc\s*=|\burl\(|\bimport\s*\(?|\bfrom|["']src["'],)\s*\\?["'`]?{_URL}""")
_NETWORK_API = re.compile(
    r"(?<![\w$.])(?:window\.|self\.)?(fetch|importScripts)\(|\bnew (XMLHttpRequest|WebSocket|EventSource)\b"
    r"|\.(sendBeacon)\("
)
_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'""")


def url_faults(place: Place) -> Iterator[str]:
    code = code_of(place)
    for tag, name, url in code.attributes:
        if _is_loaded(tag, name) and not _INLINE.match(url):
            yield f"{place}: <{tag} {name}> would load {quoted(url)}. {_ADVICE}"
    for style in code.styles:
        for url in map("".join, _IN_STYLE.findall(rcssmin.cssmin(style))):
            if url and not _INLINE.match(url):
                yield f"{place}: A style would load {quoted(url)}. {_ADVICE}"
    for script in code.scripts:
        source = script.without_comments
        for url in _IN_SCRIPT.findall(source):
            yield f"{place}: {script.where} would load {quoted(url)}. {_ADVICE}"
        for name in map("".join, _NETWORK_API.findall(_STRING.sub('""', source))):
            if not re.search(rf"\b(?:function|const|let|var) {name}\b", source):
                yield f"{place}: {script.where} uses {name}. {_ADVICE}"


def _is_loaded(tag: str, attribute: str) -> bool:
    if attribute in ("href", "xlink:href"):
        return tag in _LOADING_HREF
    return attribute in _LOADING_ATTRIBUTES or (tag, attribute) == ("object", "data")
