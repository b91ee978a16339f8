"""Converts arguments to A2UI's form fields and back. A field holds only text, a list of text or a boolean."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from genui.dialects.view import Json
from genui.input_schemas import declared_arguments, required_arguments, resolved, types_of

# The v0.8 renderer parses any string in its data model that looks like JSON. Appending this mark prevents that.
KEEP_AS_TEXT = "\N{ZERO WIDTH SPACE}"
MAX_FIELDS = 60
MAX_CHOICES = 100
_LONG_FORMATS = ("textarea", "multiline", "markdown")
_NUMERAL = re.compile(r"[-+]?(\d{1,40}(\.\d{0,40})?|\.\d{1,40})([eE][-+]?\d{1,3})?", re.ASCII)
# The client's locale is not known here, so a comma is only taken as decimal where it cannot part thousands.
_DECIMAL_COMMA = re.compile(r"[-+]?(0,\d+|\d+,(\d\d?|\d{4,}))", re.ASCII)
_JSON_TYPES = {str: "string", bool: "boolean", list: "array", dict: "object"}
_ALL_TYPES = {"number", *_JSON_TYPES.values()}
_SECRET = re.compile(r"password|passphrase|secret|api_?key", re.IGNORECASE)


@dataclass(frozen=True)
class Field:
    name: str
    schema: Json
    """The field's schema, with `$ref` resolved and without the branch that only allows null."""
    is_required: bool
    items: Json
    takes_null: bool

    @property
    def label(self) -> str:
        title = self.schema.get("title")
        spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[_-]", " ", self.name).strip().capitalize()
        return (title if isinstance(title, str) and title else spaced or self.name)[:200] + " *" * self.is_required

    @property
    def types(self) -> set[str]:
        return types_of(self.schema)

    @property
    def is_switch(self) -> bool:
        """A switch always has a value, so it cannot stand for an argument that may be left to the tool."""
        return self.types == {"boolean"} and (self.is_required or isinstance(self.schema.get("default"), bool))

    @property
    def takes_many(self) -> bool:
        return self.types == {"array"} and bool(_choices_of(self.items))

    @property
    def choices(self) -> list[Any]:
        if self.types == {"boolean"}:
            return [] if self.is_switch else [True, False]
        return _choices_of(self.items if self.takes_many else self.schema)

    @property
    def variant(self) -> str:
        if self.types and self.types <= {"integer", "number"}:
            return "number"
        if self.schema.get("format") == "password" or self.schema.get("writeOnly") or _SECRET.search(self.name):
            return "obscured"
        return (
            "longText"
            if self.types & {"array", "object"} or self.schema.get("format") in _LONG_FORMATS
            else "shortText"
        )

    @property
    def blank_is_null(self) -> bool:
        """Whether a blank field sends null, because an omitted argument would be missing or take its default."""
        return self.takes_null and (self.is_required or self.schema.get("default") is not None)

    def shown(self, values: Mapping[str, Any]) -> Any:
        """The field's initial value, converted from its argument."""
        value = values.get(self.name, self.schema.get("default"))
        if self.is_switch:
            return value is True
        if self.choices:
            return [as_text(each) for each in (value if isinstance(value, list) else [value]) if each is not None]
        if isinstance(value, str) and self._has_mixed_types and self._guessed(value) != value:
            return json.dumps(value, ensure_ascii=False)
        return "" if value is None else as_text(value)

    def read(self, value: Any, *, is_form: bool) -> Any:
        """The argument for the field's value. A value that cannot be converted is left for the tool to judge."""
        if value is None:
            return None
        if choices := self.choices:
            by_text = {as_text(choice): choice for choice in choices} | {c: c for c in choices if isinstance(c, str)}
            picked = [by_text.get(each, each) if isinstance(each, str) else each for each in _listed(value)]
            return picked if self.takes_many else picked[0] if len(picked) == 1 else value
        if not isinstance(value, str):
            return value
        if self.types and "string" not in self.types:
            return _parsed(without_marks(value).strip(), self.types, value)
        if not is_form:
            return _as_sent(value)
        return self._guessed(without_marks(value)) if self._has_mixed_types else without_marks(value)

    @property
    def _has_mixed_types(self) -> bool:
        """Whether the argument takes both text and other values. The text 5 is then written "5" in the field."""
        return not self.types or ("string" in self.types and len(self.types) > 1)

    def _guessed(self, text: str) -> Any:
        value = _parsed(text, (self.types or _ALL_TYPES), text)
        return text if type(value) in (int, float) and as_text(value) != text else value  # As 01234 or 1.10.


