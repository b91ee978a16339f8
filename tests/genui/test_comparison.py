import pytest

from genui.comparison import describe_changes
from genui.spec import validate_spec
from genui.spec.examples import EXAMPLES
from genui.spec.text import as_text, line_of
from tests.support import desk

TABLE = {"type": "table", "columns": ["id", "city"]}
METRIC = {"type": "metric", "label": "Orders", "aggregate": "count"}


def stack(*children):
    return validate_spec({"root": {"type": "stack", "children": list(children)}})


@pytest.mark.parametrize(
    ("after", "words"),
    [
        ([METRIC, TABLE], []),
        ([TABLE, METRIC], ["Arranges the components differently."]),
        ([TABLE], ["Removes the metric “Orders”."]),
        ([METRIC, TABLE | {"columns": ["id", "total"]}], ["Shows “total” in the table.", "Hides “city” in the table."]),
        (
            [METRIC, TABLE | {"sort": {"field": "id", "order": "desc"}}],
            ["Sets the order of the table to “id” descending."],
        ),
        (
            [METRIC, TABLE | {"actions": [{"label": "Drop", "tool": "delete"}]}],
            ["Adds a button “Drop”, which calls “delete”."],
        ),
    ],
)
def test_a_change_is_put_in_words(after, words):
    assert describe_changes(stack(METRIC, TABLE), stack(*after)) == words


def test_no_difference_between_two_specs_goes_unsaid():
    specs = [validate_spec(example.spec) for example in EXAMPLES]
    assert all(bool(describe_changes(before, after)) == (before != after) for before in specs for after in specs)


@pytest.mark.parametrize(
    ("pointer", "starts"),
    [
        ("/root/children/1/columns/1", '"city"'),
        ("/root/children/0/label", '"label"'),
        ("/root/none/0", '"root"'),
        ("/", "{"),
    ],
)
def test_a_pointer_is_found_in_the_text(pointer, starts):
    text = as_text(stack(METRIC, TABLE))
    assert text.splitlines()[line_of(text, pointer) - 1].strip().startswith(starts)


@pytest.mark.parametrize(
    ("added", "words"),
    [
        ({"y": ["total"], "aggregate": "count"}, "bar chart of the number of rows by “day”"),
        ({"y": ["total"], "aggregate": "average"}, "bar chart of the average of “total” by “day”"),
        ({"y": ["total"], "bucket": "week", "group": "city"}, "bar chart of “total” by week of “day” for each “city”"),
    ],
)
def test_a_chart_is_described_by_what_it_draws(added, words):
    chart = {"type": "chart", "kind": "bar", "x": "day"} | added
    assert describe_changes(stack(TABLE), stack(chart, TABLE)) == [f"Adds a {words}."]


def test_a_metric_is_described_by_what_it_calculates():
    average = {"type": "metric", "label": "Total", "field": "total", "aggregate": "average"}
    assert describe_changes(stack(TABLE), stack(METRIC, average, TABLE)) == [
        "Adds a metric “Orders”, which counts the rows.",
        "Adds a metric “Total”, which shows the average of “total”.",
    ]


def test_a_setting_for_the_whole_view_is_said_once():
    total = {"type": "metric", "label": "Total", "field": "total", "aggregate": "sum"}
    before = stack(total | {"currency": "USD"}, TABLE | {"columns": [{"field": "total", "currency": "USD"}]})
    after = stack(total, TABLE | {"columns": ["total"]}) | {"fields": {"total": {"currency": "EUR", "scale": "minor"}}}
    assert describe_changes(before, after) == [
        "Sets the currency of “total” in the whole view to “EUR”.",
        "Sets the scale of “total” in the whole view to minor units (4200 is 42.00).",
    ]
    assert describe_changes(after, before) == [
        "Clears the currency of “total” in the whole view.",
        "Clears the scale of “total” in the whole view.",
        "Sets the currency of the metric “Total” to “USD”.",
        "Sets the currency of “total” to “USD”.",
    ]


def test_the_parts_of_a_flow_are_named():
    assert describe_changes({"root": desk.table()}, desk.DESK | {"state": {"n": None}}) == [
        "Adds the state “n”, which starts with no value.",
        "Sets the paging to “after” with the cursor at “/next”.",
        "Adds a control “Status”, which sets the state “status”.",
        "Adds a query of “ticket”.",
        "Adds a paragraph “{{story}}”.",
        "Adds a form “Reply”, which asks for “text” and calls “reply”.",
        "Adds a button “Solve”, which calls “solve”, shown only while the field “status” is “open”.",
    ]


def test_changes_to_arguments_conditions_and_refreshes_are_in_words():
    solve = {"label": "Solve", "tool": "solve", "arguments": {"id": {"$state": "n"}}, "refresh": ["result"]}
    after = desk.table(actions=[solve], where={"field": "id", "above": 3})
    assert describe_changes({"root": desk.table(actions=[desk.SOLVE])}, {"root": after}) == [
        "Keeps only the rows of the table where the field “id” is above 3.",
        "Changes the argument “id” of the button “Solve” from the field “id” to the state “n”.",
        "Always shows the button “Solve”.",
        "Sets what the button “Solve” refreshes to “result”.",
    ]


def test_the_id_that_a_query_gets_for_a_refresh_is_not_a_change_of_its_own():
    before, named = stack(desk.ON_DUTY, TABLE), desk.ON_DUTY | {"id": "duty"}
    solving = TABLE | {"actions": [{"label": "Solve", "tool": "solve", "refresh": ["duty"]}]}
    assert describe_changes(before, stack(named, solving)) == ["Adds a button “Solve”, which calls “solve”."]
    assert describe_changes(before, stack(named, TABLE)) == ["Sets the id of the query of “on_duty” to “duty”."]
