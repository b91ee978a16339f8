"""The settings for a part's plain properties: texts, switches, fixed choices and single fields."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, get_args, get_origin

from genui.edits import EditError, View
from studio.upstream.listing import Json
from studio.web.adjust.inputs import Choice, Edits, Input, Setting, check, select
from studio.web.adjust.names import field_choices, fields_of
from studio.web.adjust.parts import Part
from studio.web.adjust.wording import LABELS

_TEXTS = ("label", "title", "subtitle", "badge", "text", "message", "context", "url", "image", "alt")
_LONG_TEXTS = ("text", "message", "context")
_ACTION_EFFECTS = ("message", "context", "url")
_SWITCHES = ("muted", "collapsed", "stacked")
_FIXED_CHOICES = ("tone", "direction")
_FIELDS = ("field", "over", "latitude", "longitude", "remaining")
_CHOICE_NAMES = {"column": "One below another", "row": "Side by side", "min": "Lowest", "max": "Highest"}
_MAX_FILTERS = 6


def text_settings(part: Part) -> Iterator[Setting]:
    for key in filter(part.has, _TEXTS):
        is_other_effect = part.is_button and key in _ACTION_EFFECTS and key not in part.node
        if not is_other_effect and (part.type, key) != ("map", "label"):
            yield _text(part, key)
    for index, tab in enumerate(part.node.get("tabs", ())):
        yield Setting([Input(f"tab:{index}", f"Tab {index + 1}", tab["label"])], _tab_renamer(part, index))


def other_settings(view: View, part: Part) -> Iterator[Setting]:
    fields = fields_of(view.source_of(part.place))
    if part.type != "metric":
        yield from (field_setting(part, key, fields) for key in filter(part.has, _FIELDS))
    if part.type == "map":
        yield field_setting(part, "label", fields, "Marker name")
    if part.type == "progress":
        yield _maximum(part, fields)
    yield from (choice_setting(part, key) for key in filter(part.has, _FIXED_CHOICES))
    if part.has("pageSize"):
        yield _count(part, "pageSize", LABELS["pageSize"])
    if part.type == "grid":
        yield _count(part, "columns", "Columns")
    if part.has("filters") and fields:
        yield _filters(part, fields)
    for key in filter(part.has, _SWITCHES):
        yield Setting([check(key, LABELS[key], is_ticked=bool(part.node.get(key)))], _setter(part, key, bool))


def choice_setting(part: Part, key: str, edit: Callable[[str], Edits] | None = None) -> Setting:
    """A property with fixed choices. `edit` makes a choice with an edit of its own, which may change more."""
    literal = next(each for each in get_args(part.property_named(key).annotation) if get_origin(each) is Literal)
    choices = [Choice(each, _CHOICE_NAMES.get(each, each.capitalize())) for each in get_args(literal)]
    return _chosen(part, key, select(key, LABELS[key], part.node.get(key), choices, blank="Automatic"), edit)


def field_setting(
    part: Part, key: str, fields: list[str], label: str = "", edit: Callable[[str], Edits] | None = None
) -> Setting:
    blank = "" if part.property_named(key).is_required() else "Automatic"
    control = select(key, label or LABELS[key], part.node.get(key), field_choices(fields), blank=blank)
    return _chosen(part, key, control, edit)


def _chosen(part: Part, key: str, control: Input, edit: Callable[[str], Edits] | None) -> Setting:
    return Setting([control], lambda value: edit(value) if edit and value else part.change(**{key: value or None}))


def _setter(part: Part, key: str, convert: Callable[[str], Any]) -> Callable[[str], Edits]:
    """An empty input clears the property."""

    def edits(text: str) -> Edits:
        if not text.strip() and part.property_named(key).is_required():
            raise EditError("This cannot be empty.")
        return part.change(**{key: convert(text.strip()) if text.strip() else None})

    return edits


def _text(part: Part, key: str) -> Setting:
    is_caption = key == "label" and (part.is_button or part.type == "form")
    is_long = key in _LONG_TEXTS and part.type not in ("heading", "badge")
    control = Input(
        key, "Button text" if is_caption else LABELS[key], part.node.get(key, ""), "lines" if is_long else "text"
    )
    is_effect = part.is_button and key in _ACTION_EFFECTS

    def edits(text: str) -> Edits:
        if is_effect and not text.strip():
            raise EditError("This cannot be empty.")
        return _setter(part, key, str)(text)

    hint = "{{field}} stands for that field of the data." if is_long or key == "url" else ""
    return Setting([control], edits, hint=hint)


def _tab_renamer(part: Part, index: int) -> Callable[[str], Edits]:
    tabs = part.node["tabs"]
    return lambda text: part.change(tabs=[*tabs[:index], tabs[index] | {"label": text.strip()}, *tabs[index + 1 :]])


def whole_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise EditError("Type a whole number.")
    return int(text)


def _count(part: Part, key: str, label: str) -> Setting:
    control = Input(key, label, str(part.node.get(key, "")), placeholder="Automatic")
    return Setting([control], _setter(part, key, whole_number))


def maximum_of(text: str) -> str | float:
    """A progress bar's maximum is a number, or else the name of a field."""
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text


def _maximum(part: Part, fields: list[str]) -> Setting:
    present = part.node.get("max", "")
    shown = f"{present:.15g}" if isinstance(present, float) else str(present)
    control = Input("max", LABELS["max"], shown, choices=field_choices(fields), placeholder="A field or a number")
    return Setting([control], _setter(part, "max", maximum_of))


def _filters(part: Part, fields: list[str]) -> Setting:
    """A list for each filter, and an empty one for the next."""
    present = [*part.node.get("filters", ()), ""][:_MAX_FILTERS]
    controls = [
        select(
            f"filter:{index}", f"Filter {index + 1}" if index else "Filter", name, field_choices(fields), blank="None"
        )
        for index, name in enumerate(present)
    ]
    return Setting(controls, lambda *names: part.change(filters=list(dict.fromkeys(filter(None, names))) or None))


def arrangement(part: Part, parts: Sequence[Part]) -> Iterator[Setting]:
    """Puts the part beside a neighbour, or into a section, a grid or a set of tabs."""
    neighbours = [each for each in parts if each.siblings is part.siblings and each is not part]
    edits: dict[str, Json] = {}
    choices = []
    for other in neighbours:
        is_container = other.declaration.category == "layout" and not other.declaration.columns_property
        pair = [each.name for each in sorted((part, other), key=lambda each: each.number)]
        inside = {"op": "move", "target": part.name, "to": "inside", "other": other.name}
        edits[other.key] = inside if is_container else {"op": "put_side_by_side", "targets": pair}
        choices.append(Choice(other.key, f"{'Inside' if is_container else 'Beside'}: {other}"))
    if part.holder and part.place.parent and part.holder.place.node is part.place.parent.node:
        edits["out"] = {"op": "move", "target": part.name, "to": "after", "other": part.holder.name}
        choices.append(Choice("out", f"Below: {part.holder}"))
    if choices:
        control = select("position", "Position", "", choices, blank="As it is")
        yield Setting([control], lambda key: [edits[key]] if key in edits else [])
