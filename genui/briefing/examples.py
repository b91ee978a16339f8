"""The two whole specs that end the brief catalog."""

_ROW = {"number": {"field": "number"}}

TRIAGE = {
    "more": {"argument": "cursor", "from": "/next"},
    "root": {
        "type": "stack",
        "children": [
            {"type": "control", "state": "state", "label": "Show"},
            {
                "type": "items",
                "from": "/issues",
                "actions": [
                    {
                        "label": "Close",
                        "tool": "close_issue",
                        "arguments": _ROW,
                        "when": {"field": "state", "is": "open"},
                        "refresh": ["result"],
                    }
                ],
                "detail": {
                    "type": "stack",
                    "children": [
                        {"type": "query", "id": "one", "tool": "get_issue", "arguments": _ROW},
                        {
                            "type": "form",
                            "label": "Comment",
                            "tool": "add_comment",
                            "arguments": _ROW,
                            "fields": ["body"],
                            "refresh": ["one"],
                        },
                    ],
                },
            },
        ],
    },
}

DASHBOARD = {
    "title": "Today",
    "root": {
        "type": "grid",
        "children": [
            {
                "type": "query",
                "tool": "list_issues",
                "show": {
                    "type": "metric",
                    "label": "Bugs",
                    "from": "/issues",
                    "aggregate": "count",
                    "where": {"field": "labels", "is": "bug"},
                },
            },
            {"type": "query", "tool": "list_sales", "arguments": {"days": 7}, "show": {"type": "chart"}},
        ],
    },
}
