"""A spec as a flat list of what it shows, so that two ways of writing the same view compare as equal."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from genui.evaluation.calls import with_plain_calls
from genui.evaluation.defaults import chart_defaults, formats_of, map_defaults, rows_of
from genui.lookup import resolve
from genui.reading import auto_components, describe_things
from genui.spec.catalog import declaration_of

Node = Mapping[str, Any]

_NESTED = ("children", "actions", "detail")
_TEMPLATES = ("title", "subtitle", "badge")
_FIELD_PROPERTIES = ("field", "x", "group", "latitude", "longitude")
_USUAL_SCALES = ("major", "fraction")


@dataclass(frozen=True)
class Part:
    """A component or an action, with its defaults filled in and its place among its properties."""

    properties: dict[str, str]
    is_implied: bool = False
    """Whether `auto` adds this part unasked. A spec that replaces `auto` may keep it or not."""
    implied_properties: dict[str, str] = field(default_factory=dict)
    """Properties that `auto` sets unasked. These too may be kept or not."""
    stated: frozenset[str] = frozenset()
    """The label and format properties that the component itself sets."""
    inherited: dict[str, str] = field(default_factory=dict)
    """For each property that comes from the spec's "fields", the setting there, such as "currency.amount"."""

    @property
    def type(self) -> str:
        return self.properties["type"]


def parts_of(spec: Node, data: Any, answers: Mapping[str, Any]) -> list[Part]:
    """The view itself, then its parts in reading order.

    `data` is what the spec's pointers bind to, and `answers` has the same for each tool that a query may call.
    """
    view = _part({"type": "view", **{key: spec.get(key) for key in ("title", "state", "more")}})
    parts = [view, *_parts(with_plain_calls(spec["root"], answers), data, {})]
    fields = {_key(name): settings for name, settings in spec.get("fields", {}).items()}
    return [_with_fields(part, fields) for part in parts]


def _with_fields(part: Part, fields: Mapping[str, Node]) -> Part:
    """The part with what the spec's top-level "fields" say, wherever the part itself says nothing."""
    properties, inherited = dict(part.properties), {}
    for key, settings in fields.items():
        for aspect, value in _settings(key, settings).items():
            is_metric_of_field = part.type == "metric" and part.properties.get("field") == key
            name = aspect if is_metric_of_field else f"{aspect}.{key}"
            applies = (
                part.properties.get("aggregate") != "count" if is_metric_of_field else f"shows.{key}" in properties
            )
            if applies and name not in part.stated:
                properties[name], inherited[name] = value, f"{aspect}.{key}"
    return replace(part, properties=properties, inherited=inherited)


def _settings(key: str, given: Node) -> dict[str, str]:
    """The settings of a field, a column or a metric, without those that only repeat what a view does unasked."""
    settings = {
        "label": None if plain(given.get("label", key)) == plain(key) else given["label"],
        "format": given.get("format", "money" if "currency" in given else None),
        "currency": given.get("currency"),
        "scale": None if given.get("scale") in _USUAL_SCALES else given.get("scale"),
        "unit": given.get("unit"),
    }
    return {aspect: value for aspect, value in settings.items() if value}


def flatten(properties: Node, prefix: str = "") -> dict[str, Any]:
    """{"a": {"b": 1}} becomes {"a.b": 1}."""
    flat: dict[str, Any] = {}
    for name, value in properties.items():
        flat |= flatten(value, f"{prefix}{name}.") if isinstance(value, Mapping) else {prefix + name: value}
    return flat


def _parts(node: Node, data: Any, place: Node) -> Iterator[Part]:
    match node["type"]:
        case "stack" | "grid":
            is_row = node.get("direction") == "row" or (node["type"] == "grid" and node.get("columns") != 1)
            yield from _children(node, data, {**place, "beside": True} if is_row else place)
        case "section":
            yield from _children(node, data, {**place, "section": node["title"], "collapsed": node.get("collapsed")})
        case "tabs":
            for tab in node["tabs"]:
                yield from _children(tab, data, {**place, "tab": tab["label"]})
        case "button":
            yield _action(node, "view")
        case "query":
            yield _part({**{key: each for key, each in node.items() if key not in ("show", "answer")}, **place})
            yield from _parts(node["show"], node["answer"], {**place, "query": node["tool"]})
        case "auto":
            yield from _auto(node, resolve(data, node.get("from", "")), place)
        case _:
            yield from _component(node, resolve(data, node.get("from", "")), place)


def _children(node: Node, data: Any, place: Node) -> Iterator[Part]:
    for child in node.get("children", []):
        yield from _parts(child, data, place)


