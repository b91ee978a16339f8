"""The settings of whatever calls a tool: which tool, what is reloaded afterwards, and paging."""

from collections.abc import Callable, Iterator, Sequence

from genui.components.properties import OWN_CALL
from genui.designer.parameters import parameters_of
from genui.edits import Context, EditError, View
from genui.edits.calls import paging_for
from genui.edits.values import argument_names, missing_arguments
from genui.edits.writes import id_of
from genui.lookup import step_to
from studio.upstream.listing import Json
from studio.web.adjust.inputs import Choice, Edits, Group, Input, Setting, select
from studio.web.adjust.names import field_name, tool_choices
from studio.web.adjust.parts import Part
from studio.web.adjust.properties import whole_number
from studio.web.adjust.wording import LABELS

_STEP = "step"


def tool_settings(view: View, part: Part) -> Iterator[Setting]:
    if "tool" not in part.node:
        return

    def change_tool(name: str) -> Edits:
        """What was set for the old tool is dropped, since the same name may mean something else to the new one."""
        edits = part.change(
            tool=name, **{key: None for key in ("arguments", "values", "more", "show") if part.has(key)}
        )
        if part.type != "form":
            return edits
        definition = view.context.tools.get(name, {})
        required = list(dict.fromkeys(each.path[0] for each in missing_arguments(definition, {})))
        if not (fields := required or argument_names(definition)[:1]):
            raise EditError("That tool has no argument to ask for. Use a button for it instead.")
        return [*edits, *part.change(fields=fields)]

    choices = tool_choices(view.context, only_reading=part.type == "query")
    yield Setting([select("tool", LABELS["tool"], part.node["tool"], choices)], change_tool, is_wide=True)
    if part.is_button and (view.context.packs or "show" in part.node):
        shown = part.node.get("show", {}).get("type")
        packs = [Choice(name, name) for name in sorted(view.context.packs)]
        control = select("show", "Show the answer as", shown, packs, blank="Automatic")
        yield Setting([control], lambda kind: part.change(show={"type": kind} if kind else None))


def refresh_group(view: View, part: Part, queries: Sequence[Part]) -> Group | None:
    own = [Choice(OWN_CALL, f"The view's own call, {view.context.definition.get('name')}")] * view.context.can_run_again
    choices = [*own, *(Choice(query.name, str(query)) for query in queries)]
    names = {query.node.get("id"): query.name for query in queries}
    present = [names.get(each, each) for each in part.node.get("refresh", ())]
    choices += [Choice(name, name) for name in present if all(name != choice.value for choice in choices)]
    if not choices:
        return None
    ticked = [choice.value for choice in choices if choice.value in present]
    control = Input("refresh", LABELS["refresh"], ticked, "ticks", choices, has_visible_label=False)

    def edits(chosen: list[str]) -> Edits:
        ids = {query.name: id_of(view, query.place) for query in queries if query.name in chosen}
        naming = [edit for query in queries if query.name in ids for edit in query.change(id=ids[query.name])]
        return [*naming, *part.change(refresh=[ids.get(name, name) for name in chosen] or None)]

    return Group(LABELS["refresh"], [Setting([control], edits)], is_folded=not present)


def paging_group(answers: Context, more: Json | None, store: Callable[[Json | None], Edits]) -> Group | None:
    """`answers` is the context of the tool that is paged."""
    arguments = {name: each for name, each in parameters_of(answers.definition).items() if not each.is_nested}
    if not (arguments or more):
        return None
    cursors = [
        source.pointer + (name if name.startswith("/") else step_to(name))
        for source in answers.sources or ()
        if not source.is_rows
        for name, field in source.fields.items()
        if field.kind not in ("nested", "boolean")
    ]

    def page_by(name: str) -> Edits:
        if name not in arguments:
            return store(None)
        if (found := paging_for(answers)) and found["argument"] == name:
            return store(found)
        if arguments[name].types & {"integer", "number"}:
            return store({"argument": name, "step": 1})
        if not cursors:
            raise EditError(f"{name} is not a number, and no sample of the answer holds a cursor to send in it.")
        return store({"argument": name, "from": cursors[-1]})

    names = [Choice(name, name) for name in arguments]
    control = select("more", "Argument for the page", (more or {}).get("argument"), names, blank="No paging")
    settings = [Setting([control], page_by, is_wide=True), *([_next_page(more, cursors, store)] if more else [])]
    return Group(LABELS["more"], settings, is_folded=not more, hint="With paging, the view has a Load more button.")


def _next_page(more: Json, cursors: Sequence[str], store: Callable[[Json | None], Edits]) -> Setting:
    ways = [Choice(_STEP, "Counts up"), *(Choice(each, f"Is the answer's {field_name(each)}") for each in cursors)]
    inputs = [select("more:from", "For the next page, it", more.get("from"), ways)]
    if _STEP in more:
        inputs.append(Input("more:step", "By (1, or a page's size)", str(more[_STEP])))

    def edits(way: str, step: str = "1") -> Edits:
        return store({"argument": more["argument"]} | ({_STEP: whole_number(step)} if way == _STEP else {"from": way}))

    return Setting(inputs, edits, is_wide=True)
