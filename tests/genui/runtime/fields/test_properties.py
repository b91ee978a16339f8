"""Rules that hold for any numbers, under any name."""

from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.genui.runtime.fields.support import last_column, table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

NAMES = st.sampled_from(["x", "weight", "price_usd", "conversion_rate", "cpu_percent", "size_bytes", "latency_ms"])
# Close neighbours are what rounding would merge, so a column is a few steps away from one number.
COLUMNS = st.builds(
    lambda digits, steps, exponent: [Decimal(digits + step).scaleb(exponent) for step in steps],
    st.integers(-(10**13), 10**13) | st.integers(-2000, 2000),
    st.lists(st.integers(-3, 3) | st.integers(-(10**13), 10**13), min_size=1, max_size=8, unique=True),
    st.integers(-24, 2),
)
WRITERS = st.sampled_from([float, lambda number: f"{number:f}"])


@seeded
@given(NAMES, COLUMNS, WRITERS)
def test_numbers_that_differ_within_14_digits_never_look_alike(name, numbers, write):
    shown = last_column([{"n": 0, name: write(number)} for number in numbers])
    assert len(set(shown)) == len(numbers)


@seeded
@given(NAMES, COLUMNS, WRITERS)
def test_only_zero_looks_like_zero(name, numbers, write):
    shown = last_column([{"n": 0, name: write(number)} for number in numbers])
    assert [bool(set(text) & set("123456789")) for text in shown] == [number != 0 for number in numbers]


@seeded
@given(
    st.lists(
        st.decimals(-(10**25), 10**25, places=6) | st.decimals(-2, 2, places=20), min_size=2, max_size=8, unique=True
    ),
    st.sampled_from(["asc", "desc"]),
)
def test_numerals_sort_as_their_exact_values_do(numbers, order):
    data = [{"name": f"row {index}", "amount": f"{number:f}"} for index, number in enumerate(numbers)]
    expected = sorted(data, key=lambda row: Decimal(row["amount"]), reverse=order == "desc")
    shown = table(data, {"type": "table", "sort": {"field": "amount", "order": order}})
    assert shown["Name"] == [row["name"] for row in expected]


@seeded
@given(
    st.lists(st.decimals(-(10**7), 10**7, places=2), min_size=2, max_size=8, unique=True),
    st.sampled_from(["${:,}", "{:,} €", "{}%", "EUR {:,}", "{} kg"]),
    st.booleans(),
)
def test_amounts_in_text_sort_as_their_values_do(numbers, pattern, has_decimal_comma):
    marks = str.maketrans(",.", ".,") if has_decimal_comma else {}
    texts = {number: pattern.format(number).translate(marks) for number in numbers}
    data = [{"n": 0, "x": text} for text in texts.values()]
    assert last_column(data, {"type": "table", "sort": {"field": "x"}}) == [texts[each] for each in sorted(numbers)]
