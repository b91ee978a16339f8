"""Draws blocks as A2UI's flat list of components, in the shape of v0.9, and a data model."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from genui.accent import shade_for_light
from genui.dialects.a2ui.actions import (
    CONFIRMED,
    FORM_TITLE,
    FROM_FORM,
    MESSAGE_EVENT,
    NUMBERS,
    SUBMIT_EVENT,
    number_mark,
)
from genui.dialects.a2ui.answers import marks_of
from genui.dialects.a2ui.fields import MAX_FIELDS, Field, as_text, fields_of
from genui.dialects.a2ui.markup import fenced, plain
from genui.dialects.outline import text
from genui.dialects.view import Json
from genui.packs import properties_of
from genui.spec.validation import MAX_EXACT_INTEGER

COMPONENTS = {
    "Column": "Components one below another.",
    "Row": "Components side by side.",
    "List": "A component for each row of the data model.",
    "Card": "A box.",
    "Tabs": "Pages, of which one shows at a time.",
    "Divider": "A line.",
    "Text": "Text, as Markdown.",
    "Image": "A picture.",
    "Button": "An action.",
    "TextField": "A field for text or a number.",
    "CheckBox": "A switch.",
    "ChoicePicker": "A choice among values.",
}
ROWS = "rows"
"""The prefix of each table's key in the data model."""


