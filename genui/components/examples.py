"""The class of components' examples, and the invented data that several of them share."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


def _result_of(data: object) -> dict[str, Any]:
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return {"content": [{"type": "text", "text": text}]}


@dataclass(frozen=True)
class ExampleTool:
    """Another tool that an example calls. All of its arguments are required."""

    name: str
    arguments: dict[str, Any]
    """The schema of each argument."""
    data: object
    is_read_only: bool = True

    @property
    def definition(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "inputSchema": {"type": "object", "properties": self.arguments, "required": list(self.arguments)},
            "annotations": {"readOnlyHint": self.is_read_only},
        }

    @property
    def result(self) -> dict[str, Any]:
        return _result_of(self.data)


@dataclass(frozen=True)
class Example:
    """A view whose root is one component, with an invented tool and a result of that tool."""

    title: str
    description: str
    root: dict[str, Any]
    data: object = None
    """What the tool answers: text, or a value that is sent as JSON."""
    blocks: object = ()
    """The result's content blocks, in place of `data`."""
    state: dict[str, Any] = field(default_factory=dict)
    tools: Sequence[ExampleTool] = ()
    of: str = ""
    """The component that it is an example of, if that is not its root."""

    @property
    def component(self) -> str:
        return self.of or str(self.root["type"])

    @property
    def spec(self) -> dict[str, Any]:
        return {"version": 1, "title": self.title, **({"state": self.state} if self.state else {}), "root": self.root}

    @property
    def definition(self) -> dict[str, Any]:
        return {
            "name": self.title.lower().replace(" ", "_"),
            "description": self.description,
            "inputSchema": {"type": "object", "properties": {}},
            "annotations": {"readOnlyHint": True},
        }

    @property
    def result(self) -> dict[str, Any]:
        return {"content": self.blocks} if self.blocks else _result_of(self.data)


CUSTOMERS = [
    "Heron Books",
    "Café Lumière",
    "Tidewater Supply",
    "Κεραμικά Νάξου",
    "Oak & Ember",
    "Nordlys Studio",
    "Mango Tree",
]
ORDERS = [
    {
        "order": f"SO-{2040 + n}",
        "customer": CUSTOMERS[n * 3 % 7],
        "status": ["paid", "shipped", "pending", "paid", "failed"][n * n % 7 % 5],
        "total": 18.5 + n * 53 % 400,
        "currency": "EUR",
        "placed_at": f"2026-03-{1 + n // 2:02}T{8 + n * 5 % 10:02}:{n * 17 % 60:02}:00Z",
    }
    for n in range(42)
]
_TICKETS = [
    ("Checkout fails for carts with more than 50 items", "open", "Ines Duarte", ["bug", "checkout"]),
    ("Export orders as a spreadsheet", "in progress", "Kofi Mensah", ["feature"]),
    ("Gift cards show the wrong balance after a refund", "blocked", "Ines Duarte", ["bug"]),
    ("Translate the order confirmation", "open", "Yuki Mori", []),
    ("Search ignores accents", "done", "Kofi Mensah", ["bug", "search"]),
    ("Remove the old coupon page", "done", "Yuki Mori", ["cleanup"]),
    ("Show delivery dates in the cart", "open", "Kofi Mensah", ["feature"]),
]
TICKETS = [
    {
        "id": f"5f0c1d2e-7a41-4b8e-9c55-0b6d3e1f20{n:02}",
        "key": f"SHOP-{148 - n}",
        "title": title,
        "status": status,
        "assignee": {"id": 310 + len(assignee), "name": assignee},
        "labels": labels,
        "description": "Two customers reported this.\n\n- It happens in every browser.\n- It began on Monday.",
        "created_at": f"2026-03-{20 - n}T09:{n * 7:02}:00Z",
        "url": f"https://tracker.example/SHOP-{148 - n}",
    }
    for n, (title, status, assignee, labels) in enumerate(_TICKETS)
]
PICTURE = base64.b64encode(
    b'<svg xmlns="http://www.w3.org/2000/svg" width="320" height="160"><path fill="#cfe3f5" d="M0 0h320v160H0z"/>'
    b'<circle cx="250" cy="46" r="20" fill="#f6c453"/><path fill="#4f7d6b" d="M0 160l96-104 64 66 44-36 84 74z"/></svg>'
).decode()
METRICS = [
    {"type": "metric", "label": "Orders", "aggregate": "count"},
    {"type": "metric", "label": "Revenue", "field": "total", "aggregate": "sum"},
    {"type": "metric", "label": "Average order", "field": "total", "aggregate": "average"},
]
ASK_ACTION = {"label": "Ask", "message": "What happened to order {{order}}?"}
TABLE = {"type": "table", "columns": ["order", "customer", "status", "total"], "pageSize": 5}
CARD_FACE = {"title": "{{customer}}", "subtitle": "{{order}}", "badge": "{{status}}", "fields": ["total", "placed_at"]}
DAILY_VISITS = [{"day": f"2026-03-{n + 1:02}", "visits": 820 + n * 14 + n * n * 37 % 190} for n in range(21)]
