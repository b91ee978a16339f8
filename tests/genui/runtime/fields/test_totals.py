"""What metrics and charts add up, whatever a stored spec asks for."""

import pytest

from tests.genui.runtime.fields.support import drawn, metric, rows, table

SPENT = rows(spent=[900, 20_000, 100], currency=["EUR", "JPY", "EUR"], team=["A", "A", "A"])


def named(*pairs):
    return [{"name": name, "sales": sales} for name, sales in pairs]


def chart(data, **properties):
    return table(data, {"type": "chart", **properties})


@pytest.mark.parametrize("settings", [{}, {"format": "number"}])
def test_each_currency_gets_its_own_figure(settings):
    assert metric(SPENT, "sum", "spent", **settings) == ["1,000 (EUR)", "20,000 (JPY)"]


def test_a_spec_cannot_make_one_currency_of_several():
    assert metric(SPENT, "sum", "spent", currency="USD") == ["€1,000.00", "¥20,000"]
    assert metric(SPENT, "max", "spent", format="money") == ["€900.00", "¥20,000"]


@pytest.mark.parametrize(
    ("field", "key", "units"),
    [
        ("amount", "currency", ["€", "¥"]),
        ("amount", "currency", [978, 392]),
        ("amount", "currency", [{"code": "EUR"}, {"code": "JPY"}]),
        ("amount", "currencycode", ["EUR", "JPY"]),
        ("base_salary", "currency", ["EUR", "JPY"]),
        ("balance", "asset", ["BTC", "ETH"]),
        ("weight", "unit", ["g", "kg"]),
    ],
)
def test_rows_stay_apart_however_their_currency_or_unit_is_written(field, key, units):
    figures = metric(rows(**{field: [900, 20_000, 100], key: [*units, units[0]]}), "sum", field)
    assert [figure.split()[0] for figure in figures] == ["1,000", "20,000"]


def test_a_count_beside_several_currencies_is_one_figure():
    assert metric(rows(orders=[1, 2], currency=["EUR", "JPY"]), "sum", "orders") == ["3"]


@pytest.mark.parametrize("field", ["unit_sales", "rating_count", "new_subscribers", "billable_seconds", "total_price"])
def test_what_adds_up_is_summed(field):
    assert list(chart(rows(team=["A", "A"], **{field: [10, 20]}), x="team", y=[field]))[1].startswith("Total")


def test_each_unit_gets_its_own_figure():
    assert metric(rows(quantity=[2, 500, 1], unit=["kg", "g", "kg"]), "sum", "quantity") == ["3 kg", "500 g"]


@pytest.mark.parametrize("kind", ["bar", "donut"])
def test_a_chart_keeps_currencies_apart(kind):
    assert chart(SPENT, kind=kind, x="team", y=["spent"]) == {
        "Team": ["A"],
        "Total spent (EUR)": ["1,000"],
        "Total spent (JPY)": ["20,000"],
    }


@pytest.mark.parametrize("settings", [{}, {"format": "number"}, {"format": "money"}])
@pytest.mark.parametrize("aggregate", ["sum", "average"])
def test_an_identifier_is_never_summed_or_averaged(aggregate, settings):
    assert metric(rows(iid=[3, 4]), aggregate, "iid", **settings) is None


def test_an_identifier_is_never_charted():
    texts = [block.get("text", "") for block in drawn(rows(iid=[3, 4], n=[1, 2]), {"type": "chart", "y": ["iid"]})]
    assert any("“iid” is no quantity" in text for text in texts)


def test_the_views_own_fields_can_say_that_a_guessed_identifier_is_a_number():
    assert chart(rows(port=[3, 4]) * 2, x="name", aggregate="count")["Count"] == ["2", "2"]
    root = {"type": "chart", "x": "name", "y": ["port"]}
    assert table(rows(port=[3, 4]), root, fields={"port": {"format": "number"}})["Port"] == ["3", "4"]


def test_the_latest_year_is_still_a_figure():
    assert metric(rows(year=[1998, 2011]), "max", "year") == ["2011"]


