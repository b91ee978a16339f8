"""A tool's data, and a view of it, to edit."""

import copy
import json

from genui.edits import apply_edits, context_of

ROWS = [
    {"order": "A-1", "buyer": "Ann", "status": "paid", "amount": 20.5, "day": "2026-03-02", "lat": 53.8, "lon": -1.5},
    {"order": "A-2", "buyer": "Bob", "status": "open", "amount": 35.0, "day": "2026-03-09", "lat": 41.1, "lon": 16.9},
    {"order": "A-3", "buyer": "Cy", "status": "paid", "amount": 12.25, "day": "2026-03-16", "lat": 45.8, "lon": 4.8},
]
REFUND = {"name": "refund", "inputSchema": {"properties": {"id": {}, "note": {}}, "required": ["id"]}}

TOTAL = {"type": "metric", "label": "Total", "field": "amount", "aggregate": "sum"}
CHART = {"type": "chart", "kind": "line", "x": "day", "y": ["amount"]}
TABLE = {"type": "table", "columns": ["order", "buyer", "amount"], "filters": ["status"]}


def stack(*children):
    return {"type": "stack", "children": list(children)}


def spec_of(root):
    return {"version": 1, "title": "Orders", "root": root}


def context_for(data, **options):
    result = {"content": [{"type": "text", "text": json.dumps(data)}]}
    return context_of({"name": "orders"}, [result], **{"tools": {"refund": REFUND}} | options)


SPEC = spec_of(stack(TOTAL, CHART, TABLE))


def edit(op, **properties):
    return {"op": op, **properties}


def with_table(**properties):
    return [TOTAL, CHART, {key: value for key, value in (TABLE | properties).items() if value}]


def assert_edit_gives(step, children, rows=ROWS):
    """The edit turns the components of SPEC into these, and leaves SPEC itself alone."""
    before = copy.deepcopy(SPEC)
    assert apply_edits(SPEC, [step], context_for(rows)) == spec_of(stack(*children))
    assert before == SPEC
