"""Leaves a small model only the choices that a request leaves open. Offered more, it fills in every one."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from genui.author.brief import Json
from genui.author.examples import stems_of
from genui.author.guidance.facts import filtered_fields
from genui.author.guidance.mentions import best_of
from genui.author.guidance.parts import Part

_ANY_VALUE = "any"
_PLAIN_NAME = re.compile(r"[\w /]{1,60}", re.ASCII)
_OVER_TIME = re.compile(r"\b(?:over time|trends?)\b", re.IGNORECASE)
_WORDS = r"[A-Za-z0-9 ,.:?!'-]{0,100}"
_FIELD_CHOICES = ("field", "hiddenField", "rowField", "axis", "measure", "value", "group", "filter")
# These list several fields, of which the request may name only some by their own names.
_OPEN_LISTS = ("show_only_columns", "show_as")
# With no field named, these are about that of the instruction before.
_TAKING_BACK = ("add_columns", "hide_columns", "remove_filters")


def narrowed(schema: Json, part: Part) -> Json:
    """`schema` is that of all edits. An optional property that has cues is offered only where one of them holds."""
    branches = [
        _narrowed_edit(branch, schema["$defs"], part)
        for op in part.ops
        for branch in schema["properties"]["edits"]["items"]["anyOf"]
        if branch["properties"]["op"]["const"] == op and _calls_a_likely_tool(branch, part)
    ]
    edits = {"type": "array", "items": {"anyOf": branches}, "minItems": 1, "maxItems": 1}
    return schema | {"properties": {"edits": edits}}


def _calls_a_likely_tool(branch: Json, part: Part) -> bool:
    tool = branch["properties"].get("tool")
    return not (tool and part.mentions.tools) or tool["const"] in part.mentions.tools


def _narrowed_edit(branch: Json, definitions: Mapping[str, Json], part: Part) -> Json:
    op, properties, required = branch["properties"]["op"]["const"], {}, list(branch["required"])
    for name, declared in branch["properties"].items():
        said = part.values.get(name, [])
        own = _resolved(declared, definitions)
        if "enum" in own and _ANY_VALUE not in said:
            said = [value for value in said if value in own["enum"]]
        if name in part.values and name not in required and not said:
            continue
        if said and name not in required:
            required.append(name)
        if said == ["true"]:
            properties[name] = {"type": "boolean", "const": True}
        elif name == "arguments":
            arguments = declared["properties"].items()
            properties[name] = declared | {"properties": {key: _argument(key, each, part) for key, each in arguments}}
        elif name == "message":
            properties[name] = _about_a_row(declared, part)
        elif "items" in declared:
            items = _resolved(declared["items"], definitions)
            if op == "add_filters":
                items = _among(items, set(items.get("enum", ())) - filtered_fields(part.mentions.view))
            items = _among(items, *_named(op, name, declared["items"], part))
            if "enum" in items:
                declared = declared | {"items": items, "maxItems": min(declared["maxItems"], len(items["enum"]))}
            properties[name] = declared
        else:
            properties[name] = _among(own, said, *_named(op, name, declared, part))
    return branch | {"properties": properties, "required": required}


def _named(op: str, name: str, declared: Json, part: Part) -> list[Collection[str]]:
    """Guesses at the names that are meant, the likeliest first."""
    said, anchor = part.mentions, part.anchor
    if name == "other":
        return [anchor.fields, anchor.components]
    if name == "targets":
        return [[*said.components, *anchor.components] if op == "put_side_by_side" else said.components]
    if name == "target":
        return [said.components, set(said.view.components()) - set(anchor.components) if op == "move" else ()]
    if declared.get("$ref", "").rpartition("/")[2] not in _FIELD_CHOICES or op in _OPEN_LISTS:
        return []
    if name in ("x", "y") and op == "add_scatter_chart":
        return [anchor.fields if name == "x" else (), said.fields, said.implied_fields]
    if name == "x":
        is_over_time = part.values.get("bucket") or _OVER_TIME.search(part.text)
        return [said.dates if is_over_time else (), [*said.fields, *anchor.fields], said.implied_fields]
    if name == "y":
        return [[*said.fields, *anchor.fields], said.implied_fields]
    earlier = part.earlier.fields if op in _TAKING_BACK else ()
    return [said.fields, said.implied_fields, earlier, set(said.all_fields) - set(anchor.fields)]


def _argument(name: str, declared: Json, part: Part) -> Json:
    """One such as invoice_number is bound to the fields whose names are most like its own."""
    fields = best_of({field: len(stems_of([field]) & stems_of([name])) for field in part.mentions.all_fields})
    return {"type": "string", "enum": ["{{" + field + "}}" for field in fields]} if fields else declared


def _about_a_row(declared: Json, part: Part) -> Json:
    """A text with a placeholder for a field that exists."""
    fields = "|".join(name for name in part.mentions.all_fields if _PLAIN_NAME.fullmatch(name))
    return {"type": "string", "pattern": rf"^{_WORDS}\{{\{{({fields})\}}\}}{_WORDS}$"} if fields else declared


def _resolved(declared: Json, definitions: Mapping[str, Json]) -> Json:
    return definitions[declared["$ref"].rpartition("/")[2]] if "$ref" in declared else declared


def _among(schema: Json, *guesses: Collection[Any]) -> Json:
    """With only the values of the first guess that leaves it any."""
    for guess in guesses:
        if kept := [value for value in schema.get("enum", ()) if value in guess]:
            return schema | {"enum": kept}
    return schema
