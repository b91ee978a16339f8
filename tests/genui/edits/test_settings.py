"""A field's label and format are set once, and nothing is done to a field that its meaning does not allow."""

import pytest

from genui.dialects import ToolView, outline
from genui.edits import EditError, apply_edits, context_of
from tests.genui.edits.orders import CHART, ROWS, SPEC, TABLE, TOTAL, context_for, edit, spec_of, stack
from tests.support.host.views import result_of

AUTO = {"type": "auto"}
EUROS = {"format": "money", "currency": "EUR"}
PAYOUTS = [
    {"iid": 4821, "city": "Ely", "amount": 4200, "currency": "usd", "uplift": 12.5, "temperature": 20, "wait": 90},
    {"iid": 4907, "city": "Ely", "amount": 150, "currency": "usd", "uplift": 3.25, "temperature": 10, "wait": 5},
]


def edited(root, *edits, data=ROWS, **top):
    return apply_edits(spec_of(root) | top, edits, context_for(data))


def drawn(spec, data):
    return str(outline.outline(ToolView(spec, {"name": "orders"}), {}, result_of(data)))


@pytest.mark.parametrize(
    ("step", "fields"),
    [
        (edit("rename_column", field="buyer", label="Client"), {"buyer": {"label": "Client"}}),
        (edit("format_column", field="Buyer", format="status"), {"buyer": {"format": "status"}}),
        (edit("format_column", field="buyer", format="id", scale="minor", unit="mm"), {"buyer": {"format": "id"}}),
        (
            edit("format_column", field="amount", format="number", unit="kg"),
            {"amount": {"format": "number", "unit": "kg"}},
        ),
        (edit("set_currency", field="amount", currency="EUR"), {"amount": EUROS}),
    ],
)
@pytest.mark.parametrize("root", [SPEC["root"], AUTO], ids=["designed", "auto"])
def test_a_setting_goes_into_the_spec_s_fields(root, step, fields):
    assert edited(root, step) == spec_of(root) | {"fields": fields}


def test_a_new_currency_replaces_that_of_every_column_and_metric():
    dollars = {"field": "amount", "format": "money", "currency": "USD"}
    table = TABLE | {"columns": [dollars | {"label": "Due"}], "detail": {"type": "record", "fields": [dollars]}}
    spec = edited(stack(TOTAL | {"currency": "USD"}, CHART, table), edit("set_currency", field="Due", currency="EUR"))
    assert spec["fields"] == {"amount": EUROS}
    assert spec["root"] == stack(
        TOTAL,
        CHART,
        TABLE | {"columns": [{"field": "amount", "label": "Due"}], "detail": {"type": "record", "fields": ["amount"]}},
    )
    shown = drawn(spec, ROWS)
    assert "€67.75" in shown
    assert "$" not in shown


def test_settings_outlast_other_edits_and_a_label_names_its_field():
    fields = {"amount": EUROS | {"scale": "minor", "label": "Due"}, "type": {"label": "Kind"}}
    spec = edited(TABLE, edit("move_column", field="Due", to="first"), fields=fields)
    assert (spec["fields"], spec["root"]["columns"][0]) == (fields, "amount")
    spec = edited(TABLE, edit("set_currency", field="amount", currency="GBP"), fields=fields)
    assert spec["fields"]["amount"] == fields["amount"] | {"currency": "GBP"}
    spec = edited(TABLE, edit("format_column", field="amount", format="number"), fields=fields)
    assert spec["fields"]["amount"] == {"label": "Due", "format": "number"}


def test_a_field_that_only_a_chart_shows_is_set_and_one_that_nothing_shows_gets_a_column():
    assert edited(CHART, edit("set_currency", field="amount", currency="EUR"))["fields"] == {"amount": EUROS}
    spec = edited(TABLE, edit("rename_column", field="day", label="When"))
    assert (spec["fields"], spec["root"]["columns"][-1]) == ({"day": {"label": "When"}}, "day")


def test_a_label_renames_a_metric_of_the_field_but_not_a_total():
    metric, step = (
        {"type": "metric", "label": "Amount", "field": "amount"},
        edit("rename_column", field="amount", label="Due"),
    )
    assert edited(metric, step, data=ROWS[0])["root"] == metric | {"label": "Due"}
    assert edited(TOTAL, step)["root"] == TOTAL


