"""Puts the adapter, which is `runtime/widgets/adapter`, in front of a widget."""

import re

from genui.components.widget import DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS
from genui.runtime import script

_ATTRIBUTES = r"""(?:\s(?>(?:"[^"]*"|'[^']*'|[^'">])*))?"""
_FILLER = r"(?>(?:[\s\ufeff]|<!--.*?-->|<\?[^>]*>)*)"
_OPENING = re.compile(
    rf"{_FILLER}(?P<doctype><!doctype[^>]*>)?{_FILLER}(?:<html{_ATTRIBUTES}>)?{_FILLER}(?P<head><head{_ATTRIBUTES}>)?",
    re.IGNORECASE | re.DOTALL,
)


def adapt_widget(html: str, *, timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS) -> str:
    """An MCP-UI HTML widget as an MCP Apps page, to serve as `text/html;profile=mcp-app`.

    The widget's own text is unchanged. List its `domains_needed` in the resource's `_meta.ui.csp.resourceDomains`.
    `timeout_seconds` is how long the widget waits for the host to answer.
    """
    if not 0 < timeout_seconds <= MAX_TIMEOUT_SECONDS:
        raise ValueError(f"The timeout must be more than 0 and at most {MAX_TIMEOUT_SECONDS} seconds.")
    opening = _OPENING.match(html)
    assert opening  # noqa: S101 - every part of the pattern is optional
    # Some hosts look for a real <head> to put their policy in. It need not be closed.
    doctype, head = "" if opening["doctype"] else "<!doctype html>", "" if opening["head"] else "<head>"
    adapter = f"<script>{script('widget-adapter')}.start({{timeout:{timeout_seconds * 1000:g}}})</script>"
    return f'{doctype}{opening[0]}{head}<meta charset="utf-8">{adapter}{html[opening.end() :]}'
