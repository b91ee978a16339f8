"""The setting of a pack's component: the properties that differ from the pack's own mapping."""

import json
from typing import Any

from genui.edits import EditError
from genui.lookup import as_binding
from studio.web.adjust.inputs import Edits, Input, Setting
from studio.web.adjust.parts import Part


def pack_setting(part: Part) -> Setting:
    present = {f"{name} = {_written(value)}": (name, value) for name, value in part.node.get("properties", {}).items()}

    def edits(text: str) -> Edits:
        lines = filter(None, map(str.strip, text.splitlines()))
        return part.change(properties=dict(present.get(line) or _read(line) for line in lines) or None)

    label = "Properties that differ from the pack's"
    return Setting([Input("properties", label, "\n".join(present), "lines", placeholder="label = {{city}}")], edits)


def _written(value: Any) -> str:
    if isinstance(value, dict) and value.keys() == {"field"}:
        return "{{" + str(value["field"]) + "}}"
    return value if isinstance(value, str) and "\n" not in value else json.dumps(value, ensure_ascii=False)


def _read(line: str) -> tuple[str, Any]:
    name, equals, value = (each.strip() for each in line.partition("="))
    if not (name and equals):
        raise EditError("Write each property on a line of its own, as name = value.")
    try:
        return name, json.loads(value, parse_constant=str)
    except (ValueError, RecursionError):
        return name, as_binding(value)