def test_a_field_of_the_same_name_in_other_rows_keeps_its_format():
    orders, refunds = TABLE | {"from": "/orders"}, {"type": "table", "from": "/refunds"}
    total, step = TOTAL | {"from": "/orders"}, edit("set_currency", field="amount", currency="EUR", target="table")
    spec = edited(stack(total, orders, refunds), step, data={"orders": ROWS, "refunds": ROWS})
    columns = ["order", "buyer", {"field": "amount"} | EUROS]
    assert spec == spec_of(stack(total | EUROS, orders | {"columns": columns}, refunds))


@pytest.mark.parametrize(
    ("step", "advice", "answer", "shown"),
    [
        (edit("set_currency", field="amount", currency="USD"), "4200 is 42.00", {"scale": "minor"}, "$42.00"),
        (edit("format_column", field="amount", format="money"), "42 is 42.00", {"scale": "major"}, "$4,200.00"),
        (edit("format_column", field="uplift", format="percent"), "12.5 is 12.5%", {"scale": "points"}, "12.5"),
        (edit("add_metric", field="amount", format="money"), "4200 is 42.00", {"scale": "minor"}, "$43.50"),
        (edit("format_column", field="wait", format="duration"), "Give a unit", {"unit": "s"}, "90"),
    ],
)
def test_a_scale_is_never_guessed(step, advice, answer, shown):
    with pytest.raises(EditError, match=f"does not show.*{advice}"):
        edited({"type": "table"}, step, data=PAYOUTS)
    assert shown in drawn(edited({"type": "table"}, step | answer, data=PAYOUTS), PAYOUTS)


def test_the_output_schema_can_settle_a_scale():
    amount = {"type": "integer", "description": "In the smallest currency unit"}
    row = {"type": "object", "properties": {key: {} for key in PAYOUTS[0]} | {"amount": amount}}
    definition = {"name": "payouts", "outputSchema": {"type": "array", "items": row}}
    step = edit("format_column", field="amount", format="money")
    spec = apply_edits(spec_of(AUTO), [step], context_of(definition, [result_of(PAYOUTS)]))
    assert "$42.00" in str(outline.outline(ToolView(spec, definition), {}, result_of(PAYOUTS)))


@pytest.mark.parametrize(
    "step",
    [
        edit("add_metric", field="iid"),
        edit("add_metric", field="iid", aggregate="average"),
        edit("add_chart", kind="bar", x="city", y=["iid"]),
        edit("add_scatter_chart", x="iid", y="amount"),
    ],
)
def test_an_identifier_is_no_measure_unless_the_spec_says_so(step):
    with pytest.raises(EditError, match='"iid" is an identifier, not a quantity'):
        edited(AUTO, step, data=PAYOUTS)
    assert "iid" in str(edited(AUTO, step, data=PAYOUTS, fields={"iid": {"format": "number"}})["root"])


def test_a_field_combines_in_its_own_way_unless_an_edit_says_otherwise():
    def metric(**step):
        return edited({"type": "table"}, edit("add_metric", **step), data=PAYOUTS)["root"]["children"][0]["children"][0]

    assert metric(field="temperature")["label"] == "Average temperature"
    assert [metric(field=name)["aggregate"] for name in ("temperature", "amount")] == ["average", "sum"]
    assert metric(field="temperature", aggregate="sum")["aggregate"] == "sum"
    chart = edited(AUTO, edit("add_chart", kind="bar", x="city", y=["temperature"]), data=PAYOUTS)["root"]["children"][
        0
    ]
    assert "'15'" in drawn(spec_of(chart), PAYOUTS)


def test_a_currency_around_the_rows_raises_the_question_of_scale_too():
    data = {"currency": "usd", "lines": [{"item": "Tea", "amount": 4200}, {"item": "Jam", "amount": 150}]}
    with pytest.raises(EditError, match="which scale"):
        edited({"type": "table", "from": "/lines"}, edit("format_column", field="amount", format="money"), data=data)


def test_a_year_has_a_highest_value_but_no_sum():
    data = [{"title": "Emma", "year": 1815}, {"title": "Kim", "year": 1901}]
    assert "Highest year" in str(edited(AUTO, edit("add_metric", field="year", aggregate="max"), data=data))
    with pytest.raises(EditError, match="not a quantity"):
        edited(AUTO, edit("add_metric", field="year", aggregate="sum"), data=data)
