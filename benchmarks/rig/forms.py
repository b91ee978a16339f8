"""The forms that a large result takes."""

import json
from collections.abc import Callable
from functools import cache

from benchmarks.rig.load import Json


def _rows(count: int) -> list[Json]:
    return [
        {"id": 1000 + n, "name": f"Customer {n}", "status": "paid", "total": n * 1.25, "day": "2026-03-01"}
        for n in range(count)
    ]


def _issues(count: int) -> list[Json]:
    def person(n: int) -> Json:
        links = ("avatar", "html", "followers", "gists", "starred", "repos", "events")
        return {"login": f"user{n}", "id": n} | {f"{key}_url": f"https://example.com/users/{n}/{key}" for key in links}

    return [
        {"number": n, "title": f"Export {n} fails", "state": "open", "user": person(n), "assignee": person(n + 1)}
        | {"labels": [{"name": "bug"}], "created_at": "2026-03-01T10:00:00Z", "body": "It stops half way. " * 50}
        for n in range(count)
    ]


def _as_text(text: str) -> Json:
    return {"content": [{"type": "text", "text": text}]}


def _lines(count: int, separator: str) -> list[str]:
    rows = _rows(count)
    return [separator.join(map(str, cells)) for cells in [rows[0], *(row.values() for row in rows)]]


def _markdown(count: int) -> str:
    head, *body = _lines(count, " | ")
    return "\n".join(f"| {line} |" for line in [head, " | ".join(["---"] * 5), *body])


FORMS: dict[str, Callable[[int], Json]] = {
    "Structured rows": lambda count: {"content": [], "structuredContent": {"rows": _rows(count)}},
    "JSON in a text block": lambda count: _as_text(json.dumps({"rows": _rows(count)})),
    "Both at once": lambda count: (
        _as_text(json.dumps({"rows": _rows(count)})) | {"structuredContent": {"rows": _rows(count)}}
    ),
    "Nested issues as JSON text": lambda count: _as_text(json.dumps(_issues(count))),
    "A block for each row": lambda count: {
        "content": [{"type": "text", "text": json.dumps(row)} for row in _rows(count)]
    },
    "CSV": lambda count: _as_text("\n".join(_lines(count, ","))),
    "A Markdown table": lambda count: _as_text(_markdown(count)),
    "One long text": lambda count: _as_text(
        "\n\n".join(f"Order {n} went out on time, and it came back within the week, unopened." for n in range(count))
    ),
}


@cache
def result_in(form: str, size: int) -> str:
    """A result of about `size` bytes, as JSON."""
    count = 100
    for _ in range(2):
        count = max(1, count * size // len(json.dumps(FORMS[form](count))))
    return json.dumps(FORMS[form](count) | {"resultType": "complete"})
