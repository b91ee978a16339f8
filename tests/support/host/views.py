"""Shorthand for showing a spec."""

import base64
import json
import re
import zlib

from genui.dialects import ToolView, build_page
from genui.spec import validate_spec

SEARCH = {
    "name": "search",
    "inputSchema": {"type": "object", "properties": {"query": {"type": "string"}}},
    "annotations": {"readOnlyHint": True},
}
QUERY = SEARCH | {"description": "Runs SQL."}


def result_of(data, **more):
    return {"content": [{"type": "text", "text": data if isinstance(data, str) else json.dumps(data)}], **more}


def script_in(html):
    """The runtime that a page carries packed."""
    return zlib.decompress(base64.b64decode(re.search(r'\.run\("(.*?)"\)</script>', html)[1])).decode()


def page_for(spec, definition, **options):
    return build_page(ToolView(spec, definition, **options))


def show(host, data=None, root=None, *, tool=SEARCH, tools=None, **options):
    """Opens a view and, given data, sends it a call's input and result. With `card=True`, the view is inline."""
    html = page_for(validate_spec({"root": root or {"type": "auto"}}), tool, tools=tools or {}).html
    call = {} if data is None else {"arguments": {"query": "first"}, "result": result_of(data)}
    return host.open(html, **call | options)


def button(view, name):
    return view.frame.get_by_role("button", name=name, exact=True)


def output(view):
    return view.frame.locator(".output")
