"""The Adjust panel: what its controls do to the draft, and what it says when they cannot."""

import json

import pytest
from django.http import QueryDict

from genui.edits import context_of
from genui.spec.examples import EXAMPLES
from studio.actions.apps import create_app
from studio.models import Sample
from studio.web.adjust.drafts import Draft
from studio.web.adjust.screens import Screen
from studio.web.adjust.wording import in_controls_words
from tests.support import desk
from tests.support.adjust import Adjust

ROWS = [
    {"day": f"2026-03-0{n}", "shop": "North" if n % 2 else "South", "total": n * 2.5, "staff": [{"name": "Bo"}]}
    for n in range(1, 7)
]
TABLE = {
    "type": "table",
    "columns": ["day", {"field": "total", "label": "Sum", "currency": "EUR"}],
    "sort": {"field": "day"},
}
CHART = {"type": "chart", "kind": "bar", "x": "day", "y": ["total"], "stacked": True}
WHOLE_VIEW = "← Whole view"


@pytest.fixture
def sales(visit, tool, sample, edit):
    """Opens the panel on a saved version with this root."""
    sample(tool, ROWS)

    def sales(**root):
        edit(tool, "Sales", **root)
        return Adjust(visit("editor"), tool)

    return sales


@pytest.fixture
def tools(register, upstream):
    upstream.tools = list(desk.TOOLS.values())
    tools = {tool.name: tool for tool in register(upstream, "Desk").tools.all()}
    for name, [each] in desk.SAMPLES.items():
        Sample.objects.create(tool=tools[name], name=each.name, arguments=each.arguments, result=each.result)
    return tools


@pytest.fixture
def tickets(visit, tools, edit):
    edit(tools["tickets"], "Tickets", **desk.table())
    return Adjust(visit("editor"), tools["tickets"])


def test_nothing_is_stored_until_the_draft_is_saved_and_the_preview_shows_the_draft(sales, tool, visit):
    panel = sales(**TABLE)
    assert panel.save() == "Nothing has changed yet."
    draft = panel.set({"Title": "Revenue "}).draft
    assert (draft, tool.versions.count()) == (tool.latest.spec | {"title": "Revenue"}, 1)
    preview = tool.get_absolute_url() + "view/"
    page = visit("editor").post(preview, {"draft": json.dumps(draft)}).json()
    assert visit("viewer").post(preview, {"draft": json.dumps(draft)}).status_code == 403
    assert visit("editor").post(preview, {"draft": '{"root": 1}'}).status_code == 400
    assert panel.save() == draft
    assert tool.latest.instruction == "Changes the title from “Sales” to “Revenue”."
    assert visit("editor").get(preview).json() == page
    assert "not a valid view" in panel.send(restore="{").messages[0]


@pytest.mark.parametrize(
    "example", {each.component: each for each in EXAMPLES}.values(), ids=lambda each: each.component
)
def test_each_components_controls_stand_for_what_the_spec_says(example):
    tools = {each.name: each.definition for each in example.tools}
    draft = Draft(example.spec, context_of(example.definition, [example.result], tools=tools))
    for part in draft.parts:
        settings = Screen(draft, part, QueryDict()).settings
        # These start their part afresh, with a new label or new arguments.
        resetting = {"tool", "state", *(("aggregate", "field") if part.type == "metric" else ())}
        for setting in (each for each in settings if each.name in part.node.keys() - resetting):
            edited = draft.edited(setting.edits(*setting.values_in(QueryDict())))
            assert edited.view.top == draft.view.top, setting.name


def test_a_new_sample_is_not_taken_for_a_change(sales, tool, sample):
    panel = sales(type="table").press("Table")
    sample(tool, [row | {"till": 4} for row in ROWS])
    assert panel.send().draft is None
    assert "checked" in panel.control("till")


def test_rows_are_shown_another_way_and_things_get_their_heading(sales):
    panel = sales(**TABLE).press("Table")
    assert panel.set({"Show as": "List of things"}).root == {"type": "items", "sort": {"field": "day"}}
    assert panel.set({"Heading field": "shop"}).draft["fields"] == {"shop": {"role": "title"}}
    assert panel.set({"Show as": "Table"}).root["columns"][0] == "shop"


