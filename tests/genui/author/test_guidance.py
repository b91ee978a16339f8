"""What a small model is asked, through the real client."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from genui.author import Brief, NoChangeError, Prompts
from genui.author.guidance.cues import Wording, cued_values, read_cues, weigh_ops
from genui.author.guidance.facts import TESTS
from genui.author.guidance.parts import parts_of
from genui.author.material import Material
from genui.checks import Sample
from genui.edits import ops_in
from tests.genui.edits.orders import CHART, REFUND, ROWS, SPEC, TABLE, TOTAL, spec_of, stack
from tests.support.answers import edits, no_change, retitle

PROMPTS = Prompts()
SAMPLE = Sample("Sample", {}, {"content": [{"type": "text", "text": json.dumps(ROWS)}]})
BRIEF = Brief(SPEC, {"name": "list_orders"}, "", samples=[SAMPLE], other_tools={"refund": REFUND, "ship": {}})
SORT = {"op": "sort", "field": "amount", "order": "desc"}
HIDE = {"op": "hide_columns", "fields": ["buyer"]}


@pytest.fixture
def write(generate):
    def run(instruction, *replies, name="tiny:1b", prompts=PROMPTS, **changes):
        return generate(replace(BRIEF, instruction=instruction, **changes), replies, prompts=prompts, name=name)

    return run


def schema_of(body):
    return body["response_format"]["json_schema"]["schema"]


def only_edit(body):
    [branch] = schema_of(body)["properties"]["edits"]["items"]["anyOf"]
    return branch


def is_guided(body):
    return schema_of(body)["properties"]["edits"]["maxItems"] == 1


@pytest.mark.parametrize(
    ("instruction", "ops"),
    [
        ("the priciest at the top", [["sort"]]),
        ("get rid of the buyer", [["hide_columns"]]),
        ("get rid of the graph", [["remove"]]),
        ("show the status", [["add_columns"]]),
        ("bars instead of a line", [["set_chart_kind"]]),
        ("Buyer should be Client", [["rename_column"]]),
        ('change "Buyer" to "Client"', [["rename_column"]]),
        ('call it "Sorted by map"', [["rename_view"]]),
        ("hide the buyer and 5 per page", [["hide_columns"], ["set_page_size"]]),
        ("hide the buyer and the amount", [["hide_columns"]]),
        ("put the chart and the table in tabs", [["put_in_tabs"]]),
        ("cards, and the status as a badge", [["show_as"]]),
        ("Bitte nach Betrag ordnen", []),
        ("sort by amount, " * 30, []),
    ],
)
def test_words_and_the_view_point_to_edits(instruction, ops):
    parts = parts_of(Material(replace(BRIEF, instruction=instruction)), PROMPTS.cues)
    assert [part.ops for part in parts] == ops


def test_a_small_model_is_left_only_the_choices_that_the_request_leaves_open(write, scripted):
    draft = write("the priciest at the top", edits(SORT))
    assert draft.spec == spec_of(stack(TOTAL, CHART, TABLE | {"sort": {"field": "amount", "order": "desc"}}))
    offered = only_edit(scripted.bodies[0])["properties"]
    assert (offered["field"]["enum"], offered["order"]["enum"]) == (["amount"], ["desc"])


def test_an_option_is_required_where_the_words_ask_for_it_and_else_left_out(write, scripted):
    write("add a bar chart of the amount by week", retitle("Any"))
    chart = only_edit(scripted.bodies[0])
    assert "bucket" in chart["required"]
    assert chart["properties"]["bucket"]["enum"] == ["week"]
    assert not {"group", "aggregate", "title", "below"} & chart["properties"].keys()


def test_a_chart_over_time_is_by_its_date_and_split_by_the_field_that_is_named(write, scripted):
    write("add a chart of the amount over time, a separate line for each buyer", retitle("Any"))
    offered = only_edit(scripted.bodies[0])["properties"]
    assert (offered["x"]["enum"], offered["group"]["enum"]) == (["day"], ["buyer"])


def test_what_moves_is_told_from_where_it_goes(write, scripted):
    write("put the amount right after the order", retitle("Any"), definition={"name": "sales"})
    move = only_edit(scripted.bodies[0])
    assert [move["properties"][name]["enum"] for name in ("field", "to", "other")] == [["amount"], ["after"], ["order"]]
    assert "other" in move["required"]


def test_a_follow_up_is_about_the_field_of_the_instruction_before(write, scripted):
    write("oops, bring it back", retitle("Any"), history=["hide the status"])
    assert only_edit(scripted.bodies[0])["properties"]["fields"]["items"]["enum"] == ["status"]


def test_a_button_is_for_the_tool_that_is_named(write, scripted):
    write("a button to refund each", retitle("Any"))
    assert only_edit(scripted.bodies[0])["properties"]["tool"]["const"] == "refund"


def test_an_argument_is_bound_to_the_field_that_is_named_like_it(write, scripted):
    tool = {"name": "refund", "inputSchema": {"properties": {"order_id": {}, "note": {}}}}
    write("a button to refund each", retitle("Any"), other_tools={"refund": tool})
    arguments = only_edit(scripted.bodies[0])["properties"]["arguments"]["properties"]
    assert arguments == {"order_id": {"type": "string", "enum": ["{{order}}"]}, "note": {"$ref": "#/$defs/argument"}}


def test_a_message_must_hold_a_field_that_exists(write, scripted):
    write("a button that asks the chat about each", retitle("Any"))
    pattern = only_edit(scripted.bodies[0])["properties"]["message"]["pattern"]
    messages = ["Who is {{buyer}}?", "Who is {{client}}?", "Who is it?"]
    assert [bool(re.search(pattern, message)) for message in messages] == [True, False, False]


def test_a_filter_that_is_there_is_not_offered(write, scripted):
    write("a dropdown for who bought it, like the one for status", retitle("Any"))
    offered = only_edit(scripted.bodies[0])["properties"]["fields"]["items"]["enum"]
    assert offered == [name for name in ROWS[0] if name != "status"]


def test_two_changes_are_asked_for_one_at_a_time(write, scripted):
    draft = write("hide the buyer, and sort by amount", edits(HIDE), edits(SORT))
    table = draft.spec["root"]["children"][-1]
    assert (table["columns"], table["sort"]["field"]) == (["order", "amount"], "amount")
    assert [ops_in(schema_of(body)) for body in scripted.bodies] == [{"hide_columns"}, {"sort"}]


def test_a_repair_has_the_whole_prompt_and_every_edit(write, scripted):
    draft = write("sort by amount", edits(SORT | {"field": "nowhere"}), retitle("Sales"))
    assert draft.spec["title"] == "Sales"
    assert [is_guided(body) for body in scripted.bodies] == [True, False]
    assert "nowhere" in scripted.bodies[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("instruction", "name"), [("sort by amount", "large:70b"), ("nach Betrag ordnen", "tiny:1b"), ("", "tiny:1b")]
)
def test_without_a_small_model_and_a_cue_nothing_is_guided(write, scripted, instruction, name):
    write(instruction, edits(SORT), name=name)
    assert not is_guided(scripted.bodies[0])


def test_an_empty_file_of_cues_turns_guidance_off(write, scripted, tmp_path):
    (tmp_path / "cues.md").touch()
    write("sort by amount", edits(SORT), prompts=Prompts(tmp_path))
    assert not is_guided(scripted.bodies[0])


def test_custom_code_is_not_offered_where_it_is_forbidden(write, scripted):
    with pytest.raises(NoChangeError):
        write("show it as a kanban board", no_change("No edit does that."), allows_custom=False)
    assert "write_custom_code" not in ops_in(schema_of(scripted.bodies[0]))


def test_a_guided_prompt_has_the_style_guide_and_what_came_before_but_no_secret(write, scripted):
    secret = "hunter2-hunter2"
    told = {"history": [f"sort by {secret}"], "style_guide": f"Sentence case, {secret}", "secrets": [secret]}
    write(f"call it {secret}", retitle("Sales"), **told)
    sent = json.dumps(scripted.bodies[0])
    assert is_guided(scripted.bodies[0])
    assert secret not in sent
    for text in ("sort by", "Sentence case,", "call it"):
        assert f"{text} [redacted]" in sent


def test_a_secret_is_not_cut_in_two_with_the_request(write, scripted):
    write("call it swordfish and hide tuna", retitle("Sales"), retitle("Sales"), secrets=["swordfish and hide tuna"])
    assert "swordfish" not in json.dumps(scripted.bodies)


def test_a_narrowed_list_keeps_the_bound_of_its_edit(write, scripted):
    rows = [{f"part{letter}": letter for letter in "abcdefgh"} | row for row in ROWS]
    sample = Sample("Sample", {}, {"content": [{"type": "text", "text": json.dumps(rows)}]})
    write("add a dropdown", retitle("Any"), samples=[sample])
    assert only_edit(scripted.bodies[0])["properties"]["fields"]["maxItems"] == 6


@pytest.mark.parametrize(
    ("request_", "earlier", "facts", "weight"),
    [
        ("Ranked, please", "", [], 5),
        ("don't rank", "", [], 0),
        ("cranky", "", [], 0),
        ("rank it", "", ["field"], 7),
        ("again", "rank them", [], 3),
        ("rank the bars", "", [], 4),
    ],
)
def test_the_weights_of_the_cues_that_hold_add_up(request_, earlier, facts, weight):
    cues = read_cues(
        """
        $rank = rank*, order by
        sort 5: $rank & !dont
        sort 2: <field>
        sort 3: earlier $rank
        sort -1: bars
        """
    )
    assert weigh_ops(Wording.of(request_, earlier, facts), cues, ["sort"])["sort"] == weight


def test_only_the_weightiest_values_are_kept():
    cues = read_cues("kind=bar 1: bars\nkind=line 2: line\nkind=area 2: line\norder=asc 1: up")
    assert cued_values(Wording.of("bars or a line", "", []), cues) == {"kind": ["line", "area"], "order": []}


def test_every_fact_is_documented():
    manual = (Path(__file__).parents[3] / "docs" / "small-models.md").read_text(encoding="utf-8")
    assert [fact for fact in TESTS if f"`<{fact}>`" not in manual] == []
