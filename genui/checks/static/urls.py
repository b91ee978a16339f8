"""Finds what custom code or a widget would load from outside. A link is fine: nothing is loaded until it is opened.

This reads code as written, to name a fault early and on paths that a trial does not take. The sandbox is the guard.
"""

import re
from collections.abc import Iterator

from genui.checks.places import Place
from genui.checks.wording import quoted
from genui.spec.code import code_of
from genui.widgets.origins import is_declared, origin_of

_ADVICE = "A view has no network. Write what it needs into the component, and get data from the result or a tool."
_NETWORK_API = re.compile(
    r"(?<![\w$.])(?:window\.|self\.)?(fetch|importScripts)\(|\bnew (XMLHttpRequest|WebSocket|EventSource)\b"
    r"|\.(sendBeacon)\("
)
_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'""")


def url_faults(place: Place) -> Iterator[str]:
    return _widget_faults(place) if place.type == "widget" else _custom_faults(place)


def _widget_faults(place: Place) -> Iterator[str]:
    """A widget's libraries often hold network code that never runs, so only what it loads is judged."""
    for subject, url in code_of(place.node).loads():
        if (origin := origin_of(url)) is None:
            yield f"{place}: {subject} would load {quoted(url)}. A widget can load only from a whole https:// address."
        elif not is_declared(origin, place.get("domains", [])):
            yield f'{place}: {subject} would load {quoted(url)}. Declare {origin} among the widget\'s "domains".'


def _custom_faults(place: Place) -> Iterator[str]:
    code = code_of(place.node)
    for subject, url in code.loads():
        yield f"{place}: {subject} would load {quoted(url)}. {_ADVICE}"
    for script in code.scripts:
        source = script.without_comments
        for name in map("".join, _NETWORK_API.findall(_STRING.sub('""', source))):
            if not re.search(rf"\b(?:function|const|let|var) {name}\b", source):
                yield f"{place}: {script.where} uses {name}. {_ADVICE}"
