from datetime import date, timedelta

from genui.components.examples import Example

_DAYS = [date(2026, 3, 2) + timedelta(days) for days in range(56)]
_VISITS = [
    {"day": str(day), "visits": 400 + n * 6 + n * 37 % 80, "signups": 12 + n // 4 + n * 7 % 9}
    for n, day in enumerate(_DAYS)
]
_SALES = [
    {"day": str(day), "channel": channel, "revenue": base + n * 2.25 + n * base % 47}
    for n, day in enumerate(_DAYS)
    for channel, base in [("Web", 310), ("Shop", 190), ("Phone", 65)]
]
_PARCELS = [
    {"parcel": f"P-{100 + n}", "weight": 1 + n * 13 % 40 / 2, "cost": 4.25 + n * 13 % 40 * 0.75 + n * 7 % 6}
    for n in range(40)
]

EXAMPLES = [
    Example(
        "Daily visits",
        "Measures over time. Those of unlike size each get a panel.",
        {"type": "chart", "kind": "line", "x": "day", "y": ["visits", "signups"]},
        _VISITS,
    ),
    Example(
        "Weekly revenue",
        "Daily rows, summed by week and stacked by a field.",
        {"type": "chart", "kind": "bar", "x": "day", "y": ["revenue"], "bucket": "week", "group": "channel"},
        _SALES,
    ),
    Example(
        "Daily revenue",
        "How the parts of a total change.",
        {"type": "chart", "kind": "area", "x": "day", "y": ["revenue"], "group": "channel"},
        _SALES,
    ),
    Example(
        "Revenue by channel",
        "Shares of a total.",
        {"type": "chart", "kind": "donut", "x": "channel", "y": ["revenue"]},
        _SALES,
    ),
    Example(
        "Shipping costs",
        "One measure against another.",
        {"type": "chart", "kind": "scatter", "x": "weight", "y": ["cost"]},
        _PARCELS,
    ),
]
