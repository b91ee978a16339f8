"""Codes, constants and keys are put in the words that a service's own pages use."""

import pytest

from genui.dialects import ToolView, outline
from genui.spec import validate_spec
from tests.genui.dialects.test_outline import flat
from tests.genui.runtime.roles.support import NAMES, blocks, cards, each, moment, texts_of, things, uuid
from tests.support.host.views import result_of

WORDED = "@OData.Community.Display.V1.FormattedValue"
CARD = {"card": {"card_brand": "VISA", "last_4": "4242"}}
TIMES = {"created_at": "2019-01-01T10:00:00Z"}

# The fields of each row, the tool's name, and texts that the first row has.
SHOWN = {
    "codes with annotations": (
        {"statecode": 1, f"statecode{WORDED}": "Won", "_ownerid_value": uuid(7), f"_ownerid_value{WORDED}": "Ada"},
        "search",
        ["Won (success)", "Owner: Ada"],
    ),
    "a member of a Python enumeration": ({"status": "OrderStatus.REJECTED"}, "search", ["Rejected (danger)"]),
    "a sum that is written out": ({"total": "$12,500.00", "status": "paid"}, "search", ["Total: $12,500.00"]),
    "a deal's whole amount": (
        {"amount": "48000", "deal_currency_code": "USD", "dealstage": "closedwon"},
        "search",
        ["Amount: $48,000.00"],
    ),
    "a bill's whole amount": ({"total": 1150, "currency": "EUR", "due_date": "2999-01-01"}, "x", ["Total: €1,150.00"]),
    "a currency under the name of a price's unit": ({"price": "0.75", "price_unit": "USD"}, "x", ["Price: $0.75"]),
    "a payment card": (
        {"status": "paid", "card_details": [CARD, *[{"card": CARD["card"] | {"last_4": "1881"}}] * 3]},
        "search",
        ["Card details card: Visa •••• 4242"],
    ),
    "a file's sort and its last change": (
        {"name": NAMES, "mimeType": ["application/pdf", *["text/plain"] * 3], "modified_at": moment(0), **TIMES},
        "search",
        ["Type: PDF", "Modified at: Mar 20, 2020, 09:00"],
    ),
    "a monitor's last change of state": (
        {"state": "OK", "state_modified": moment(0), **TIMES},
        "list_monitors",
        ["State modified: Mar 20, 2020, 09:00"],
    ),
    "a task that two fields say is done": (
        {"completed": True, "completed_at": moment(0)},
        "search",
        ["Completed (success)"],
    ),
    "a vague state says what it is about": ({"financial_status": "pending"}, "search", ["Payment pending (warning)"]),
    "a part that is out of step": (
        {"health": "Healthy", "report": {"sync": {"status": "OutOfSync"}}},
        "search",
        ["Healthy (success)", "Out of sync (warning)"],
    ),
    "a suite with a failed case": ({"cases": [[{"name": "a", "status": "FAILED"}]] * 4}, "x", ["Failed (danger)"]),
    "a confirmed defect is not good news": ({"status": "CONFIRMED", "severity": "MAJOR"}, "x", ["Confirmed (info)"]),
    "an advisory's severity": ({"state": "fixed", "advisory": {"severity": "high"}}, "x", ["Advisory severity: high"]),
    "a step that is done": ({"status": "UPDATE_COMPLETE"}, "search", ["Update complete (success)"]),
    "a step that was undone": ({"status": "UPDATE_ROLLBACK_COMPLETE"}, "x", ["Update rollback complete (warning)"]),
    "a product that is not in stock": ({"in_stock": False}, "search", ["Out of stock (danger)"]),
    "a state after a pictograph": ({"status": "❌ error"}, "search", ["Error (danger)"]),
    "a flag that tells rows apart": ({"isShared": [True, False, False, True]}, "search", ["Shared (neutral)"]),
    "a title with a hash": (
        {"title": f"Sync to {'5fe1' * 10} failed", "status": "open"},
        "x",
        ["Sync to 5fe15fe failed"],
    ),
    "a resource's own name": ({"title": [f"projects/a/jobs/b{n}" for n in range(4)], **TIMES}, "search", ["b0"]),
    "a text in one language": ({"title": [{"en-US": name} for name in NAMES]}, "search", ["Ada Quill"]),
    "votes beside comments": (
        {"url": "https://x.example/1", "body": "Hi", "score": [842, 3, 4, 5], "comment_count": 2},
        "search",
        ["Score: 842"],
    ),
    "a hit's first match": ({"matches": [[{"context": "Tray two", "start": 4}]] * 4}, "search", ["Tray two"]),
    "marks around a match": ({"excerpt": "Tray @@@hl@@@two@@@endhl@@@", **TIMES}, "search", ["Tray two"]),
}

