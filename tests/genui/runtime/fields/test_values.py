"""How each kind of value is shown. Every case stands for a rule in the manual's table."""

import pytest

from genui.reading import profile_rows
from tests.genui.runtime.fields.support import drawn, last_column, rows, table

CHARGE = {"object": ["charge", "charge"], "currency": ["usd", "jpy"]}

# Each case is the columns of some rows, and how the last column is shown.
DIGITS = {
    "releases": ({"python": ["3.9", "3.10", "3.11"]}, ["3.9", "3.10", "3.11"]),
    "releases as numbers": ({"python": [3.9, 3.11]}, ["3.9", "3.11"]),
    "codes": ({"diagnosis": ["345.10", "1250.00", "401.9"]}, ["345.10", "1250.00", "401.9"]),
    "a driver's decimals": ({"weight": ["1200.50", "3.00"]}, ["1,200.50", "3.00"]),
    "more digits than a double has": ({"weight": ["12345678901234567890.55"]}, ["12,345,678,901,234,567,890.55"]),
    "measures line up": ({"weight": [1200.5, 3, 0.25]}, ["1,200.50", "3.00", "0.25"]),
    "small prices": ({"cost_usd": [0.0042, 0.00031, 13]}, ["$0.0042", "$0.00031", "$13.00"]),
    "a tiny price": ({"price_eur": [1.2e-9, 5]}, ["€0.0000000012", "€5.00"]),
    "a small rate": ({"conversion_rate": [0.00004, 0.12, 0.5]}, ["0.004%", "12%", "50%"]),
    "values that nearly agree": ({"reading": [1.0000001, 1.0000002]}, ["1.0000001", "1.0000002"]),
    "long fractions": ({"reading": [1 / 3, 200 / 3]}, ["0.3333", "66.6667"]),
    "binary noise": ({"load": [0.1 + 0.2, 1.1 * 3]}, ["0.3", "3.3"]),
    "a missing value among numbers": ({"visits": ["1200", "n/a"]}, ["1,200", "n/a"]),
    "numbers of one length, with no sign of a quantity": ({"matricule": [100234, 100911]}, ["100234", "100911"]),
    "counts of one length": ({"signups": [1200, 1300]}, ["1,200", "1,300"]),
}
UNITS = {
    "each row's currency": ({"currency": ["EUR", "USD"], "price": [1200.5, 20.25]}, ["€1,200.50", "$20.25"]),
    "an amount's own currency": (
        {"currency": ["USD"], "settled_currency": ["EUR"], "settled_amount": [9.75]},
        ["€9.75"],
    ),
    "another amount's currency": ({"fee": [1.5], "fee_currency": ["EUR"], "price": [9.75]}, ["9.75"]),
    "a converted amount": ({"currency": ["USD"], "converted_amount": [9.75]}, ["9.75"]),
    "a weight": ({"currency": ["EUR"], "total_weight_kg": [1.25]}, ["1.25"]),
    "a margin": ({"currency": ["EUR"], "profit_margin": [0.31]}, ["0.31"]),
    "a total of something else": ({"currency": ["EUR"], "total_effort": [1.25]}, ["1.25"]),
    "an exchange rate": ({"eur_usd": [1.08]}, ["1.08"]),
    "minor units by convention": (CHARGE | {"amount": [4200, 12800]}, ["$42.00", "¥12,800"]),
    "minor units with three digits": ({"livemode": [False], "currency": ["kwd"], "amount_due": [4200]}, ["KWD 4.200"]),
    "minor units that services disagree on": ({"object": ["charge"], "currency": ["isk"], "amount": [4200]}, ["4200"]),
    "minor units by name": ({"currency": ["EUR"], "price_cents": [1999]}, ["€19.99"]),
    "micros": ({"currency_code": ["USD"], "cost_micros": [1_250_000]}, ["$1.25"]),
    "a count in a payment": (CHARGE | {"attempt_count": [1, 1200]}, ["1", "1,200"]),
    "whole amounts of unknown scale": ({"currency": ["USD"], "amount": [4200]}, ["4,200"]),
    "whole amounts written with decimals": ({"currencyCode": ["USD"], "price": ["28.00"]}, ["$28.00"]),
    "a percent in points": ({"cpu_percent": [12.5, 0.4]}, ["12.5%", "0.4%"]),
    "a percent of unknown scale": ({"cpu_percent": [0.2, 0.4]}, ["0.2", "0.4"]),
    "bytes": ({"size_bytes": [512, 1_234_567, 999_999]}, ["512 B", "1.23 MB", "1 MB"]),
    "bytes that nearly agree": ({"size_bytes": [1_234_567, 1_234_568]}, ["1,234,567 B", "1,234,568 B"]),
    "milliseconds": ({"durationMillis": [14, 2203, 754_318]}, ["14 ms", "2.203 s", "12 min 34.318 s"]),
    "seconds": ({"uptime_seconds": [0, 93_784]}, ["0 s", "1 d 2 h 3 min 4 s"]),
    "a rate is no duration": ({"requests_per_sec": [90]}, ["90"]),
    "a unit beside its field": ({"depth_unit": ["mm", "in"], "depth": [3, 2]}, ["3 mm", "2 in"]),
    "a row's unit": ({"unit": ["°C"], "value": [19.5]}, ["19.5 °C"]),
    "a price beside its quantity's unit": (
        {"quantity": [10], "unit": ["h"], "currency": ["EUR"], "amount": [1205.5]},
        ["€1,205.50"],
    ),
    "a department is no unit": ({"unit": ["Finance"], "total": [120_000]}, ["120,000"]),
    "a coin": ({"currency": ["USDT"], "amount": [1.5]}, ["1.50 USDT"]),
    "a payment's net": (CHARGE | {"net": [4048, 100]}, ["$40.48", "¥100"]),
    "an object that is no type tag": ({"object": ["sofa"], "currency": ["eur"], "price": [1200]}, ["1,200"]),
    "a word that is also a currency": ({"cad_files": [3]}, ["3"]),
    "millions": ({"revenue_usd_millions": [1.5]}, ["1.5"]),
    "a ratio of amounts": ({"currency": ["EUR"], "debt_to_income": [0.35]}, ["0.35"]),
    "a cost per conversion": ({"currency": ["USD"], "cost_per_conversion": [0.45]}, ["$0.45"]),
    "a percent that is mostly below 1": ({"pct_change": [0.05, 1.4, -0.2]}, ["0.05", "1.40", "-0.20"]),
    "a rate with a slash": ({"Requests/sec": [120]}, ["120"]),
    "a count with a threshold": ({"count_under_100_ms": [1200]}, ["1,200"]),
    "a unit in two words": ({"durationMilliSeconds": [1200]}, ["1.2 s"]),
    "megabytes": ({"sizeInMegaBytes": [1200]}, ["1,200"]),
    "a flat's number is no unit": ({"unit": ["4B"], "rent": [1200]}, ["1,200"]),
}
DATES = {
    "a duration": ({"elapsed_time": [1_250_000_000, 930]}, ["1,250,000,000", "930"]),
    "a duration in milliseconds": ({"time_ms": [1_250_000_000]}, ["14 d 11 h 13 min 20 s"]),
    "a figure to date": ({"views_to_date": [1_250_000_000]}, ["1,250,000,000"]),
    "a moment with a duration's suffix": ({"last_seen_ms": [1_772_445_600_000]}, ["1,772,445,600,000"]),
    "weeks": ({"week": ["2026-10", "2026-11"]}, ["2026-10", "2026-11"]),
    "a missing date": ({"due": ["2026-03-02", "TBD"]}, ["Mar 2, 2026", "TBD"]),
    "a Unix time": ({"created": [1_772_445_600]}, ["Mar 2, 2026, 10:00"]),
    "a Unix time in milliseconds": ({"startTimeMillis": [1_772_445_600_000]}, ["Mar 2, 2026, 10:00"]),
    "seasons": ({"period": ["2009-10", "2010-11"]}, ["2009-10", "2010-11"]),
    "months": ({"period": ["2010-11", "2010-12"]}, ["Nov 2010", "Dec 2010"]),
    "one month": ({"month": ["2010-11"]}, ["Nov 2010"]),
    "a driver's day": ({"order_date": ["2026-03-02T00:00:00.000Z"]}, ["Mar 2, 2026"]),
    "a moment at midnight": ({"starts_at": ["2026-03-02T00:00:00Z"]}, ["Mar 2, 2026, 00:00"]),
    "midnight under another name": ({"kickoff": ["2026-03-02T00:00:00Z"]}, ["Mar 2, 2026, 00:00 UTC"]),
    "a day among moments": ({"due": ["2026-03-02", "2026-03-03T09:30:00Z"]}, ["Mar 2, 2026", "Mar 3, 2026, 09:30"]),
    "milliseconds that tell rows apart": (
        {"at": ["2026-03-02T10:00:01.120Z", "2026-03-02T10:00:01.480Z"]},
        ["Mar 2, 2026, 10:00:01.120", "Mar 2, 2026, 10:00:01.480"],
    ),
    "milliseconds that do not": (
        {"at": ["2026-03-02T10:00:01.120Z", "2026-03-02T10:00:02.480Z"]},
        ["Mar 2, 2026, 10:00:01", "Mar 2, 2026, 10:00:02"],
    ),
    "microseconds": ({"at": (fine := ["2026-03-02T10:00:01.120001Z", "2026-03-02T10:00:01.120002Z"])}, fine),
    "a 12-hour clock": ({"at": ["March 2, 2026 3 PM"]}, ["Mar 2, 2026, 15:00"]),
    "git's dates": ({"date": ["Mon Mar 2 10:00:00 2026 +0100"]}, ["Mar 2, 2026, 10:00 +01:00"]),
    "the day first": ({"due": ["28/01/2026", "03/12/2025"]}, ["Jan 28, 2026", "Dec 3, 2025"]),
    "the month first": ({"due": ["1/28/2026", "3/12/2025"]}, ["Jan 28, 2026", "Mar 12, 2025"]),
    "either first": ({"due": ["01/02/2026", "03/12/2025"]}, ["01/02/2026", "03/12/2025"]),
}
CASES = DIGITS | UNITS | DATES


