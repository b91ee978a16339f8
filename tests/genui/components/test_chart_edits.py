import pytest

from tests.genui.edits.orders import CHART, ROWS, TABLE, TOTAL, assert_edit_gives, edit

SPLIT = {"group": "status", "stacked": True, "sort": "desc"}


def with_chart(**properties):
    return [TOTAL, {key: value for key, value in (CHART | properties).items() if value}, TABLE]


OUTCOMES = [
    (
        edit("add_count_chart", kind="donut", x="status"),
        [TOTAL, CHART, {"type": "chart", "kind": "donut", "x": "status", "aggregate": "count"}, TABLE],
    ),
    (
        edit("add_chart", kind="bar", y=["amount"], x="buyer", bucket="week"),
        [TOTAL, CHART, CHART | {"kind": "bar", "x": "buyer"}, TABLE],
    ),
    (edit("add_scatter_chart", y="amount", x="tax"), [TOTAL, CHART, CHART | {"kind": "scatter", "x": "tax"}, TABLE]),
    (edit("set_chart_kind", kind="bar", stacked=True), with_chart(kind="bar", stacked=True)),
    (edit("set_chart_values", y=["tax"]), with_chart(y=["tax"])),
    (edit("add_chart_values", y=["tax"]), with_chart(y=["amount", "tax"])),
    (edit("set_chart_aggregate", aggregate="count"), with_chart(aggregate="count", y=None)),
    (edit("set_chart_axis", x="buyer"), with_chart(x="buyer")),
    (edit("set_chart_period", bucket="week"), with_chart(bucket="week")),
    (edit("set_chart_series", group="status"), with_chart(group="status")),
    (edit("sort_chart", order="desc"), with_chart(sort="desc")),
    (
        edit("add_chart", kind="bar", y=["amount"], x="buyer", below=True),
        [TOTAL, CHART, TABLE, CHART | {"kind": "bar", "x": "buyer"}],
    ),
    (edit("set_chart_axis", x="day", bucket="month", kind="bar"), with_chart(bucket="month", kind="bar")),
    (
        edit("add_count_chart", kind="bar", x="buyer", **SPLIT),
        [TOTAL, CHART, {"type": "chart", "kind": "bar", "x": "buyer", "aggregate": "count", **SPLIT}, TABLE],
    ),
    (
        edit("add_chart", kind="bar", y=["amount"], x="buyer", **SPLIT),
        [TOTAL, CHART, CHART | {"kind": "bar", "x": "buyer", **SPLIT}, TABLE],
    ),
]


@pytest.mark.parametrize(("step", "children"), OUTCOMES, ids=[step["op"] for step, _ in OUTCOMES])
def test_an_edit_changes_its_part_and_nothing_else(step, children):
    assert_edit_gives(step, children, [row | {"tax": row["amount"] / 5} for row in ROWS])