def _component(node: Node, data: Any, place: Node) -> Iterator[Part]:
    rows = rows_of(data)
    columns = [each for each in node.get("columns") or node.get("fields") or () if isinstance(each, Mapping)]
    stated = {f"{aspect}.{_key(column['field'])}" for column in columns for aspect in column}
    yield replace(_part({**_properties(node, rows), **place}), stated=frozenset({*node, *stated}))
    yield from (_action(action, node["type"]) for action in node.get("actions", []))
    row, inside = rows[0] if rows else None, {"inside": node["type"], "query": place.get("query")}
    yield from _children(node, row, inside)
    if "detail" in node:
        for part in _parts(node["detail"], row, inside):
            # An opened row shows these unasked, so a spec that adds a form there has to name one to keep it.
            is_default = part.type in ("record", "item") and part.stated == {"type"}
            yield replace(part, is_implied=part.is_implied or is_default)


def _auto(node: Node, data: Any, place: Node) -> Iterator[Part]:
    def shown_as(component: Node) -> dict[str, str]:
        return _part({**_properties({**node, **component}, rows), **place}).properties

    rows = rows_of(data)
    if isinstance(data, dict) and [each["type"] for each in auto_components([data])] == ["item"]:
        yield Part(shown_as({"type": "item"}))
    elif isinstance(data, dict):
        lists = [key for key, value in data.items() if isinstance(value, list) and rows_of(value)]
        if fields := [key for key in data if key not in lists]:
            yield Part(shown_as({"type": "record", "fields": fields}), is_implied=bool(lists))
        for key in lists:
            for part in _auto({"type": "auto", "from": f"{node.get('from', '')}/{key}"}, data[key], place):
                yield replace(part, implied_properties=part.implied_properties | {"title": key})
    elif rows:
        for component in auto_components([rows]) or [{"type": "table"}]:
            paging = {"pageSize": str(component["pageSize"])} if "pageSize" in component else {}
            is_figure = component["type"] in ("chart", "map")
            yield Part(shown_as({"type": component["type"]}), is_implied=is_figure, implied_properties=paging)
    else:
        yield _part({**node, **place})


def _properties(node: Node, rows: list[dict[str, Any]]) -> dict[str, Any]:
    own = {name: value for name, value in node.items() if name not in _NESTED}
    own |= {name: _key(own[name]) for name in _FIELD_PROPERTIES if name in own}
    own |= {name: [_key(key) for key in own[name]] for name in ("y", "filters") if name in own}
    if isinstance(sort := own.get("sort"), Mapping):
        own["sort"] = f"{_key(sort['field'])} {sort.get('order', 'asc')}"
    match node["type"]:
        case "table" | "record":
            every_field = list(dict.fromkeys(key for row in rows for key in row))
            columns = own.pop("columns", None) or own.pop("fields", None) or every_field
            return own | _columns(columns, rows)
        case "card" | "cards":
            columns = _columns(own.pop("fields", []), rows)
            named = re.findall(r"{{\s*(.*?)\s*}}", " ".join(own.get(name, "") for name in _TEMPLATES))
            return own | columns | {f"shows.{_key(key)}": True for key in named}
        case kind if declaration_of(kind).chooses_fields and rows:
            return (
                own | _columns(own.pop("fields", None) or describe_things(rows).chosen[kind], rows) | {"fields": None}
            )
        case "chart":
            return chart_defaults(own, rows) | own | ({"y": None} if own.get("aggregate") == "count" else {})
        case "map":
            return map_defaults(rows) | own
        case "metric" if own.get("aggregate") != "count":
            own["scale"] = _settings("", own).get("scale")
            return {"format": "money" if "currency" in own else formats_of(rows).get(own.get("field", ""))} | own
    return own


def _columns(columns: Sequence[str | Node], rows: list[dict[str, Any]]) -> dict[str, Any]:
    formats = formats_of(rows)
    described: list[Node] = [{"field": column} if isinstance(column, str) else column for column in columns]
    by_key = {_key(column["field"]): column for column in described}
    properties: dict[str, Any] = {"columns": list(by_key)}
    for key, column in by_key.items():
        properties |= {f"shows.{key}": True, f"format.{key}": formats.get(key)}
        properties |= {f"{aspect}.{key}": value for aspect, value in _settings(key, column).items()}
    return properties


def _action(action: Node, owner: str) -> Part:
    return _part({**action, "type": "action", "on": owner})


def _part(properties: Node) -> Part:
    # `stacked` is the one switch whose default is not false.
    kept = {name: value for name, value in flatten(properties).items() if value is not False or name == "stacked"}
    return Part({name: _text(value) for name, value in kept.items() if value not in (None, "", [])})


def _text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_text, value))
    return value if isinstance(value, str) else json.dumps(value)


def _key(name: str) -> str:
    """A field may be written as "amount" or as "/amount"."""
    return name.removeprefix("/")


def plain(name: str) -> str:
    """A name without case or separators, so that a key equals the label that a view makes of it."""
    return re.sub(r"[\s_-]", "", name).casefold()