def fields_of(schema: object) -> list[Field]:
    declared, required = declared_arguments(schema), required_arguments(schema)
    inner = {name: resolved(each, schema) for name, each in declared.items()}
    return [
        Field(name, each, name in required, resolved(each.get("items"), schema), _takes_null(declared[name]))
        for name, each in inner.items()
    ]


def arguments_from(values: Mapping[str, Any], schema: object, *, is_form: bool) -> Json:
    """The values that a client sent, in the types of the tool's schema. A form's blank fields are left out."""
    fields = {field.name: field for field in fields_of(schema)}
    arguments = {}
    for name, value in values.items():
        field = fields.get(name)
        is_blank = is_form and value in ("", [], {}, None)
        if field is None:
            if not is_blank:
                arguments[name] = without_marks(value) if is_form else _as_sent(value)
        elif is_blank and field.blank_is_null:
            arguments[name] = None
        elif not is_blank or (field.is_required and _may_be_blank(field)):
            arguments[name] = field.read(value, is_form=is_form)
    return arguments


def without_secrets(arguments: Mapping[str, Any], schema: object) -> Json:
    """The arguments for display, with bullets in place of passwords and keys."""
    hidden = {field.name for field in fields_of(schema) if field.variant == "obscured"}
    return {name: "\N{BULLET}" * 6 if name in hidden else value for name, value in arguments.items()}


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def marked(value: Any) -> Any:
    return (
        value + KEEP_AS_TEXT
        if isinstance(value, str) and value.strip()[:1] + value.strip()[-1:] in ("{}", "[]")
        else value
    )


def without_marks(value: Any) -> Any:
    is_marked = isinstance(value, str) and value.lstrip()[:1] in ("{", "[")
    return value.replace(KEEP_AS_TEXT, "") if is_marked else value


def _as_sent(value: Any) -> Any:
    """Removes the mark from a value that nobody has edited, where it can only be at the end."""
    return value[:-1] if isinstance(value, str) and marked(value[:-1]) == value else value


def _takes_null(schema: object) -> bool:
    if not isinstance(schema, Mapping):
        return False
    branches = [schema, *_listed(schema.get("anyOf")), *_listed(schema.get("oneOf"))]
    return any(isinstance(each, Mapping) and "null" in _listed(each.get("type")) for each in branches)


def _may_be_blank(field: Field) -> bool:
    return field.takes_many or (field.types == {"string"} and not field.choices)


def _listed(value: Any) -> list[Any]:
    if isinstance(value, dict) and not value:  # The v0.8 renderer makes a map of an empty list.
        return []
    return value if isinstance(value, list) else [value]


def _parsed(text: str, types: set[str], otherwise: Any) -> Any:
    if types <= {"integer", "number"} and _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if types & {"integer", "number"} and _NUMERAL.fullmatch(text):
        number = int(text) if text.lstrip("-+").isdecimal() else float(text)
        if isinstance(number, float) and not math.isfinite(number):
            return otherwise
        return int(number) if "number" not in types and number == int(number) else number
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError):
        return otherwise
    return value if _JSON_TYPES.get(type(value)) in types else otherwise


def _choices_of(schema: Json) -> list[Any]:
    values = [schema["const"]] if "const" in schema else schema.get("enum")
    return (
        [each for each in values if each is not None] if isinstance(values, list) and len(values) <= MAX_CHOICES else []
    )
