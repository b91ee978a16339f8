"""The format of a design system, which docs/dialects.md describes."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Discriminator, Field, StringConstraints, Tag
from pydantic.alias_generators import to_camel

Json = dict[str, Any]
Role = Literal["stack", "row", "card", "heading", "text", "badge", "image", "button"]
TagName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]*(-[a-z0-9]+)+$", max_length=80)]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$", max_length=80)]

_YES_OR_NO = ("true", "false")
# Each role's properties, with their possible values if they are few. A mapping must use the first, the content.
PROPERTIES: dict[Role, dict[str, tuple[str, ...] | None]] = {
    "stack": {"children": None},
    "row": {"children": None},
    "card": {"children": None},
    "heading": {"text": None, "level": ("1", "2", "3")},
    "text": {"text": None, "style": ("plain", "muted", "code")},
    "badge": {"text": None, "tone": ("neutral", "info", "success", "warning", "danger")},
    "image": {"url": None, "text": None},
    "button": {"text": None, "primary": _YES_OR_NO, "disabled": _YES_OR_NO},
}
_STAND_INS: dict[Role, Role] = {"row": "stack", "card": "stack", "heading": "text", "badge": "text", "image": "text"}


class _Declared(BaseModel):
    """A client's own manifest may say more than is needed here."""

    model_config = ConfigDict(strict=True, alias_generator=to_camel, defer_build=True)


class _Mapped(_Declared):
    model_config = ConfigDict(extra="forbid")


class Attribute(_Declared):
    name: Name
    type: str
    values: list[str] | None = None
    description: str = ""


class Event(_Declared):
    name: Name
    description: str = ""


class Element(_Declared):
    tag_name: TagName
    description: str = ""
    category: str = ""
    attributes: list[Attribute] = []
    events: list[Event] | None = None


class Source(_Mapped):
    property: str = Field(alias="from")
    values: dict[str, str] | None = None
    """Maps the property's values to the attribute's. For any other value, the attribute is left out."""


def _text_or_object(value: object) -> str:
    return "<text>" if isinstance(value, str) else "<object>"


class Template(_Mapped):
    tag: TagName
    attributes: dict[
        Name,
        Annotated[Annotated[str, Tag("<text>")] | Annotated[Source, Tag("<object>")], Discriminator(_text_or_object)],
    ] = {}
    content: (
        Annotated[
            Annotated[Literal["text", "children"], Tag("<text>")] | Annotated["Template", Tag("<object>")],
            Discriminator(_text_or_object),
        ]
        | None
    ) = None
    event: Name | None = None

    def nested(self) -> Iterator["Template"]:
        yield self
        if isinstance(self.content, Template):
            yield from self.content.nested()

    def filled(self, properties: Mapping[str, Any], on: Json | None) -> Json:
        element: Json = {"tag": self.tag}
        values = {name: _value_of(source, properties) for name, source in self.attributes.items()}
        if attributes := {name: value for name, value in values.items() if value is not None}:
            element["attributes"] = attributes
        if isinstance(self.content, Template):
            element["children"] = [self.content.filled(properties, on)]
        elif self.content:
            element["children"] = [properties["text"]] if self.content == "text" else properties["children"]
        return element | ({"on": {"event": self.event, **on}} if on and self.event else {})


def _value_of(source: str | Source, properties: Mapping[str, Any]) -> str | None:
    if isinstance(source, str):
        return source
    value = properties.get(source.property)
    if value is None:  # This template stands in for another role, which lacks the property.
        return None
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if source.values is None else source.values.get(text)


class DesignSystem(_Declared):
    version: str | int
    framework: Literal["react", "webcomponents"] = "react"
    elements: list[Element]
    mapping: dict[Role, Template]

    def element(self, role: Role, on: Json | None = None, **properties: Any) -> Json:
        """An element as `runtime/hosts/remote-dom.js` takes it."""
        template = self.mapping.get(role) or self.mapping[_STAND_INS[role]]
        if role == "button" and on is None and "disabled" not in _used_by(template):
            return self.element("text", text=f"{properties['text']} (not available)", style="muted")
        return template.filled(properties, on)

    def emitted(self) -> Json:
        """The manifest of the elements that the mapping uses."""
        used = {each.tag for template in self.mapping.values() for each in template.nested()}
        elements = (each for each in self.elements if each.tag_name in used)
        return {
            "version": self.version,
            "elements": [each.model_dump(by_alias=True, exclude_none=True) for each in elements],
        }

    def problems(self) -> Iterator[str]:
        declared = {element.tag_name: element for element in self.elements}
        if len(declared) < len(self.elements):
            yield "/elements: A tag is declared twice."
        for role in PROPERTIES:
            if role not in self.mapping and role not in _STAND_INS:
                yield f'/mapping: "{role}" is required.'
        for role, outer in self.mapping.items():
            if (held := next(iter(PROPERTIES[role]))) not in _used_by(outer):
                yield f'/mapping/{role}: Nothing here takes its "{held}".'
            if (role == "button") != any(each.event for each in outer.nested()):
                yield f'/mapping/{role}: A button needs an "event", and nothing else takes one.'
            for depth, template in enumerate(outer.nested()):
                path = f"/mapping/{role}{'/content' * depth}"
                yield from (f"{path}: {each}" for each in _faults(template, role, declared.get(template.tag)))


def _used_by(outer: Template) -> set[str]:
    sources = (source for each in outer.nested() for source in each.attributes.values())
    contents = (each.content for each in outer.nested() if isinstance(each.content, str))
    return {source.property for source in sources if isinstance(source, Source)} | set(contents)


def _faults(template: Template, role: Role, element: Element | None) -> Iterator[str]:
    if element is None:
        yield f'"{template.tag}" is not among the elements.'
        return
    if template.event and template.event not in {event.name for event in element.events or ()}:
        yield f'"{template.tag}" has no event "{template.event}".'
    given = PROPERTIES[role]
    if isinstance(template.content, str) and template.content not in given:
        yield f'A {role} has no "{template.content}".'
    allowed = {attribute.name: attribute.values for attribute in element.attributes}
    for name, source in template.attributes.items():
        if name not in allowed:
            yield f'"{template.tag}" has no attribute "{name}".'
        elif isinstance(source, Source) and source.property not in given.keys() - {"children"}:
            yield f'"{name}" cannot come from "{source.property}". A {role} has: {", ".join(given)}.'
        else:
            yield from _value_faults(name, source, given, allowed[name])


def _value_faults(
    name: str, source: str | Source, given: Mapping[str, tuple[str, ...] | None], allowed: list[str] | None
) -> Iterator[str]:
    possible: tuple[str, ...] | None = (source,) if isinstance(source, str) else given[source.property]
    if isinstance(source, Source) and source.values is not None:
        if unknown := source.values.keys() - set(possible or ()):
            yield f'"{source.property}" is never "{min(unknown)}". It is: {", ".join(possible or ["any text"])}.'
        possible = tuple(source.values.values())
    if allowed is not None and (possible is None or not set(possible) <= set(allowed)):
        yield f'"{name}" takes only: {", ".join(allowed)}.'
