import pytest

from genui.edits import EditError, all_edits, apply_edits, context_of
from tests.genui.edits.orders import (
    CHART,
    ROWS,
    SPEC,
    TABLE,
    TOTAL,
    assert_edit_gives,
    context_for,
    edit,
    spec_of,
    stack,
    with_table,
)

AUTO = {"type": "auto"}
NOTE = {"type": "text", "text": "Hello"}
ASK = {"label": "Ask", "message": "Why {{order}}?"}


def edited(root, *edits, data=ROWS):
    context = context_for(data) if data else context_of({"name": "orders"})
    return apply_edits(spec_of(root), edits, context)["root"]


OUTCOMES = [
    (edit("retitle_component", target="chart", title="Trend"), [TOTAL, CHART | {"title": "Trend"}, TABLE]),
    (edit("retitle_component", target="metric", title="Sales"), [TOTAL | {"label": "Sales"}, CHART, TABLE]),
    (edit("add_text", text="Hello", to="after", other="chart"), [TOTAL, CHART, NOTE, TABLE]),
    (edit("hide_columns", fields=["buyer"]), with_table(columns=["order", "amount"])),
    (edit("show_only_columns", fields=["day", "order"]), with_table(columns=["day", "order"])),
    (edit("add_columns", fields=["Day", "order"]), with_table(columns=["order", "buyer", "amount", "day"])),
    (edit("move_column", field="amount", to="first"), with_table(columns=["amount", "order", "buyer"])),
    (edit("move_column", field="order", to="after", other="buyer"), with_table(columns=["buyer", "order", "amount"])),
    (edit("sort", field="amount", order="desc"), with_table(sort={"field": "amount", "order": "desc"})),
    (
        edit("show_as", kind="cards", titleField="buyer", badgeField="status"),
        [TOTAL, CHART, {"type": "cards", "title": "{{buyer}}", "badge": "{{status}}", "fields": ["order", "amount"]}],
    ),
    (
        edit("add_tool_button", label="Refund", tool="refund", arguments={"id": "{{order}}", "note": "late"}),
        with_table(
            actions=[{"label": "Refund", "tool": "refund", "arguments": {"id": {"field": "order"}, "note": "late"}}]
        ),
    ),
    (
        edit("add_link_button", label="Open", url="https://example.com/{{order}}"),
        with_table(actions=[{"label": "Open", "url": "https://example.com/{{order}}"}]),
    ),
    (edit("add_chat_button", **ASK), with_table(actions=[ASK])),
    (edit("remove", target="chart"), [TOTAL, TABLE]),
    (edit("move", target="table", to="before", other="chart"), [TOTAL, TABLE, CHART]),
    (
        edit("put_in_tabs", tabs=[{"label": "A", "targets": ["table"]}, {"label": "B", "targets": ["chart"]}]),
        [TOTAL, {"type": "tabs", "tabs": [{"label": "A", "children": [TABLE]}, {"label": "B", "children": [CHART]}]}],
    ),
    (
        edit("put_in_section", targets=["table"], title="All", collapsed=True),
        [TOTAL, CHART, {"type": "section", "title": "All", "collapsed": True, "children": [TABLE]}],
    ),
    (
        edit("put_side_by_side", targets=["chart", "table"]),
        [TOTAL, {"type": "grid", "columns": 2, "children": [CHART, TABLE]}],
    ),
    (edit("insert", component=NOTE, to="top"), [NOTE, TOTAL, CHART, TABLE]),
    (edit("replace", target="chart", component=NOTE), [TOTAL, NOTE, TABLE]),
    (edit("set_property", target="table", property="detail", value=NOTE), with_table(detail=NOTE)),
    (edit("set_property", target="table", property="filters"), with_table(filters=None)),
]


@pytest.mark.parametrize(("step", "children"), OUTCOMES, ids=[step["op"] for step, _ in OUTCOMES])
def test_an_edit_changes_its_part_and_nothing_else(step, children):
    assert_edit_gives(step, children)


def test_every_shared_edit_is_tested():
    tested_below = {"rename_view", "rename_button", "remove_button", "reverse_order"}
    tested_elsewhere = {"rename_column", "format_column", "set_currency", "color_state", "add_part", "add_paging"}
    tested_elsewhere |= {"remove_paging", "set_refresh", "show_when", "show_always", "keep_rows", "keep_all_rows"}
    tested_elsewhere |= {"add_pick_button"}
    shared = {op for op, kind in all_edits().items() if kind.__module__.startswith("genui.edits.")}
    assert {step["op"] for step, _ in OUTCOMES} | tested_below | tested_elsewhere == shared


def test_a_renamed_button_does_what_it_did():
    table = TABLE | {"actions": [ASK]}
    assert edited(table, edit("rename_button", label="Ask", to="Why"))["actions"] == [ASK | {"label": "Why"}]
    with pytest.raises(EditError, match="Ask"):
        edited(table, edit("rename_button", label="Tell", to="Why"))


def test_a_record_becomes_one_card():
    record = {"type": "record", "fields": ["order", "buyer", "status"]}
    card = edited(record, edit("show_as", kind="cards", titleField="buyer", badgeField="status"), data=ROWS[0])
    assert card == {"type": "card", "title": "{{buyer}}", "badge": "{{status}}", "fields": ["order"]}


def test_a_title_leaves_auto_as_it_is():
    spec = apply_edits(spec_of(AUTO), [edit("rename_view", title="Sales")], context_for(ROWS))
    assert spec == {"version": 1, "title": "Sales", "root": AUTO}


