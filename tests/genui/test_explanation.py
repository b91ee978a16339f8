from genui.explanation import explain
from genui.spec import STANDARD_SPEC, validate_spec
from tests.support.desk import APP, BOARD, DESK, ON_DUTY, REPLY, SOLVE, TOOLS, query, stack, table

ROW = "a row of “/tickets” in the result of tickets"


def told(spec, before=None, definition=TOOLS["tickets"]):
    """The explanation's lines by section. Details are indented, and a mark comes first."""

    def lines(sentences, indent=""):
        for each in sentences:
            yield indent + (f"[{each.change}] " if each.change else "") + each.text
            yield from lines(each.details, "  ")

    spec, before = (each and validate_spec(each if "root" in each else {"root": each}) for each in (spec, before))
    return {each.kind: list(lines(each.sentences)) for each in explain(spec, definition, TOOLS, before)}


def test_the_explanation_says_what_is_read_and_written_with_which_arguments():
    assert told(DESK) == {
        "opens": ["The view shows the result of tickets, which the chat has called."],
        "clicks": [
            "“Run”, under “Inputs”, calls tickets again.",
            "  The person types the arguments.",
            "“Load more” reads the next page of tickets.",
            "  “after” is “/next” of the page before.",
            "The control “Status” reads tickets again.",
            "  The state “status” starts as that argument of the chat's call to tickets"
            " and is chosen by the person in the control “Status”.",
            "When a row of the table is opened, the view reads ticket.",
            f"  “id” is the field “id” of {ROW}.",
        ],
        "writes": [
            "When a row of the table is opened, the form “Reply” calls reply.",
            "  “id” is the field “id” of the answer of ticket.",
            "  “text” is typed by the person.",
            "  Afterwards, the view reads ticket again.",
            "The button “Solve” on each row of the table calls solve.",
            f"  “id” is the field “id” of {ROW}.",
            "  This is there only while the field “status” is “open”.",
            "  Afterwards, the view reads tickets again.",
        ],
        "sends": [],
    }


def test_an_app_reads_only_its_queries():
    opens = ["The view reads on_duty.", "The view reads tickets.", "  “status” is always “open”."]
    assert told(BOARD, definition=APP) == {"opens": opens, "clicks": [], "writes": [], "sends": []}


def test_a_query_behind_a_click_is_not_read_on_opening():
    tabs = {"type": "tabs", "tabs": [{"label": name, "children": [ON_DUTY]} for name in "AB"]}
    fold = {"type": "section", "title": "C", "collapsed": True, "children": [ON_DUTY]}
    spec = {"state": {"n": None}, "root": stack(tabs, fold, query("ticket", {"id": {"$state": "n"}}))}
    explanation = told(spec, definition=APP)
    assert explanation["opens"] == ["The view reads on_duty."]
    assert [line.partition(",")[0] for line in explanation["clicks"] if line[0] != " "] == [
        "When the tab “B” is chosen",
        "When the section “C” is unfolded",
        "When the state “n” gets a value",
    ]


def test_a_changed_argument_and_a_lost_condition_are_marked():
    changed = {"label": "Solve", "tool": "solve", "arguments": {"id": {"field": "subject"}}}
    assert told(table(actions=[changed]), table(actions=[SOLVE]))["writes"] == [
        "[changed] The button “Solve” on each row of the table calls solve.",
        f"  [new] “id” is the field “subject” of {ROW}.",
        f"  [removed] “id” is the field “id” of {ROW}.",
        "  [removed] This is there only while the field “status” is “open”.",
    ]


def test_only_what_the_earlier_spec_lacks_is_new():
    explanation = told(table(actions=[SOLVE], detail=REPLY), table(actions=[SOLVE]))
    marked = [line for lines in explanation.values() for line in lines if "[" in line]
    assert marked == ["[new] When a row of the table is opened, the form “Reply” calls reply."]


def test_a_write_is_marked_when_its_state_is_set_from_another_field():
    def picking(field):
        pick = {"label": "Pick", "set": {"n": {"field": field}}}
        solve = {"type": "button", "label": "Solve", "tool": "solve", "arguments": {"id": {"$state": "n"}}}
        return {"state": {"n": None}, "root": stack(table(actions=[pick]), solve)}

    assert told(picking("subject"), picking("id"))["writes"][:3] == [
        "[changed] The button “Solve” calls solve.",
        "  “id” is the state “n”.",
        f"  [new] The state “n” starts with no value and is set by the button “Pick” to the field “subject” of {ROW}.",
    ]


def test_custom_code_is_told_with_its_tools_and_marked_when_it_changes():
    def code(script):
        return {"type": "custom", "html": "<p></p>", "script": script, "tools": ["ticket", "solve", "gone"]}

    explanation = told(code("let b"), code("let a"))
    assert "[changed] The code of the custom component can call ticket." in explanation["clicks"]
    assert [line for line in explanation["writes"] if line[0] != " "] == [
        f"[changed] The code of the custom component can call {tool}." for tool in ("solve", "gone")
    ]


def test_links_and_messages_are_told_in_full_with_hidden_characters_spelt_out():
    address = "https://example.com/" + "a" * 200 + "?{{subject}}"
    actions = [{"label": "Open\u202e", "url": address}]
    assert told(table(actions=actions), STANDARD_SPEC)["sends"] == [
        r"[new] The button “Open\u202e” on each row of the table opens a link.",
        f"  It is “{address}”, filled in with the field “subject” of {ROW}.",
    ]


def test_a_rerun_that_changes_a_writes_argument_is_told():
    switch = {"label": "Switch", "rerun": True, "arguments": {"status": {"field": "subject"}}}
    solve = {"type": "button", "label": "Solve", "tool": "solve", "arguments": {"id": {"$state": "status"}}}
    origins = told(stack(table(actions=[switch]), solve))["writes"][2]
    assert origins.endswith(f"and is set by the button “Switch” to the field “subject” of {ROW}.")


def test_an_address_that_is_filled_in_with_data_is_told():
    text = {"type": "text", "text": "See [help](https://a.example/help) or [this](https://a.example/?q={{ next }})."}
    assert told(text)["sends"] == [
        "The paragraph has an address with data in it.",
        "  It is “https://a.example/?q={{ next }}”, filled in with the field “next” of the result of tickets.",
    ]
