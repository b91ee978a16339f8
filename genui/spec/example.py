import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Example:
    """A component at work, on invented data."""

    component: str
    description: str
    spec: dict[str, Any]
    definition: dict[str, Any]
    result: dict[str, Any]


def example(title: str, description: str, root: dict[str, Any], data: object = None, *, blocks: object = ()) -> Example:
    """An example of `root`, for a tool that answers with `data` (text, or a value sent as JSON) or content `blocks`."""
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return Example(
        component=root["type"],
        description=description,
        spec={"version": 1, "title": title, "root": root},
        definition={
            "name": title.lower().replace(" ", "_"),
            "description": description,
            "inputSchema": {"type": "object", "properties": {}},
            "annotations": {"readOnlyHint": True},
        },
        result={"content": blocks or [{"type": "text", "text": text}]},
    )
