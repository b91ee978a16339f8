"""The settings for the fields that a part shows: which, in what order, and with what label and format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import get_args

from genui.components.properties import SCALE_WORDS, SCALES, Format
from genui.edits import EditError, View, columns_of
from genui.edits.columns import SORTABLE_COMPONENTS, compact
from genui.edits.settings import FORMAT_KEYS, FORMATS_WITH_UNITS, ChangeSettings, fields_shown, format_of, settings_of
from studio.upstream.listing import Json
from studio.web.adjust.inputs import Choice, Edits, Group, Input, Setting, choices_of, select
from studio.web.adjust.names import field_choices, field_name, fields_of
from studio.web.adjust.parts import Part

_FORMAT_NAMES = {"id": "Identifier", "datetime": "Date and time", "relative": "Time from now"}
_ROW_LAYOUTS = {"table": "Table", "items": "List of things", "thread": "Thread", "agenda": "Agenda", "cards": "Cards"}
_RECORD_LAYOUTS = {"record": "Fields", "items": "Page", "cards": "Card"}
_ROLES = {"title": ("titleField", "Heading field"), "state": ("badgeField", "State field")}
_WHOLE_VIEW_HINT = "A field's label and format apply wherever the view shows that field."


@dataclass(frozen=True)
class FieldRow:
    field: str
    settings: Sequence[Setting]
    """The label and the format. A hidden field has neither."""

    @property
    def name(self) -> str:
        return field_name(self.field)

    @property
    def label(self) -> str:
        return str(self.settings[0].inputs[0].value) if self.settings else ""


@dataclass
class FieldList(Group):
    """The first setting says which fields are shown, in the order of their rows. A chart's list has no such setting."""

    rows: Sequence[FieldRow] = field(default_factory=list)
    choice: Setting | None = None

    template = "studio/tool/adjust/fields.html"


def field_groups(view: View, part: Part, row_order: Sequence[str]) -> Iterator[Group]:
    """`row_order` is the order in which the page lists the fields now. Ticking a field must not move its row."""
    shown = list(dict.fromkeys(fields_shown(view, part.place)))
    columns = columns_of(view, part.place) if part.declaration.columns_property else None
    if columns is None and not shown:
        return
    fields = shown if columns is None else list(dict.fromkeys([*shown, *fields_of(view.source_of(part.place))]))
    if [name for name in row_order if name in shown] == shown:
        fields = list(dict.fromkeys([*(name for name in row_order if name in fields), *fields]))
    rows = [FieldRow(name, _field_settings(view, part, name) if name in shown else ()) for name in fields]
    choice = None if columns is None else _shown_fields(part, columns)
    settings = [*filter(None, [choice]), *(setting for row in rows for setting in row.settings)]
    yield FieldList("Fields", settings, hint=_WHOLE_VIEW_HINT, rows=rows, choice=choice)


def layout_settings(view: View, part: Part) -> Iterator[Setting]:
    if not part.declaration.columns_property:
        return
    fields = field_choices(source.fields if (source := view.source_of(part.place)) else ())
    own = {"card": "cards", "item": "items"}.get(part.type, part.type)
    layouts = _RECORD_LAYOUTS if part.type in ("record", "card", "item") else _ROW_LAYOUTS
    yield Setting(
        [select("layout", "Show as", own, choices_of(layouts))],
        lambda kind: [{"op": "show_as", "target": part.name, "kind": kind}],
    )
    if part.declaration.chooses_fields and fields:
        yield from (_role(view, part, own, role, fields) for role in _ROLES)
    if part.type in SORTABLE_COMPONENTS and (fields or "sort" in part.node):
        sort = part.node.get("sort", {})
        orders = choices_of({"asc": "Ascending", "desc": "Descending"})
        yield Setting(
            [
                select("sort", "Sort by", sort.get("field"), fields, blank="Original order"),
                *([select("order", "Direction", sort.get("order"), orders)] if sort else []),
            ],
            lambda name, order="asc": part.change(sort={"field": name, "order": order} if name else None),
        )


def _role(view: View, part: Part, layout: str, role: str, fields: Sequence[Choice]) -> Setting:
    key, label = _ROLES[role]
    present = next((name for name, settings in view.fields.items() if settings.get("role") == role), "")

    def edits(name: str) -> Edits:
        if name:
            return [{"op": "show_as", "target": part.name, "kind": layout, key: name}]
        return [ChangeSettings(target=part.name, field=present, changes={"role": None})]

    return Setting([select(key, label, present, fields, blank="Automatic")], edits)


def _shown_fields(part: Part, columns: Sequence[Json]) -> Setting:
    by_field = {column["field"]: column for column in columns}

    def edits(fields: list[str]) -> Edits:
        if not fields and part.type not in ("card", "cards"):
            raise EditError("Tick the fields to show. The preview keeps its fields until you do.")
        chosen = compact([by_field.get(name, {"field": name}) for name in fields])
        return part.change(**{part.declaration.columns_property: chosen or None})

    return Setting([Input("shown", "Fields", list(by_field), "ticks")], edits)


def _field_settings(view: View, part: Part, name: str) -> list[Setting]:
    settings = settings_of(view, part.place, name)
    shown_as = format_of(settings) or ""

    def change(changes: Json) -> Edits:
        return [ChangeSettings(target=part.name, field=name, changes=changes)]

    def reformat(choice: str, detail: str = "") -> Edits:
        wanted, _, scale = choice.partition(" ")
        given = {"format": wanted, "scale": scale}
        if wanted == shown_as == "money":
            given["currency"] = detail.strip().upper()
        elif wanted == shown_as:
            given["unit"] = detail.strip()
        return change({key: given.get(key) or None for key in FORMAT_KEYS})

    of_field = f"of {field_name(name)}"
    chosen = f"{shown_as} {settings['scale']}" if "scale" in settings else shown_as
    formats = [select(f"format:{name}", f"Format {of_field}", chosen, _format_choices(), blank="Automatic")]
    if shown_as == "money":
        formats.append(Input(f"currency:{name}", "Currency", settings.get("currency", ""), placeholder="USD"))
    elif shown_as in FORMATS_WITH_UNITS or "unit" in settings:
        formats.append(Input(f"unit:{name}", "Unit", settings.get("unit", "")))
    label = Input(f"label:{name}", f"Label {of_field}", settings.get("label", ""), placeholder="Automatic")
    return [
        Setting([label], lambda text: change({"label": text.strip() or None})),
        Setting(formats, reformat, is_wide=True),
    ]


def _format_choices() -> Iterator[Choice]:
    for shown_as in get_args(Format):
        name = _FORMAT_NAMES.get(shown_as, shown_as.capitalize())
        yield Choice(shown_as, name)
        yield from (
            Choice(f"{shown_as} {scale}", f"{name} in {SCALE_WORDS[scale]}") for scale in SCALES.get(shown_as, ())
        )
