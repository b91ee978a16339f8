import pytest

from tests.genui.runtime.fields.support import table

ASCENDING = {
    "amounts": ("price", ["-$3.00", "($2.00)", "$95.50", "$310.00", "$1,200.00"]),
    "amounts with a decimal comma": ("price", ["-3,00 €", "95,50 €", "310 €", "1.200,00 €"]),
    "amounts with a code": ("price", ["USD 95.50", "USD 1,200.00"]),
    "abbreviated amounts": ("valuation", ["$950", "$1.2K", "$3M", "$2B"]),
    "amounts with dots for thousands": ("price", ["950 €", "1.200 €", "2.500 €"]),
    "amounts in lakhs": ("price", ["₹500", "₹95,000", "₹1,20,000"]),
    "amounts beside a word": ("price", ["$95", "$310", "$1,200", "Contact us"]),
    "decimals of mixed length": ("glucose", ["-2.5", "7.125", "7.40", "7.5"]),
    "grouped milliseconds": ("took", ["15 ms", "950 ms", "1,200 ms"]),
    "times of day": ("opens", ["12:30 AM", "9:30 AM", "1:00 PM"]),
    "percents": ("change", ["-12%", "-3%", "2.25%", "+2.5%"]),
    "sizes": ("size", ["512 B", "15 KB", "3 MB", "900 MB", "1.2 GB"]),
    "sizes as du writes them": ("used", ["512B", "4.0K", "900M", "1.2G"]),
    "binary sizes": ("limit", ["512Ki", "128Mi", "1Gi"]),
    "weights": ("weight", ["900 g", "1.2 kg"]),
    "one unit": ("temperature", ["-12 °C", "-3 °C", "2.25 °C", "2.5 °C"]),
    "ages": ("age", ["45s", "12m", "3h", "26h", "2d4h", "100d"]),
    "ages in words": ("seen", ["just now", "5 minutes ago", "an hour ago", "2 days ago", "3 weeks ago"]),
    "ISO durations": ("length", ["PT45S", "PT4M13S", "PT1H2M", "P1DT2H"]),
    "clock durations": ("length", ["9:59", "10:01", "1:00:00"]),
    "days first": ("due", ["03/12/2025", "28/01/2026", "15/02/2026"]),
    "days with dots": ("due", ["03.12.2025", "28.01.2026"]),
    "moments in several zones": ("at", ["2026-03-02T12:00:00+09:00", "2026-03-02T04:00:00Z"]),
    "microseconds": ("at", ["2026-03-02T10:00:01.120001Z", "2026-03-02T10:00:01.120002Z"]),
    "releases": ("python", ["3.9", "3.10", "3.11"]),
    "references": ("key", ["SO-9", "SO-10"]),
    "integers past a double": ("serial", [2**60, 2**60 + 1, 2**60 + 2]),
    "decimals past a double": ("balance", ["-0.10000000000000000002", "-0.10000000000000000001"]),
    "placeholders come after values": ("price", ["$9.00", "$10.00", "n/a", None]),
}


@pytest.mark.parametrize(("field", "values"), ASCENDING.values(), ids=list(ASCENDING))
def test_values_sort_by_their_size(field, values):
    data = [{"name": f"row {index}", field: value} for index, value in enumerate(values)]
    sorted_table = table(data[::-1], {"type": "table", "sort": {"field": field}})
    assert sorted_table["Name"] == [row["name"] for row in data]