def test_fields_are_cleared_ticked_labelled_formatted_and_sorted(sales):
    panel = sales(**TABLE).press("Table").set({"day": False, "total": False})
    assert panel.draft is None
    assert panel.messages == ["Tick the fields to show. The preview keeps its fields until you do."]
    assert panel.save().startswith("Fields: Tick")
    panel.set({"shop": True, "staff › first › name": True})
    assert (panel.root["columns"], panel.messages) == (["shop", "/staff/0/name"], [])
    panel.set({"total": True, "Label of shop": "Branch", "Sort by": "total", "Direction": "Descending"})
    panel.step(("Format of total", "Money in major units (42 is 42.00)"), ("Currency", "12"))
    assert panel.messages == ["Write a currency code of three capitals, such as “EUR”."]
    assert panel.control("Currency")["value"] == "12"
    spec = panel.set({"Currency": "usd"}).save()
    assert spec["root"]["columns"] == ["total", "shop", "/staff/0/name"]
    assert spec["root"]["sort"] == {"field": "total", "order": "desc"}
    money = {"format": "money", "scale": "major", "currency": "USD"}
    assert spec["fields"] == {"shop": {"label": "Branch"}, "total": money}


def test_a_field_that_only_a_chart_shows_gets_a_scale_or_a_unit(sales):
    panel = sales(**CHART).press("Chart")
    assert "points (12.5 is 12.5%)" in panel.set({"Format of total": "Percent"}).messages[0]
    panel.set({"Format of total": "Percent in points (12.5 is 12.5%)"})
    assert (panel.draft["fields"], panel.root) == ({"total": {"format": "percent", "scale": "points"}}, CHART)
    panel.step(("Format of total", "Number"), ("Unit", "mm"))
    assert panel.draft["fields"] == {"total": {"format": "number", "unit": "mm"}}


def test_a_chart_is_added_changed_moved_and_removed(sales):
    chart = {"type": "chart", "kind": "line", "x": "day", "y": ["total"]}
    panel = sales(**TABLE).add("Chart")
    assert panel.root["children"] == [chart, TABLE]
    panel.set({"Chart type": "Bar", "Period": "Week"}).press("Move down")
    assert panel.root["children"] == [TABLE, chart | {"kind": "bar", "bucket": "week"}]
    assert panel.set({"X axis": "shop"}).root["children"][1] == chart | {"kind": "bar", "x": "shop"}
    assert panel.set({"Position": "Beside: Table"}).root["children"][0]["type"] == "grid"
    assert panel.press("Remove").root["children"][0]["children"] == [TABLE]


def test_figures_are_added_compared_and_removed(sales):
    panel = sales(type="stack", children=[{"type": "table"}]).add("Metric", ("Value", "total"))
    panel.step(("Compare with", "The previous row, by day"), ("A rise is", "Bad")).press(WHOLE_VIEW)
    assert "out of" in panel.add("Progress bar").messages[0]
    grid, progress, _ = panel.set({"Out of": "20"}).press("Add progress bar").root["children"]
    assert grid["children"] == [{"type": "metric", "label": "Total", "field": "total", "over": "day", "good": "down"}]
    assert progress == {"type": "progress", "field": "total", "max": 20}
    grid, _ = panel.press("Remove").press("Metric “Total”").set({"Compare with": "Nothing"}).root["children"]
    assert grid["children"] == [{"type": "metric", "label": "Total", "field": "total", "aggregate": "sum"}]


def test_a_fault_is_told_in_the_controls_words_and_stops_the_save(sales, tool):
    panel = sales(**TABLE)
    panel.send(restore=json.dumps({"root": desk.stack(CHART | {"x": "shop", "bucket": "week"}, TABLE)}))
    fault = "Chart: It does not fit the sample “Sample”. “Period” needs dates in “shop”, which holds “North”."
    assert panel.messages == [fault]
    assert (panel.save(), tool.versions.count()) == (fault, 1)
    assert panel.press("Chart").set({"Period": "Automatic"}).messages == []
    panel.press(WHOLE_VIEW).add("Button that opens a link")
    assert panel.messages == ["The new button that opens a link still needs: Link, Button text."]
    panel.set({"Link": "https://a.test/{{shopp}}", "Button text": "Open"}).press("Add button that opens a link")
    assert panel.messages == ["There is no field “shopp”. Did you mean “shop”?"]


@pytest.mark.parametrize(
    ("message", "wording"),
    [
        ('/root (chart), "y": There is no field "title" in it.', "Values: There is no field “title” in it."),
        (
            '/root (query): "ticket" requires "x". Give each in "arguments".',
            "“ticket” requires “x”. Give each in “Arguments”.",
        ),
        ('/root (Go): It gets "{{n}}". Write {"field": name} for the value.', "It gets “{{n}}”."),
        (
            "/root/show (query): It is inside the query at /root, and loops.",
            "It is inside the query above it, and loops.",
        ),
    ],
)
def test_a_message_loses_its_pointers_but_keeps_the_datas_own_names(message, wording):
    assert in_controls_words(message, {"x"}) == wording


