"""A help desk's tools with a sample of each, and a view and an app over them."""

from genui.checks import Sample, Subject
from genui.definitions import app_definition
from tests.support.host.views import result_of

NUMBER, TEXT = {"type": "integer"}, {"type": "string"}
TICKETS = [
    {"id": 11, "subject": "Parcel is late", "status": "open"},
    {"id": 12, "subject": "Wrong size", "status": "open"},
    {"id": 13, "subject": "Refund sent", "status": "solved"},
]


def _tool(name, properties, required=(), *, reads=True):
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return {"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": reads}}


_OPTIONAL_NUMBER = {"anyOf": [NUMBER, {"type": "null"}]}
TOOLS = {
    each["name"]: each
    for each in [
        _tool("tickets", {"status": {"enum": ["open", "solved"]}, "after": TEXT, "page": _OPTIONAL_NUMBER}),
        _tool("ticket", {"id": NUMBER}, ["id"]),
        _tool("on_duty", {}),
        _tool("reply", {"id": NUMBER, "text": TEXT, "private": {"type": "boolean"}}, ["id", "text"], reads=False),
        _tool("solve", {"id": NUMBER}, ["id"], reads=False),
    ]
}
SAMPLES = {
    "tickets": [Sample("Open", {"status": "open"}, result_of({"tickets": TICKETS, "next": "c2"}))],
    "ticket": [Sample("Late", {"id": 11}, result_of(TICKETS[0] | {"story": "It left on Monday."}))],
    "on_duty": [Sample("Today", {}, result_of({"name": "Mina Rao"}))],
}

OF_ROW = {"id": {"field": "id"}}
SOLVE = {"label": "Solve", "tool": "solve", "arguments": OF_ROW, "when": {"field": "status", "is": "open"}}
REPLY = {"type": "form", "label": "Reply", "tool": "reply", "arguments": OF_ROW, "fields": ["text"]}
STORY = {"type": "text", "text": "{{story}}"}
ON_DUTY = {"type": "query", "tool": "on_duty", "show": {"type": "metric", "label": "On duty", "field": "name"}}


def stack(*children):
    return {"type": "stack", "children": list(children)}


def query(tool, arguments=None, **more):
    return {"type": "query", "tool": tool, **({"arguments": arguments} if arguments else {}), **more}


def table(**more):
    return {"type": "table", "from": "/tickets", "columns": ["id", "subject"], **more}


DESK = {
    "version": 1,
    "more": {"argument": "after", "from": "/next"},
    "root": stack(
        {"type": "control", "state": "status", "label": "Status"},
        table(
            actions=[SOLVE | {"refresh": ["result"]}],
            detail=query("ticket", OF_ROW, id="opened", show=stack(STORY, REPLY | {"refresh": ["opened"]})),
        ),
    ),
}
BOARD = {"version": 1, "root": stack(ON_DUTY, query("tickets", {"status": "open"}, show=table()))}
APP = app_definition("board", "Who is on duty, and what is open.")


def subject(spec, definition=TOOLS["tickets"], **more):
    """`spec` may be only a root."""
    options = {"samples": SAMPLES.get(definition["name"], []), "tools": TOOLS, "tool_samples": SAMPLES} | more
    return Subject(spec if "root" in spec else {"root": spec}, definition, **options)
