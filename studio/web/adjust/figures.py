"""The settings of charts and metrics. They use those components' own edits, which keep the other properties fitting."""

from collections.abc import Iterator

from genui.edits import View
from genui.edits.sources import Source
from studio.web.adjust.inputs import Choice, Edits, Input, Setting, choices_of, select
from studio.web.adjust.names import field_choices, field_name
from studio.web.adjust.parts import Part
from studio.web.adjust.properties import choice_setting, field_setting
from studio.web.adjust.wording import LABELS


def figure_settings(view: View, part: Part) -> Iterator[Setting]:
    source = view.source_of(part.place)
    if part.type == "chart":
        yield from _chart_settings(view, part, source)
    elif part.type == "metric":
        yield from _metric_settings(view, part, source)


def plain_fields(source: Source | None) -> list[str]:
    return [name for name, field in source.fields.items() if field.kind != "nested"] if source else []


def _chart_settings(view: View, part: Part, source: Source | None) -> Iterator[Setting]:
    node, fields = part.node, plain_fields(source)

    def edit(op: str, **given: object) -> Edits:
        return [{"op": op, "target": part.name} | given]

    yield choice_setting(part, "kind", lambda kind: edit("set_chart_kind", kind=kind))
    yield field_setting(part, "x", fields, edit=lambda x: edit("set_chart_axis", x=x))
    if "bucket" in node or not source or node.get("x") in source.fields_of_kind("date"):
        yield choice_setting(part, "bucket")
    if measures := [*node.get("y", ()), *(view.measures(source) if source else ())]:
        # The order of the boxes must not depend on which are ticked.
        choices = sorted(field_choices(measures), key=lambda each: (*fields, each.value).index(each.value))
        ticked = [choice.value for choice in choices if choice.value in node.get("y", ())]
        yield Setting(
            [Input("y", LABELS["y"], ticked, "ticks", choices)],
            lambda y: edit("set_chart_values", y=y) if y else part.change(y=None),
        )
    yield choice_setting(part, "aggregate", lambda aggregate: edit("set_chart_aggregate", aggregate=aggregate))
    yield field_setting(part, "group", fields, edit=lambda group: edit("set_chart_series", group=group))
    orders = choices_of({"desc": "Largest first", "asc": "Smallest first"})
    yield Setting(
        [select("sort", "Order", node.get("sort"), orders, blank="Original order")],
        lambda order: part.change(sort=order or None),
    )


def _metric_settings(view: View, part: Part, source: Source | None) -> Iterator[Setting]:
    node = part.node
    measures = view.measures(source) if source else []

    def work_out(aggregate: str, field: str | None) -> Edits:
        return [{"op": "set_metric", "target": part.name, "aggregate": aggregate, "field": field}]

    if node.get("aggregate") not in (None, "count"):
        yield field_setting(part, "field", measures, edit=lambda field: work_out(node["aggregate"], field))
    elif "aggregate" not in node:
        yield field_setting(part, "field", measures if source and source.is_rows else plain_fields(source))
    if not source or source.is_rows:
        first = node.get("field") or next(iter(measures), None)
        yield choice_setting(part, "aggregate", lambda aggregate: work_out(aggregate, first))
    if "field" in node and node.get("aggregate") != "count":
        yield from _change_settings(part, source, measures)


def _change_settings(part: Part, source: Source | None, measures: list[str]) -> Iterator[Setting]:
    """A comparison is a property and its field, as in "over:day"."""
    node = part.node
    times = source.fields_of_kind("date", "year") if source and source.is_rows else []
    present = next((f"{key}:{node[key]}" for key in ("against", "over") if key in node), "")
    choices = [
        *(Choice(f"over:{field}", f"The previous row, by {field_name(field)}") for field in times),
        *field_choices((field for field in measures if field != node["field"]), "against:"),
    ]

    def compare(choice: str) -> Edits:
        key, _, field = choice.partition(":")
        return [({key: field, "op": "show_change"} if key else {"op": "remove_change"}) | {"target": part.name}]

    if choices or present:
        yield Setting([select("comparison", LABELS["against"], present, choices, blank="Nothing")], compare)
    if present:
        ways = choices_of({"up": "Good", "down": "Bad"})
        control = select("good", LABELS["good"], node.get("good"), ways, blank="Neutral")
        yield Setting([control], lambda good: part.change(good=good or None))