def test_an_offer_shows_its_mapping_and_is_taken_with_the_mapping_as_changed(tickets):
    assert tickets.control("id for Open rows with ticket")["value"] == "field:id"
    tickets.set({"id for Open rows with ticket": "A fixed value"})
    assert tickets.draft is None
    assert tickets.press("Open rows with ticket").messages == ["Give the value."]
    tickets.set({"id for Open rows with ticket": "Row's subject"}).press("Open rows with ticket")
    assert tickets.root["detail"] == desk.query("ticket", {"id": {"field": "subject"}})
    assert "Open rows with ticket" not in tickets.buttons
    assert tickets.press("Add Load more").draft["more"]["argument"] == "page"
    assert tickets.set({"Argument for the page": "after"}).draft["more"] == {"argument": "after", "from": "/next"}


def test_a_query_a_form_and_a_button_are_built_by_hand_with_what_they_reload(tickets):
    tickets.press("Table").add("Query", ("Tool", "ticket"))
    assert tickets.messages == ["The new query still needs: id."]
    tickets.set({"id": "Row's id"}).press("Add query").press(WHOLE_VIEW).press("Table")
    tickets.add("Form", ("Tool", "reply"), ("id", "Row's id")).set({"private": "The user types it"})
    tickets.set({"Starts with: text": "Row's subject", "Query ticket": True, "The view's own call, tickets": False})
    _, query, form = tickets.root["detail"]["children"]
    assert query == desk.query("ticket", desk.OF_ROW, id="ticket")
    asked = {"fields": ["text", "private"], "values": {"text": {"field": "subject"}}}
    assert form == desk.REPLY | asked | {"refresh": ["ticket"]}
    form = tickets.set({"text": "A fixed value", "Value of text": "Done"}).root["detail"]["children"][2]
    assert (form["fields"], form["arguments"], "values" in form) == (["private"], desk.OF_ROW | {"text": "Done"}, False)
    assert "must ask for something" in tickets.set({"private": "Not sent"}).messages[0]

    tickets.press(WHOLE_VIEW).add("Button that calls a tool", ("Tool", "solve"), ("id", "Row's id"))
    tickets.set({"id": "A fixed value", "Value of id": "eleven"})
    assert tickets.messages == ["Type a whole number."]
    tickets.set({"id": "Choose (required)"})
    assert tickets.messages == ["“solve” requires “id”. Give each in “Arguments”."]
    tickets.set({"id": "Row's id"}).step(("Add a condition", "subject"), ("Test", "is not"))
    tickets.set({"Value to compare with": "Spam, Test"}).press(WHOLE_VIEW).press("Query ticket").press("Remove")
    [action] = tickets.save()["root"]["actions"]
    assert (action["arguments"], action["refresh"]) == (desk.OF_ROW, ["result"])
    assert {"field": "subject", "isNot": ["Spam", "Test"]} in [action["when"], *action["when"]]


def test_an_app_gets_queries_with_metrics_and_controls_that_feed_and_filter_them(visit, people, team, tools):
    panel = Adjust(visit("editor"), create_app(people.editor, team, "board", "What is open."))
    assert "Metric" not in panel.choices("Add a part")
    panel.step(("Add a part", "Query"))
    assert "desk/solve" not in panel.choices("Tool")
    panel.add("Query", ("Tool", "desk/tickets")).add("Metric").press(WHOLE_VIEW)
    panel.add("Control", ("It changes", "status")).set({"First value": "solved", "Choices": "open = To do\nsolved"})
    spec = panel.save()
    control, query = spec["root"]["children"]
    assert (spec["state"], query["arguments"]) == ({"status": "solved"}, {"status": {"$state": "status"}})
    assert control["options"] == [{"value": "open", "label": "To do"}, "solved"]
    assert '"aggregate": "count"' in json.dumps(query["show"])


def test_a_control_filters_rows_and_takes_its_state_away_with_its_last_use(sales):
    panel = sales(**TABLE).add("Control", ("It changes", "shop"))
    control, table = panel.root["children"]
    assert (control["options"], table["where"]) == (["North", "South"], {"field": "shop", "is": {"$state": "shop"}})
    panel.press("Remove").press("Table").set({"What is tested": "Remove this condition"})
    assert (panel.root["children"], "state" in panel.draft) == ([TABLE], False)