class Surface:
    def __init__(self, tool: str, version: str, accent: str, schemas: Mapping[str, Any] | None = None) -> None:
        """`schemas` has the input schema of each tool that a form may call, by its published name."""
        self._schemas = schemas or {}
        nonce = secrets.token_hex(6)
        self.id = f"{tool}:{nonce}"
        self.version = version
        # A surface has one colour for both themes, and renderers put white labels on it.
        self.theme = {"primaryColor": shade_for_light(accent)} if accent else {}
        self.components: list[Json] = []
        self.data: Json = {}
        self.catalog_id: str | None = None
        """The catalog of the pack components on the surface, if any."""
        # The v0.8 renderer replaces any text that equals a component's id, so ids must be impossible to guess.
        self._prefix = f"{nonce}-" if version == "v0.8" else "c"
        self.root = self._prefix + "root" if version == "v0.8" else "root"

    def draw(self, block: Json) -> None:
        child = self._draw(block)
        self.components.append({"id": self.root, "component": "Column", "children": [child]})
        self.components.reverse()  # Parents first, for a renderer that draws as they arrive.

    def _add(self, component: str, marks: Iterable[str] = (), **properties: Any) -> str:
        name = "_".join([f"{self._prefix}{len(self.components)}", *marks])
        given = {key: value for key, value in properties.items() if value is not None}
        self.components.append({"id": name, "component": component, **given})
        return name

    def _bind(self, value: Any, kind: str = "value") -> Json:
        key = f"{kind}{len(self.data)}"
        self.data[key] = value
        return {"path": f"/{key}"}

    def _text(self, markup: str | Json, variant: str | None = None, weight: int | None = None) -> str:
        return self._add("Text", text=markup, variant=variant, weight=weight)

    def _draw(self, block: Json) -> str:
        match block["kind"]:
            case "stack":
                return self._add("Column", children=[*map(self._draw, block["children"])])
            case "row":
                return self._add("Row", children=[*map(self._draw, block["children"])], align="center")
            case "card":
                return self._add("Card", child=self._draw(block | {"kind": "stack"}))
            case "tabs":
                tabs = [{"title": tab["label"], "child": self._draw(tab["child"])} for tab in block["tabs"]]
                return self._add("Tabs", tabs=tabs)
            case "heading":
                return self._text(plain(block["text"]), f"h{block['level'] + 1}")
            case "badge":
                return self._text(f"**{plain(block['text'])}**")
            case "image":
                return self._add("Image", url=block["url"], description=block["alt"], fit="contain")
            case "fields":
                rows = [
                    [self._text(plain(label), "caption", 1), self._text(self._bind(plain(value)), None, 3)]
                    for label, value in block["pairs"]
                ]
                return self._add("Column", children=[self._add("Row", children=row, align="center") for row in rows])
            case "table":
                return self._table(block)
            case "button":
                return self._button(block)
            case "native":
                return self._native(block)
            case "form":
                title = {FORM_TITLE: block["title"]} if block["title"] else {}
                return self._form(fields_of(block["schema"]), title, block["label"], SUBMIT_EVENT)
            case "call":
                return self._call(block)
            case "inputs":
                return self._inputs(block)
        if block.get("style") == "code":
            return self._text(self._bind(fenced(block["text"])))
        return self._text(self._bind(plain(block["text"])), "caption" if block.get("style") == "muted" else None)

    def _table(self, block: Json) -> str:
        rows, count = block["rows"], len(block["columns"])
        binding = self._bind(
            [{f"c{n}": plain(cell) or "-" for n, cell in enumerate(row["cells"])} for row in rows], ROWS
        )
        has_buttons = any(row["buttons"] for row in rows)

        def cell(*children: str) -> str:
            return self._add("Column", children=list(children), weight=1)

        def line(path: str, buttons: list[Json]) -> str:
            cells = [cell(self._text({"path": f"{path}c{n}"})) for n in range(count)]
            extra = [cell(*map(self._draw, buttons))] if has_buttons else []
            return self._add("Row", children=cells + extra, align="center")

        labels = [cell(self._text(plain(label) or "-", "h5")) for label in block["columns"]]
        head = self._add("Row", children=labels + ([cell()] if has_buttons else []))
        if has_buttons:  # Each row's buttons have their own arguments, so no template will do.
            body = self._add(
                "Column", children=[line(f"{binding['path']}/{n}/", row["buttons"]) for n, row in enumerate(rows)]
            )
        else:
            body = self._add("List", children={"componentId": line("", []), **binding})
        return self._add("Column", children=[head, self._add("Divider"), body])

    def _button(self, block: Json) -> str:
        effect, label, is_v0_8 = block["effect"], block["label"], self.version == "v0.8"
        if is_v0_8 and block.get("isDisabled"):
            return self._draw(text(f"{label} (not available)", "muted"))
        if is_v0_8 and "url" in effect:
            return self._draw(text(f"{label}: {effect['url']}"))
        action: Json
        if "url" in effect:
            action = {"functionCall": {"call": "openUrl", "args": {"url": effect["url"]}, "returnType": "void"}}
        elif "tool" in effect:
            action = _event(
                effect["tool"], {name: self._argument(value) for name, value in effect["arguments"].items()}
            )
        else:
            action = _event(MESSAGE_EVENT, {"text": effect.get("message") or effect["context"]})
        return self._add(
            "Button",
            marks_of(effect) + [CONFIRMED] * bool(effect.get("isConfirmed")),
            child=self._text(plain(label)),
            variant="primary" if block.get("isPrimary") else None,
            action=action,
            checks=[{"condition": False, "message": "Not available"}] if block.get("isDisabled") else None,
        )

    def _argument(self, value: Any) -> Any:
        """An argument for an event, which holds only scalars. A large integer is text, or a browser would round it."""
        if isinstance(value, int) and abs(value) > MAX_EXACT_INTEGER:
            return str(value)
        return value if isinstance(value, str | int | float) else self._bind(value)

    def _native(self, block: Json) -> str:
        """A surface has one catalog, so a component of any other catalog is drawn as its fallback."""
        native = block["native"]
        properties = properties_of(native, block["data"])
        if properties is None or self.catalog_id not in (None, native["catalogId"]):
            return self._draw(block["fallback"])
        self.catalog_id = native["catalogId"]
        name = self._add(native["component"])
        self.components[-1] = properties | self.components[-1]
        return name

    def _inputs(self, block: Json) -> str:
        tool, fields = self.id.rpartition(":")[0], fields_of(block["schema"])
        title = [self._draw({"kind": "heading", "text": "Inputs", "level": 3})] if fields else []
        form = self._form(fields, block["values"], "Run", tool)
        return self._add("Column", children=[self._add("Divider"), *title, form])

    def _call(self, block: Json) -> str:
        effect, titles = block["effect"], block.get("titles", {})
        declared = {field.name: field for field in fields_of(self._schemas.get(effect["tool"]))}
        fields = [declared.get(name) or Field(name, {"type": "string"}, False, {}, False) for name in block["fields"]]
        titled = [
            replace(each, schema=each.schema | {"title": titles[each.name]}) if each.name in titles else each
            for each in fields
        ]
        values = block["values"] | effect["arguments"]
        return self._form(titled, values, block["label"], effect["tool"], marks_of(effect))

    def _form(
        self, fields: list[Field], values: Mapping[str, Any], label: str, event: str, marks: Iterable[str] = ()
    ) -> str:
        shown = sorted(fields, key=lambda field: not field.is_required)[:MAX_FIELDS]
        fields = [field for field in fields if field in shown]
        bindings = {field.name: self._bind(field.shown(values)) for field in fields}
        checks = {field.name: _checks(field, bindings[field.name]) for field in fields}
        controls = [self._field(field, bindings[field.name], checks[field.name]) for field in fields]
        unseen = {name: self._argument(value) for name, value in values.items() if name not in bindings}
        numbers = [number_mark(field.name) for field in fields if field.variant == "number" and event == SUBMIT_EVENT]
        button = self._add(
            "Button",
            [FROM_FORM, *marks, *([NUMBERS + "-".join(numbers)] if numbers else [])],
            child=self._text(plain(label)),
            variant="primary",
            action=_event(event, unseen | bindings),
            checks=[check for some in checks.values() for check in some] or None,
        )
        return self._add("Column", children=[*controls, self._add("Row", children=[button])])

    def _field(self, field: Field, value: Json, checks: list[Json]) -> str:
        if field.is_switch:
            return self._add("CheckBox", label=field.label, value=value)
        if not field.choices:
            return self._add("TextField", label=field.label, value=value, variant=field.variant, checks=checks or None)
        options = [{"label": as_text(choice) or "-", "value": as_text(choice)} for choice in field.choices]
        variant = "multipleSelection" if field.takes_many else "mutuallyExclusive"
        if self.version == "v0.8":  # In v0.8, a picker has no label.
            picker = self._add("ChoicePicker", options=options, value=value, variant=variant)
            return self._add("Column", children=[self._text(plain(field.label), "caption"), picker])
        return self._add(
            "ChoicePicker", label=field.label, options=options, value=value, variant=variant, displayStyle="chips"
        )


def _event(name: str, context: Json) -> Json:
    return {"event": {"name": name, "context": context}}


def _checks(field: Field, value: Json) -> list[Json]:
    def check(call: str, message: str, **args: Any) -> Json:
        return {
            "condition": {"call": call, "args": {"value": value, **args}, "returnType": "boolean"},
            "message": message,
        }

    checks = []
    if field.is_required and not (field.is_switch or field.takes_many or field.takes_null):
        checks.append(check("required", "This is required."))
    if field.schema.get("format") == "email":
        checks.append(check("regex", "Write an address like name@example.com.", pattern="^$|.@."))
    return checks