@pytest.mark.parametrize(("before", "after"), [({}, "desc"), ({"order": "asc"}, "desc"), ({"order": "desc"}, "asc")])
def test_an_order_can_be_reversed(before, after):
    table = edited(TABLE | {"sort": {"field": "amount"} | before}, edit("reverse_order"))
    assert table == TABLE | {"sort": {"field": "amount", "order": after}}


def test_a_button_can_be_removed():
    assert edited(TABLE | {"actions": [ASK]}, edit("remove_button", label="Ask")) == TABLE


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("sort", 'An edit is an object with an "op"'),
        (edit("sorts"), 'no edit "sorts". Did you mean "sort"?'),
        (edit("reverse_order"), "No order is set"),
        (edit("sort", field="amount"), 'sort needs "order"'),
        (edit("sort", field="amount", order="desc", by="x"), 'sort has no "by"'),
        (edit("sort", field="amont", order="desc"), 'no field "amont". Did you mean "amount"?'),
        (edit("sort", field="amount", order="desc", target="chart"), '"chart" is not one'),
        (edit("set_page_size", rows=0), '"rows" of set_page_size'),
        (edit("hide_columns", fields=["order", "buyer", "amount"]), "At least one column"),
        (edit("add_chart", kind="bar", x="day", y=["buyer"]), '"buyer" does not hold numbers. These do: amount'),
        (edit("add_metric", aggregate="sum"), "which field"),
        (edit("add_tool_button", label="Go", tool="erase"), 'no tool "erase"'),
        (edit("add_chat_button", label="Go", message="{{colour}}"), 'no field "colour"'),
        (edit("remove", target="map"), 'no component "map". Choose from: metric, chart, table'),
        (edit("move", target="table", to="after", other="table"), "itself"),
        (edit("put_side_by_side", targets=["table", "table"]), "named twice"),
        (edit("insert", component={"type": "kanban"}, to="top"), 'no component "kanban"'),
        (edit("set_property", target="chart", property="colour", value="red"), 'no property "colour"'),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(step, fault):
    with pytest.raises(EditError) as refusal:
        apply_edits(SPEC, [step], context_for(ROWS))
    assert fault in str(refusal.value)


def test_a_view_cannot_be_emptied():
    with pytest.raises(EditError, match="nothing to show"):
        edited(TABLE, edit("remove", target="table"))


def test_custom_code_can_be_forbidden():
    step = edit("insert", component=stack({"type": "custom", "html": "<p>Hi</p>"}), to="top")
    with pytest.raises(EditError, match="does not allow custom code"):
        apply_edits(SPEC, [step], context_for(ROWS, allows_custom=False))


def test_names_hold_from_one_edit_to_the_next():
    steps = [edit("remove", target="chart"), edit("set_chart_kind", target="chart 2", kind="area")]
    assert edited(stack(CHART, CHART | {"kind": "bar"}), *steps) == stack(CHART | {"kind": "area"})


def test_an_emptied_container_goes_too():
    assert edited(stack({"type": "grid", "children": [TOTAL]}, TABLE), edit("remove", target="metric")) == stack(TABLE)


def test_editing_auto_keeps_all_that_it_drew():
    root = edited(AUTO, edit("sort", field="amount", order="asc"), data={"note": "March", "orders": ROWS})
    assert root == stack(
        {"type": "record", "fields": ["note"], "compact": True},
        {"type": "map", "from": "/orders", "title": "Orders"},
        {"type": "table", "from": "/orders", "pageSize": 10, "sort": {"field": "amount", "order": "asc"}},
    )


def test_an_edit_finds_the_table_that_has_its_field():
    orders, notes = {"type": "table", "from": "/orders"}, {"type": "table", "from": "/notes"}
    data = {"orders": ROWS, "notes": [{"text": "a"}, {"text": "b"}]}
    root = edited(stack(orders, notes), edit("add_filters", fields=["text"]), data=data)
    assert root == stack(orders, notes | {"filters": ["text"]})


def test_with_no_data_known_a_field_is_taken_on_trust():
    root = edited(AUTO, edit("sort", field="anything", order="asc"), data=None)
    assert root == {"type": "table", "sort": {"field": "anything", "order": "asc"}}
    with pytest.raises(EditError, match="not known until the tool has a sample"):
        edited(AUTO, edit("hide_columns", fields=["anything"]), data=None)


def test_an_output_schema_stands_in_for_samples():
    row = {"type": "object", "properties": {"name": {"type": "string"}, "age": {"type": "integer"}}}
    schema = {"type": "object", "properties": {"people": {"type": "array", "items": row}}, "required": ["people"]}
    context = context_of({"name": "people", "outputSchema": schema})
    table = {"type": "table", "from": "/people"}
    spec = apply_edits(spec_of(table), [edit("hide_columns", fields=["age"])], context)
    assert spec["root"] == table | {"columns": ["name"]}


def test_a_column_goes_before_a_metric_of_the_same_name():
    metric, table = {"type": "metric", "label": "Due", "field": "amount"}, TABLE | {"from": "/orders"}
    root = edited(stack(metric, table), edit("hide_columns", fields=["amount"]), data={"amount": 3, "orders": ROWS})
    assert root == stack(metric, table | {"columns": ["order", "buyer"]})


def test_cards_gain_a_badge_and_nothing_else():
    cards = {"type": "cards", "title": "{{order}}"}
    assert edited(cards, edit("show_as", kind="cards", badgeField="status")) == cards | {"badge": "{{status}}"}
