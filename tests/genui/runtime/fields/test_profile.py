import pytest

from genui.reading import profile_rows

DAYS = ["2026-09-01", "2026-09-02", "2026-09-03", "2026-09-04"]
MOMENTS = ["2026-09-01 08:00", "2026-09-01 08:07", "2026-09-03 19:30", "2026-09-09 01:00"]


def table(**columns):
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("quantity", [1, None, "3"], "number"),
        ("unitPrice", ["1.50", "2.00"], "money"),
        ("amount", [1999, 500], "number"),
        ("cost", [0.0004, 0.25], "number"),
        ("conversion", [0.02, 0.4], "percent"),
        ("cpu_percent", [0.2, 0.4], "number"),
        ("day", ["2026-09-01", "2026-09-01T08:00:00+02:00", "Tue, 01 Sep 2026 08:00:00 GMT", "Sep 2026"], "date"),
        ("day", ["01/02/2026"], "text"),
        ("day", ["2026-02-30"], "text"),
        ("created_at", [1790000000, 1790000000000], "date"),
        ("bytes", [1790000000], "bytes"),
        ("year", [2025, 2026], "year"),
        ("order_status", ["paid", "open"], "status"),
        ("homepage", ["https://tea.example/a"], "link"),
        ("homepage", ["javascript:alert(1)"], "text"),
        ("customerId", [1, 2], "id"),
        ("id (2)", [1, 2], "id"),
        ("lineNumber", [1, 20], "id"),
        ("line", ["Warm the pot"], "text"),
        ("paid", [1, 2], "number"),
        ("serial", [2**53 + 1], "id"),
        ("lat", [59.9], "latitude"),
        ("lat", [159.9], "number"),
        ("open", [True, False], "boolean"),
        ("tags", [["a"]], "nested"),
        ("note", [None, ""], "empty"),
        ("note", [None] * 1001 + ["rare"], "text"),
    ],
)
def test_what_a_column_holds(name, values, kind):
    assert profile_rows([{name: value} for value in values]).columns[0]["kind"] == kind


def test_money_finds_its_currency():
    columns = profile_rows([{"amount": 1.5, "currency": "EUR", "fee_usd": 2}]).columns
    assert (columns[0]["currency"], columns[2]["currency"]) == ("EUR", "USD")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (table(day=DAYS, cups=[1, 2, 3, 4], sales=[1.5, 2, 3, 4]), {"series": {"x": "day", "y": ["sales", "cups"]}}),
        (table(day=DAYS, sky=list("abcd"), rain=[1, 2, 3, 4]), {"series": {"x": "day", "y": ["rain"]}}),
        (
            table(day=DAYS * 2, shop=list("aaaabbbb"), cups=range(8)),
            {"series": {"x": "day", "y": ["cups"], "group": "shop"}},
        ),
        (table(at=MOMENTS, buyer=list("abcd"), cups=[1, 2, 3, 4]), {}),
        (table(day=DAYS, currency=["EUR", "JPY"] * 2, amount=[1, 2, 3, 4]), {}),
        (table(day=DAYS[:2], cups=[1, 2]), {}),
        (table(tea=list("abc"), cups=[3, 1, 2]), {"comparison": {"x": "tea", "y": ["cups"]}}),
        (table(_id=["green", "black"], cups=[3, 1]), {"comparison": {"x": "_id", "y": ["cups"]}}),
        (table(_id=["6b2e", "6b2f"], cups=[3, 1]), {}),
        (table(heading=["Tea", "Pots"], level=[1, 2], line=[1, 9]), {}),
        (table(tea=list("aab"), cups=[3, 1, 2]), {}),
        (
            table(id=[1], name=["Oslo"], lat=[59.9], lng=[10.7]),
            {"points": {"latitude": "lat", "longitude": "lng", "label": "name"}},
        ),
    ],
)
def test_what_rows_can_be_drawn_as(rows, expected):
    profile = vars(profile_rows(rows))
    assert {key: profile[key] for key in ("series", "comparison", "points") if profile[key]} == expected