WITH_TOTALS = {
    "last": (named(("North", 1), ("South", 2), ("Total", 3)), "3"),
    "first": (named(("TOTAL:", 3), ("North", 1), ("South", 2)), "3"),
    "rounded": (named(("North", 333), ("South", 666), ("All", 1000)), "999"),
    "of more rows than are shown": (named(("North", 1), ("South", 2), ("Total", 40)), "3"),
    "subtotals": (named(("a", 1), ("b", 2), ("Subtotal", 3), ("c", 4), ("Subtotal", 4), ("Grand total", 7)), "7"),
    "named subtotals": (named(("a", 1), ("b", 2), ("East total", 3), ("c", 4), ("West total", 4)), "7"),
    "a rollup": (named(("North", 1), ("South", 2), (None, 3)), "3"),
    "in other words": (named(("Nord", 10), ("Süd", 20), ("Gesamtsumme", 30)), "30"),
    "above an average": (named(("a", 10), ("b", 50), ("Total for March", 60), ("Average", 30)), "60"),
    "a bill": (named(("Subtotal", 100), ("Shipping", 5), ("Tax", 8), ("Total", 113)), "113"),
    "a shop with total in its name": (named(("Uber", 20), ("Total Wine", 20), ("Gas", 7), ("Total Tools", 99)), "146"),
    "a company called Total": (named(("BP", 5), ("Shell", 7), ("Total", 6)), "18"),
    "a row with no name": (named(("North", 1), ("South", 2), (None, 5)), "8"),
}


@pytest.mark.parametrize(("data", "total"), WITH_TOTALS.values(), ids=list(WITH_TOTALS))
def test_a_row_of_totals_is_not_counted_again(data, total):
    remark = ["without the result's own totals"] * (sum(row["sales"] for row in data) != int(total))
    assert metric(data, "sum", "sales") == [total, *remark]
    assert sum(map(int, list(chart(data, x="name", y=["sales"]).values())[1])) == int(total)


def test_a_rollup_over_two_columns_is_not_counted_again():
    cells = [("N", "a", 1), ("N", "b", 2), ("N", None, 3), ("S", "a", 4), ("S", None, 4), (None, None, 7)]
    data = [{"region": region, "product": product, "sales": sales} for region, product, sales in cells]
    assert (metric(data, "sum", "sales")[0], metric(data, "count", None)[0]) == ("7", "3")


@pytest.mark.parametrize(
    "field", ["temperature", "error_rate", "avg_order", "balance", "running_total", "cumulative_cases", "unit_price"]
)
def test_what_does_not_add_up_is_averaged_unless_the_spec_says_otherwise(field):
    data = rows(team=["A", "A"], **{field: [10, 20]})
    [(label, values)] = list(chart(data, x="team", y=[field]).items())[1:]
    assert (label.split()[0], values) == ("Average", ["15"])
    assert list(chart(data, x="team", y=[field], aggregate="sum").values())[1] == ["30"]


@pytest.mark.parametrize(
    ("envelope", "remark"),
    [
        ({"total": 57}, ["of the 2 loaded, out of 57"]),
        ({"meta": {"totalCount": 57}}, ["of the 2 loaded, out of 57"]),
        ({"has_more": True}, ["of the 2 loaded; there are more"]),
        ({"next_cursor": "abc"}, ["of the 2 loaded; there are more"]),
        ({"total": 2, "has_more": False}, []),
        ({"totalResults": "57"}, ["of the 2 loaded, out of 57"]),
        ({"total": {"value": 57}}, ["of the 2 loaded, out of 57"]),
        ({"id": "q1", "total": 57, "offset": 0}, ["of the 2 loaded, out of 57"]),
        ({"links": {"next": "/page/2"}}, ["of the 2 loaded; there are more"]),
        ({"tax": 1, "total": 13}, []),
        ({"total": 12}, []),
        ({"id": "inv_1", "total": 57}, []),
    ],
)
def test_a_sum_over_one_page_says_so(envelope, remark):
    assert metric({"items": rows(sales=[5, 7])} | envelope, "sum", "sales", source="/items") == ["12", *remark]


def test_sums_are_exact():
    assert metric(rows(change=[0.1, 0.2, -0.3]), "sum", "change") == ["0"]
    assert metric(rows(amount=[2**60, 1]), "sum", "amount") == [f"{2**60 + 1:,}"]


def test_a_chart_of_sums_over_one_page_says_so():
    page = {"items": rows(team=["A", "A"], sales=[5, 7]), "total": 57}
    texts = [block.get("text") for block in drawn(page, {"type": "chart", "from": "/items", "x": "team"})]
    assert "These figures are of the 2 loaded, out of 57." in texts
