import json

import pytest

from genui.designer.additions import adds_to_standard_view
from tests.genui.runtime.readers.support import text_result

TOOL = {"name": "sales", "inputSchema": {"type": "object"}}
DAYS = [{"day": f"2026-09-0{n}", "revenue": n + 0.5} for n in range(1, 6)]
TABLE, CHART = {"type": "table", "columns": ["day", "revenue"]}, {"type": "chart", "x": "day", "y": ["revenue"]}
METRIC = {"type": "metric", "label": "Revenue", "field": "revenue"}


@pytest.mark.parametrize(
    ("children", "samples", "adds"),
    [
        ([CHART, TABLE], [DAYS], False),
        ([CHART, TABLE], [], False),
        ([CHART | {"from": "/days"}], [{"took": 3, "days": DAYS}], False),
        ([METRIC, {"type": "record", "fields": ["day"]}], [DAYS[0]], False),
        ([METRIC | {"aggregate": "sum"}, TABLE], [DAYS], True),
        ([TABLE | {"actions": [{"label": "Refund", "tool": "refund"}]}], [DAYS], True),
        ([{"type": "record", "fields": [{"field": "day", "label": "Trading day"}]}], [DAYS[0]], True),
        ([{"type": "map"}], [DAYS], True),
    ],
    ids=["same", "no sample", "envelope", "moved value", "total", "row action", "label", "other figure"],
)
def test_a_design_counts_only_for_what_the_standard_view_lacks(children, samples, adds):
    spec = {"version": 1, "title": "Sales", "root": {"type": "stack", "children": children}}
    assert adds_to_standard_view(spec, TOOL, [text_result(json.dumps(each)) for each in samples]) is adds