HIDDEN = {
    "the state of a detail": ({"EmailStatus": ["EmailSent", "NotSet"] * 2, "Balance": 0.5}, "(neutral)"),
    "a state that another says in full": ({"state": "exited", "status": "Exited (1) 2 hours ago"}, "(neutral)"),
    "the state of what all rows belong to": ({"status": ["ok", "skipped"] * 2, "run": {"status": "failed"}}, "failed"),
    "a word for nothing": ({"author": ["N/A", *NAMES[1:]], "status": "open"}, "N/A"),
    "a template": ({"message": "{{#is_alert}}Too high{{/is_alert}}", "status": "OK"}, "{{"),
    "a colour and a place in a list": ({"color": ["berry_red", "blue"] * 2, "childOrder": [1, 2, 3, 4]}, ": "),
    "a level beside a priority": ({"status": "unresolved", "priority": "high", "level": "error"}, "Error"),
    "a currency beside a due date in Unix time": ({"total": 1150, "currency": "EUR", "due_date": 1584694800}, "€"),
}


@pytest.mark.parametrize(("fields", "name", "wanted"), SHOWN.values(), ids=SHOWN)
def test_a_row_shows(fields, name, wanted):
    first = [text.replace("\xa0", " ") for text in cards(things(**fields), name=name)[0]]

    assert set(wanted) <= set(first), first


@pytest.mark.parametrize(("fields", "unwanted"), HIDDEN.values(), ids=HIDDEN)
def test_a_row_leaves_out(fields, unwanted):
    assert unwanted not in " ".join(cards(things(**fields))[0])


def test_an_output_schema_words_a_coded_state():
    row = {"id": {}, "title": {}, "status": {"description": "2 = Open, 3 = Pending, 4 = Resolved"}}
    tool = {"name": "search", "inputSchema": {}, "outputSchema": {"type": "array", "items": {"properties": row}}}
    view = ToolView(validate_spec({"root": {"type": "auto"}}), tool)

    texts = texts_of(flat(outline.outline(view, {}, result_of(things(status=[2, 4, 3, 2])))))

    assert {"Open (info)", "Resolved (success)", "Pending (warning)"} <= set(texts)


def test_a_page_leaves_out_what_says_nothing():
    [thing, *_] = things(
        status="open",
        attributes={"type": "Account", "url": "/services/1"},
        num_likes=0,
        allow_attachments=True,
        plugin="none",
        photo_url="/images/1",
        SLA__c="Silver",
    )

    assert texts_of(blocks(thing))[1:] == ["Printer jams", "Open (info)", "SLA: Silver"]


def test_a_customer_is_not_their_own_author():
    rows = each(lambda n: {"customer": {"id": uuid(n), "first_name": NAMES[n], "last_name": "Jr", "a": "", "b": ""}})

    assert cards(rows)[0] == ["Ada Quill Jr"]


def test_names_with_long_numbers_for_ids_are_things():
    assert cards(each(lambda n: {"gid": f"120455512345678{n}", "name": NAMES[n]}))[0] == ["Ada Quill"]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("shop_list_orders", "Orders"),
        ("API-retrieve-a-page", "Page"),
        ("GLOBAL_QUOTE", "Global quote"),
        ("DescribeAlarms", "Describe alarms"),
        ("order_get_by_id", "Order get by ID"),
    ],
)
def test_a_view_is_titled_by_what_its_tool_gives(name, title):
    assert texts_of(blocks(things(), name=name))[0] == title


def test_ids_are_looked_up_in_the_tables_beside_the_answer():
    related = {
        "users": {"u1": {"id": "u1", "name": "Ada"}},
        "workflows": {"5": {"id": 5, "name": "Main", "states": [{"id": 5, "name": "Done"}]}},
    }
    first, *others = cards({"stories": things(owner_ids=[["u1"]] * 4, workflow_state_id=5), "related": related})

    assert {"Done (success)", "Owner: Ada"} <= set(first)
    assert len(others) == 3


def test_a_page_shows_each_part_that_is_in_trouble():
    parts = {"sync": {"status": "OutOfSync"}, "health": {"status": "Degraded"}, "operationState": {"phase": "Failed"}}

    assert {"Health degraded (warning)", "Operation failed (danger)"} <= set(texts_of(blocks(things(status=parts)[0])))


def test_a_thing_by_itself_says_that_it_is_on():
    assert "Active (success)" in texts_of(blocks(things(active=True)[0]))
    assert cards(things(active=True))[0] == ["Printer jams"]
