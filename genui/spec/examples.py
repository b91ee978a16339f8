"""Each component at work, on invented data."""

import base64

from genui.spec.catalog import COMPONENTS
from genui.spec.chart import EXAMPLES as CHART_EXAMPLES
from genui.spec.custom_example import EXAMPLE as CUSTOM_EXAMPLE
from genui.spec.example import Example, example
from genui.spec.map import EXAMPLES as MAP_EXAMPLES

_CUSTOMERS = [
    "Heron Books",
    "Café Lumière",
    "Tidewater Supply",
    "Κεραμικά Νάξου",
    "Oak & Ember",
    "Nordlys Studio",
    "Mango Tree",
]
_ORDERS = [
    {
        "order": f"SO-{2040 + n}",
        "customer": _CUSTOMERS[n * 3 % 7],
        "status": ["paid", "shipped", "pending", "paid", "failed"][n * n % 7 % 5],
        "total": 18.5 + n * 53 % 400,
        "currency": "EUR",
        "placed_at": f"2026-03-{1 + n // 2:02}T{8 + n * 5 % 10:02}:{n * 17 % 60:02}:00Z",
    }
    for n in range(42)
]
_SETTINGS = {"service": "checkout", "replicas": 3, "limits": {"cpu": "500m", "retry": {"times": 4, "jitter": True}}}
_PICTURE = base64.b64encode(
    b'<svg xmlns="http://www.w3.org/2000/svg" width="320" height="160"><path fill="#cfe3f5" d="M0 0h320v160H0z"/>'
    b'<circle cx="250" cy="46" r="20" fill="#f6c453"/><path fill="#4f7d6b" d="M0 160l96-104 64 66 44-36 84 74z"/></svg>'
).decode()
_NOTES = """\
# Release 4.2

Checkout is **faster**, and `POST /orders` takes a note. See [the guide](https://example.com/guide).

- Gift wrapping
- Refunds
  - in part or in full

| Region | Rollout |
|---|--:|
| Europe | 100% |
| Asia | 40% |
"""
_PATCH = """\
--- a/shipping.py
+++ b/shipping.py
@@ -7,3 +7,4 @@
 def postage(weight):
-    return 4.5
+    base = 4.5
+    return base + weight * 0.8
 # Prices are in euros.
"""
_LOG = "\n".join(
    f"2026-03-02T09:14:{n * 5:02}Z {level} {message}"
    for n, (level, message) in enumerate(
        [("INFO", "order accepted"), ("WARN", "payment is slow"), ("INFO", "label printed"), ("ERROR", "card refused")]
        * 3
    )
)
_METRICS = [
    {"type": "metric", "label": "Orders", "aggregate": "count"},
    {"type": "metric", "label": "Revenue", "field": "total", "aggregate": "sum"},
    {"type": "metric", "label": "Average order", "field": "total", "aggregate": "average"},
]
_ASK = {"label": "Ask", "message": "What happened to order {{order}}?"}
_TABLE = {"type": "table", "columns": ["order", "customer", "status", "total"], "pageSize": 5}
_CARD = {"title": "{{customer}}", "subtitle": "{{order}}", "badge": "{{status}}", "fields": ["total", "placed_at"]}

_LAYOUT = [
    example(
        "Sales",
        "Metrics above their rows.",
        {"type": "stack", "children": [{"type": "stack", "direction": "row", "children": _METRICS}, _TABLE]},
        _ORDERS,
    ),
    example(
        "Key figures",
        "Three across, where there is room.",
        {"type": "grid", "columns": 3, "children": _METRICS},
        _ORDERS,
    ),
    example(
        "Order book",
        "Two ways to look at one result.",
        {
            "type": "tabs",
            "tabs": [{"label": "Orders", "children": [_TABLE]}, {"label": "Totals", "children": _METRICS}],
        },
        _ORDERS,
    ),
    example(
        "Recent orders",
        "A heading over its content.",
        {"type": "section", "title": "This month", "children": [_TABLE]},
        _ORDERS,
    ),
    example("Order", "One record, with an action.", {"type": "card", **_CARD, "actions": [_ASK]}, _ORDERS[0]),
    example("Open orders", "A card for each row.", {"type": "cards", **_CARD}, _ORDERS[:6]),
]
_CONTENT = [
    example("Customer", "A heading that holds a field.", {"type": "heading", "text": "{{customer}}"}, _ORDERS[0]),
    example(
        "Summary",
        "A sentence made from fields.",
        {"type": "text", "text": "Order {{order}} is {{status}}."},
        _ORDERS[0],
    ),
    example("Order status", "The colour follows the word.", {"type": "badge", "text": "{{status}}"}, _ORDERS[0]),
    example(
        "Cover",
        "A picture from a field.",
        {"type": "image", "url": "{{cover}}", "alt": "Hills in the sun"},
        {"cover": f"data:image/svg+xml;base64,{_PICTURE}"},
    ),
    example("Follow up", "Sends a message to the chat.", {"type": "button", **_ASK}, _ORDERS[0]),
]
_DATA = [
    example(
        "Any result", "The standard view.", {"type": "auto"}, {"shop": "Lisbon", "open": True, "orders": _ORDERS[:4]}
    ),
    example(
        "Orders",
        "Chosen columns, an order, a filter and an action on each row.",
        {
            "type": "table",
            "columns": [
                "order",
                "customer",
                "status",
                "total",
                {"field": "placed_at", "label": "Placed", "format": "date"},
            ],
            "sort": {"field": "total", "order": "desc"},
            "filters": ["status"],
            "pageSize": 8,
            "actions": [_ASK],
        },
        _ORDERS,
    ),
    example("Revenue", "A sum, in the currency of its rows.", _METRICS[1], _ORDERS),
    example("Order details", "Formats are chosen from the data.", {"type": "record"}, _ORDERS[0]),
    example(
        "Customers",
        "Each item can be pointed out to the model.",
        {"type": "list", "actions": [{"label": "Select", "context": "The user selected {{value}}."}]},
        _CUSTOMERS[:4],
    ),
    example("Settings", "Branches open while there is room.", {"type": "tree"}, _SETTINGS),
    example("Release notes", "Headings, lists, tables and links.", {"type": "markdown"}, _NOTES),
    example(
        "Saved query",
        "Text from a field.",
        {"type": "code", "from": "/sql", "language": "sql"},
        {"sql": "SELECT status, sum(total)\nFROM orders\nGROUP BY status;"},
    ),
    example("Changes", "A unified diff.", {"type": "diff"}, _PATCH),
    example("Service log", "Lines with their levels.", {"type": "log"}, _LOG),
    example(
        "Snapshot",
        "An image block.",
        {"type": "media"},
        blocks=[{"type": "image", "mimeType": "image/svg+xml", "data": _PICTURE}],
    ),
    example(
        "Documents",
        "Resource links.",
        {"type": "links"},
        blocks=[
            {"type": "resource_link", "uri": "https://example.com/terms.pdf", "name": "Terms of sale"},
            {
                "type": "resource_link",
                "uri": "https://example.com/returns",
                "name": "Returns",
                "description": "Within 30 days.",
            },
        ],
    ),
]

EXAMPLES: list[Example] = sorted(
    [*_LAYOUT, *_CONTENT, *_DATA, *CHART_EXAMPLES, *MAP_EXAMPLES, CUSTOM_EXAMPLE],
    key=lambda each: list(COMPONENTS).index(each.component),
)
