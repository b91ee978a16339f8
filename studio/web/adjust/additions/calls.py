"""Adding a query, a form or a button."""

from genui.edits.values import argument_names, missing_arguments
from studio.upstream.listing import Json
from studio.web.adjust.additions.questions import Plan, Questions
from studio.web.adjust.inputs import Choice, Edits
from studio.web.adjust.names import field_choices, steps_of, tool_choices, tool_label
from studio.web.adjust.parts import Part
from studio.web.adjust.values import Origins
from studio.web.adjust.wording import LABELS

_BY_ITSELF = "alone"


def _tool(questions: Questions, *, only_reading: bool = False) -> str:
    choices = tool_choices(questions.view.context, only_reading=only_reading)
    return questions.choose("tool", LABELS["tool"], choices, blank="Choose")


def _listed(arguments: Json) -> list[Json]:
    return [{"name": name, "value": value} for name, value in arguments.items()]


def ask_query(questions: Questions) -> Plan:
    tool = _tool(questions, only_reading=True)
    arguments = questions.arguments(tool, questions.origins)
    return lambda: [{"op": "add_query", "tool": tool, "arguments": _listed(arguments())} | questions.inside]


def ask_form(questions: Questions) -> Plan:
    tool = _tool(questions)
    arguments = questions.arguments(tool, questions.origins, can_ask=True)
    label = questions.type("label", "Button text", usual=tool_label(tool)) if tool else ""

    def plan() -> Edits:
        given, definition = arguments(), questions.view.context.tools[tool]
        asks_nothing = all(each.name in given for each in missing_arguments(definition, {}))
        fields = [name for name in argument_names(definition) if name not in given][:1] if asks_nothing else None
        form = {"op": "add_form", "label": label, "tool": tool, "arguments": _listed(given), "fields": fields}
        return [form | questions.inside]

    return plan


def ask_button(effect: str, questions: Questions) -> Plan:
    rows = _button_holder(questions)
    origins = Origins.of_rows(questions.view, rows.place.source) if rows else questions.origins
    usual, arguments = None, None
    if effect == "tool":
        action: Json = {"tool": (tool := _tool(questions))}
        usual, arguments = tool_label(tool), questions.arguments(tool, origins)
    elif effect == "set":
        fields = field_choices(origins.source.fields if origins.source else ())
        name = questions.choose("field", "Value to pick", fields, blank="Choose")
        usual, action = "Pick", {"state": f"picked_{steps_of(name)[-1]}", "value": "{{" + name + "}}"}
    else:
        example = "https://example.com/orders/{{id}}" if effect == "url" else "Tell me more about {{name}}"
        action = {effect: questions.type(effect, LABELS[effect], example)}
    action["label"] = questions.type("label", "Button text", usual=usual)

    def plan() -> Edits:
        given = {"arguments": arguments()} if arguments else {}
        if rows or effect == "set":
            op = {"tool": "add_tool_button", "url": "add_link_button", "message": "add_chat_button"}.get(effect)
            return [{"op": op or "add_pick_button", "target": rows and rows.name} | action | given]
        bound = {"arguments": origins.binder.arguments(action["tool"], given["arguments"]) or None} if given else {}
        return [{"op": "insert", "component": {"type": "button"} | action | bound} | questions.position]

    return plan


def _button_holder(questions: Questions) -> Part | None:
    """The rows or the record that get the button, or None for a button by itself."""
    holder = questions.holder
    if holder and holder.has("actions"):
        return holder
    holders = {part.key: part for part in questions.parts if part.has("actions") and part.is_inside(holder)}
    choices = [Choice(key, f"On: {part}") for key, part in holders.items()]
    return (
        holders.get(questions.choose("on", "Place", [*choices, Choice(_BY_ITSELF, "By itself")])) if holders else None
    )
