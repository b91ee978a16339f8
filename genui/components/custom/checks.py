"""Finds what custom code would load from outside. A link is fine: nothing is loaded until it is opened.

Reading the source names a fault early, even in code that the browser check never runs. The sandbox is the real guard.
"""

import re
from collections.abc import Iterator

from genui.checks.places import Place
from genui.checks.wording import quoted
from genui.spec.code import code_of

_ADVICE = "A view has no network. Write what it needs into the component, and get data from the result or a tool."
_NETWORK_API = re.compile(
    r"(?<![\w$.])(?:window\.|self\.)?(fetch|importScripts)\(|\bnew (XMLHttpRequest|WebSocket|EventSource)\b"
    r"|\.(sendBeacon)\("
)
_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'""")


def url_faults(place: Place) -> Iterator[str]:
    code = code_of(place.node)
    for subject, url in code.loads():
        yield f"{place}: {subject} would load {quoted(url)}. {_ADVICE}"
    for script in code.scripts:
        source = script.without_comments
        for name in map("".join, _NETWORK_API.findall(_STRING.sub('""', source))):
            if not re.search(rf"\b(?:function|const|let|var) {name}\b", source):
                yield f"{place}: {script.where} uses {name}. {_ADVICE}"
