"""A tracker's tools and samples, for edits and offers that involve several tools."""

import json

from genui.checks import Sample, Subject, check_view
from genui.definitions import app_definition
from genui.edits import apply_edits, context_of

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def tool(name, *, reads=False, optional=None, **required):
    schema = {"type": "object", "properties": required | (optional or {}), "required": list(required)}
    return {"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": reads}}


def sample(data, **arguments):
    return Sample("Sample", arguments, {"content": [{"type": "text", "text": json.dumps(data)}]})


def by_name(*definitions):
    return {each["name"]: each for each in definitions}


TICKETS = [
    {"id": 900 + n, "number": n, "title": title, "state": state, "author": {"name": "Ann Lee"}, "votes": 3 * n}
    for n, (title, state) in enumerate([("Login loops", "open"), ("Slow search", "open"), ("Old logo", "closed")], 1)
]
COMMENTS = [{"author": "Bo", "body": f"Seen {n} times.", "created_at": f"2026-03-0{n}T10:00:00Z"} for n in (1, 2)]
STOCK = [{"part": part, "count": n, "shelf": "B"} for n, part in enumerate(["bolt", "nut", "pin", "cog"], 4)]
TOOLS = by_name(
    tool("list_tickets", reads=True, optional={"state": {"enum": ["open", "closed"]}, "cursor": TEXT}),
    tool("get_ticket", reads=True, number=WHOLE),
    tool("list_comments", reads=True, number=WHOLE),
    tool("count_stock", reads=True, optional={"shelf": TEXT, "page": WHOLE}),
    tool("add_comment", number=WHOLE, body=TEXT),
    tool("close_ticket", number=WHOLE),
    tool("create_ticket", title=TEXT, optional={"body": TEXT}),
)
SAMPLES = {
    "list_tickets": [sample({"tickets": TICKETS, "next_cursor": "abc"})],
    "get_ticket": [sample(TICKETS[1] | {"body": "It takes a minute.", "browser": "Firefox"}, number=2)],
    "list_comments": [sample(COMMENTS, number=2)],
    "count_stock": [sample(STOCK)],
}


def context_for(definition, tools=TOOLS, samples=SAMPLES):
    results = [each.result for each in samples.get(definition["name"], ())]
    return context_of(definition, results, tools=tools, samples=samples)


LIST, APP = context_for(TOOLS["list_tickets"]), context_for(app_definition("desk", "The help desk."))
TABLE = {"type": "table", "from": "/tickets", "columns": ["number", "title"]}
OF_ROW, TAKES_ROW = {"number": {"field": "number"}}, [{"name": "number", "value": "{{number}}"}]
OPENER = {"type": "query", "tool": "get_ticket", "arguments": OF_ROW}
STOCK_QUERY = {"type": "query", "tool": "count_stock", "show": {"type": "table"}}


def edited(root, *edits, context=LIST, **settings):
    """The spec after the edits. It must pass the static checks."""
    spec = apply_edits({"version": 1, **settings, "root": root}, edits, context)
    own = context.samples.get(context.definition["name"], ())
    subject = Subject(spec, context.definition, own, context.tools, tool_samples=context.samples)
    assert check_view(subject, None).faults == []
    return spec
