"""What the panel calls fields and tools, and the lists from which they are chosen."""

from collections.abc import Iterable

from genui.definitions import is_read_only
from genui.designer.names import label_of
from genui.edits import Context
from genui.edits.sources import Source
from genui.lookup import step_to
from studio.web.adjust.inputs import Choice

_MAX_MEMBERS = 100


def steps_of(field: str) -> list[str]:
    if not field.startswith("/"):
        return [field]
    return [step.replace("~1", "/").replace("~0", "~") for step in field.split("/")[1:]]


def field_name(field: str) -> str:
    """The field as the data spells it, since `id` and `iid` must not look alike. A pointer is written as its steps."""
    return " › ".join("first" if step == "0" else step for step in steps_of(field))  # noqa: RUF001


def fields_of(source: Source | None) -> list[str]:
    """A source's fields, and then the plain members of the first record in each of its lists."""
    if source is None:
        return []
    members = dict.fromkeys(
        f"{step_to(key)}/0{step_to(name)}"
        for record in source.records
        for key, items in record.items()
        if isinstance(items, list) and items and isinstance(items[0], dict)
        for name, value in items[0].items()
        if not isinstance(value, dict | list)
    )
    return list(dict.fromkeys([*source.fields, *list(members)[:_MAX_MEMBERS]]))


def field_choices(fields: Iterable[str], prefix: str = "", group: str = "") -> list[Choice]:
    return [Choice(prefix + field, field_name(field), group) for field in dict.fromkeys(fields)]


def source_choices(sources: Iterable[Source]) -> list[Choice]:
    """A choice's value is the source's pointer after a dot, since the whole result's pointer is empty."""
    return [
        Choice(f".{source.pointer}", field_name(source.pointer) if source.pointer else "The whole result")
        for source in sources
    ]


def tool_choices(context: Context, *, only_reading: bool) -> list[Choice]:
    """The tools of the view's own server come first, and then those of each other server."""
    choices = []
    for name in sorted(context.tools, key=lambda name: ("/" in name, name)):
        if is_read_only(context.tools[name]):
            choices.append(Choice(name, name, "Read-only"))
        elif not only_reading:
            choices.append(Choice(name, name, "May change data"))
    return sorted(choices, key=lambda choice: choice.group)


def tool_label(name: str) -> str:
    """A first label for a button or a form that calls the tool."""
    return label_of(name.rpartition("/")[2])