@pytest.mark.parametrize(("columns", "shown"), CASES.values(), ids=list(CASES))
def test_a_column_is_shown_rightly(columns, shown):
    assert last_column(rows(**columns)) == shown


@pytest.mark.parametrize(
    "name",
    [
        "order_number",
        "zipcode",
        "postal_code",
        "iid",
        "country_id",
        "ownerid",
        "userid",
        "incidentNumber",
        "invoice",
        "phone",
        "founded",
    ],
)
def test_a_number_that_names_something_has_no_separator_and_is_no_measure(name):
    data = rows(**{name: [1998, 2004, 2311]})
    assert last_column(data) == ["1998", "2004", "2311"]
    profile = profile_rows(data)
    assert (profile.columns[1]["combines"], profile.comparison) == (None, None)


@pytest.mark.parametrize(
    "name", ["lines_of_code", "num_versions", "unique_ids", "price_per_sku", "hours_per_year", "homes_built", "rank"]
)
def test_a_measure_whose_name_ends_like_an_identifiers_stays_a_measure(name):
    assert profile_rows(rows(**{name: [1998, 2004, 2311]})).columns[1]["combines"]


def test_a_file_keeps_the_digits_that_it_was_written_with():
    assert last_column("patient,dx\nAlder,345.10\nBirch,250.00") == ["345.10", "250.00"]


