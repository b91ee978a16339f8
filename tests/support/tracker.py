"""A small issue tracker for the scripted upstream, and a spec that triages its issues."""

import json

from tests.support.upstreams import text

ISSUES = [
    {"number": n, "title": f"Export {n} fails when the report has a title that is very long", "state": "open"}
    for n in range(1, 9)
]
ROW = {"number": {"field": "number"}}


def _tool(name, is_read_only, **required):
    properties = {key: {"type": kind} for key, kind in required.items()}
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return {"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": is_read_only}}


TOOLS = [
    _tool("list_issues", True, project="string"),
    _tool("get_issue", True, number="integer"),
    _tool("close_issue", False, number="integer"),
    _tool("purge_issues", False),
]


def answer(params):
    is_list = params["name"] == "list_issues"
    return text(json.dumps({"issues": ISSUES, "password": "hunter2hunter2"} if is_list else ISSUES[0]))


def triage(get="get_issue", **table):
    close = {"label": "Close", "tool": "close_issue", "arguments": ROW}
    detail = {"type": "query", "tool": get, "arguments": ROW}
    return {"version": 1, "root": {"type": "table", "from": "/issues", "detail": detail, "actions": [close], **table}}