def test_a_unit_that_is_shown_leaves_the_label():
    data = rows(currency=["EUR"], price_cents=[5], size_bytes=[5], latency_ms=[5], weight_kg=[5])
    assert list(table(data)) == ["Name", "Currency", "Price", "Size", "Latency", "Weight kg"]


def test_nested_fields_use_the_evidence_around_them():
    lines = {"object": "invoice", "currency": "eur", "lines": rows(amount=[1250, 99])}
    assert last_column(lines, {"type": "table", "from": "/lines"}) == ["€12.50", "€0.99"]
    payments = rows(total_money=[{"amount": 4200, "currency": "USD"}])
    assert last_column(payments, {"type": "table", "columns": ["/total_money/amount"]}) == ["$42.00"]
    weather = {"daily_units": {"time": "iso8601", "rain": "mm"}, "daily": rows(rain=[6.2, 0])}
    assert last_column(weather, {"type": "table", "from": "/daily"}) == ["6.2 mm", "0.0 mm"]


@pytest.mark.parametrize(
    ("said", "value", "shown"),
    [
        ({"description": "The price in cents."}, 4200, "€42.00"),
        ({"description": "Air temperature in degrees Celsius"}, 21.5, "21.5 °C"),
        ({"x-unit": "mm"}, 3, "3 mm"),
        ({"description": "Run time in seconds"}, 90, "1 min 30 s"),
        ({"description": "Size in bytes"}, 2000, "2 kB"),
        ({"description": "Percentage of the quota, 0-100"}, 0.5, "0.5%"),
        ({"description": "The percentage, as a fraction from 0 to 1"}, 0.5, "50%"),
        ({"description": "Seconds since the Unix epoch"}, 1_772_445_600, "Mar 2, 2026, 10:00"),
        ({"description": "The identifier of the batch"}, 1200.5, "1200.5"),
    ],
)
def test_the_output_schema_is_evidence(said, value, shown):
    row = {"type": "object", "properties": {"name": {}, "currency": {}, "x": said}}
    schema = {"type": "object", "properties": {"result": {"type": "array", "items": row}}}
    assert last_column(rows(currency=["EUR"], x=[value]), schema=schema) == [shown]


@pytest.mark.parametrize(
    ("columns", "settings", "shown"),
    [
        ({"share": [0.125]}, {"format": "percent"}, "12.5%"),
        ({"growth": [12.5]}, {"format": "percent"}, "1,250%"),
        ({"growth_pct": [12.5]}, {"format": "percent"}, "12.5%"),
        ({"growth": [12.5]}, {"format": "percent", "scale": "points"}, "12.5%"),
        ({"object": ["charge"], "currency": ["usd"], "amount": [4200]}, {"format": "money"}, "$42.00"),
        ({"object": ["charge"], "currency": ["usd"], "amount": [42]}, {"format": "money", "scale": "major"}, "$42.00"),
        ({"currency": ["USD"], "amount": [4200]}, {"format": "money", "scale": "minor"}, "$42.00"),
        ({"revenue": [1200]}, {"currency": "EUR"}, "€1,200.00"),
        ({"visits": [1200]}, {"format": "id"}, "1200"),
        ({"size": [1200]}, {"format": "bytes"}, "1.2 kB"),
        ({"took": [90]}, {"format": "duration", "unit": "s"}, "1 min 30 s"),
        ({"depth": [3]}, {"unit": "mm"}, "3 mm"),
    ],
)
def test_a_spec_overrules_a_guess_in_a_column_or_for_the_whole_view(columns, settings, shown):
    field = list(columns)[-1]
    assert last_column(rows(**columns), {"type": "table", "columns": [{"field": field, **settings}]}) == [shown]
    assert last_column(rows(**columns), fields={field: settings}) == [shown]


@pytest.mark.parametrize("is_in_column", [True, False])
def test_a_field_has_one_label_and_format_in_the_whole_view(is_in_column):
    settings = {"label": "Takings", "currency": "EUR"}
    children = [
        {"type": "metric", "label": "Sum", "field": "revenue", "aggregate": "sum"},
        {"type": "chart", "x": "name", "y": ["revenue"]},
        {"type": "table", "columns": [{"field": "revenue", **(settings if is_in_column else {})}]},
    ]
    data, root = rows(revenue=[5, 7]), {"type": "stack", "children": children}
    spec = {} if is_in_column else {"fields": {"revenue": settings}}
    assert table(data, root, **spec) == {"Name": ["Alder", "Birch"], "Takings": ["€5.00", "€7.00"]}
    assert "€12.00" in [block.get("text") for block in drawn(data, root, **spec)]


def test_a_text_formats_a_field_only_if_the_view_says_how():
    charge, root = {"currency": "USD", "amount": 4200.5}, {"type": "text", "text": "Paid {{amount}}"}
    assert drawn(charge, root)[2]["text"] == "Paid 4200.5"
    assert drawn(charge, root, fields={"amount": {"format": "money"}})[2]["text"] == "Paid $4,200.50"


def test_a_result_is_a_state_only_if_it_says_how_something_went():
    def kind_of(*results):
        return profile_rows(rows(result=list(results))).columns[-1]["kind"]

    assert [kind_of("FAILED", "STOPPED"), kind_of("heads", "tails"), kind_of("ok", "4 of 5")] == [
        "status",
        "text",
        "text",
    ]
