"""Each case is one way in which services wrap a thing, and what the first row must then lead with."""

import pytest

from genui.lookup import resolve
from tests.genui.runtime.roles.support import NAMES, TITLES, blocks, cards, each, moment, texts_of, things, uuid

WHEN = "Mar 20, 2020, 09:00"


def user(n):
    return {"id": 900 + n, "login": NAMES[n].split()[0].lower(), "name": NAMES[n], "url": "https://api.example/u/1"}


CONVENTIONS = {
    "a flat record with addresses for programs": (
        each(
            lambda n: {
                "url": f"https://api.example/issues/{n}",
                "html_url": f"https://code.example/issues/{n}",
                "id": 2761033900 + n,
                "number": 48 - n,
                "title": TITLES[n],
                "user": user(n),
                "labels": [{"id": 1, "name": "bug", "color": "ff0000"}],
                "state": "open",
                "comments": n + 4,
                "created_at": moment(n),
                "body": "Long words",
            }
        ),
        [
            *("#48 Printer jams", "Open (info)", "User: Ada Quill", f"Created at: {WHEN}", "Labels: bug"),
            *("Comments: 4", "https://code.example/issues/0"),
        ],
    ),
    "an envelope of fields": (
        each(
            lambda n: {
                "self": "https://x.example/rest/api/3/issue/5",
                "key": f"DOCK-{n + 1}",
                "fields": {"summary": TITLES[n], "status": {"name": "Blocked"}, "priority": {"name": "Highest"}},
            }
        ),
        ["DOCK-1 Printer jams", "Blocked (danger)", "Priority: Highest"],
    ),
    "edges and nodes": (
        {
            "data": {
                "issues": {
                    "edges": each(
                        lambda n: {
                            "cursor": uuid(n),
                            "node": {"title": TITLES[n], "labels": {"nodes": [{"name": "ui"}, {"name": "ios"}]}},
                        }
                    ),
                    "pageInfo": {"hasNextPage": False},
                }
            }
        },
        ["Printer jams", "Labels: ui, ios"],
    ),
    "pairs of a name and a value": (
        each(
            lambda n: {
                "id": uuid(n),
                "snippet": "It&#39;s broken",
                "payload": {
                    "headers": [
                        {"name": "X-Spam", "value": "no"},
                        *[
                            {"name": "From", "value": f'"{NAMES[n]}" <a@x.example>'},
                            {"name": "Subject", "value": TITLES[n]},
                        ][:: 1 if n % 2 else -1],
                    ]
                },
            }
        ),
        ["Printer jams", "From: Ada Quill", "It's broken"],
    ),
    "properties that state their type": (
        each(
            lambda n: {
                "id": uuid(n),
                "properties": {
                    "Effort": {"id": "a", "type": "number", "number": 3},
                    "Step": {"id": "b", "type": "status", "status": {"name": "Done"}},
                    "Who": {"id": "c", "type": "people", "people": [{"name": NAMES[n]}]},
                    "Task": {
                        "id": "d",
                        "type": "title",
                        "title": [{"type": "text", "plain_text": TITLES[n], "annotations": {}}],
                    },
                },
            }
        ),
        ["Printer jams", "Done (success)", "Who: Ada Quill"],
    ),
    "an amount with its currency, and a number for a name": (
        each(
            lambda n: {
                "id": f"gid://shop/Order/{n}",
                "name": f"#{3187 - n}",
                "financialStatus": "PARTIALLY_REFUNDED",
                "totalPrice": {"amount": "227.2", "currencyCode": "USD"},
                "customer": {"firstName": "Ada", "lastName": "Quill"},
            }
        ),
        ["#3187", "Partially refunded (warning)", "Total price: $227.20", "Customer: Ada Quill"],
    ),
    "a status that reports trouble further in": (
        each(
            lambda n: {
                "metadata": {"name": f"web-{n}", "uid": uuid(n)},
                "status": {
                    "phase": "Running",
                    "containerStatuses": [{"state": {"waiting": {"reason": "CrashLoopBackOff"}} if not n else {}}],
                },
            }
        ),
        ["web-0", "CrashLoopBackOff (danger)"],
    ),
    "a reading with its unit among the attributes": (
        each(
            lambda n: {
                "entity_id": f"sensor.room_number_{n}",
                "state": ["8.4", "81", "unavailable", "2"][n],
                "attributes": {"friendly_name": TITLES[n], "unit_of_measurement": ["°C", "%", "%", "W"][n]},
            }
        ),
        ["Printer jams", "State: 8.4 °C"],
    ),
    "a hit around its document": (
        each(lambda n: {"added_at": moment(n), "track": {"name": TITLES[n], "id": uuid(n), "artists": [user(n)]}}),
        ["Printer jams", "Artists: Ada Quill", f"Added at: {WHEN}"],
    ),
    "rows that only bundle things": (
        each(
            lambda n: {
                "BundleId": uuid(n),
                "Machines": [{"Id": uuid(n), "Tags": [{"Key": "Name", "Value": f"db-{n}"}]}],
            }
        ),
        ["db-0"],
    ),
    "a value beside its wording": (
        things(state={"value": "2", "display_value": "In Progress"}),
        ["Printer jams", "In Progress (info)"],
    ),
    "a person, whose title is a job": (
        each(
            lambda n: {"id": uuid(n), "profile": {"firstName": NAMES[n][:3], "lastName": "Quill", "title": "Engineer"}}
        ),
        ["Ada Quill"],
    ),
    "references to other records": (
        things(
            TotalAmt=362.07, CurrencyRef={"value": "USD", "name": "Dollar"}, CustomerRef={"value": "2", "name": "Oak"}
        ),
        ["Printer jams", "Total amount: $362.07", "Customer: Oak"],
    ),
    "a sender that is mostly white space": (
        things(**{"from": "Ada" + " " * 1900 + "<a@x.example>"}),
        ["Printer jams", "From: Ada"],
    ),
    "keys with a namespace": (
        each(
            lambda n: {
                "id": 2210 + n,
                "fields": {"System.Title": TITLES[n], "System.AssignedTo": {"displayName": NAMES[n]}},
            }
        ),
        ["#2210 Printer jams", "Assigned to: Ada Quill"],
    ),
    "custom fields, below lists of one": (
        {
            "boards": [
                {
                    "id": 7,
                    "page": {
                        "items": [
                            row
                            | {
                                "state": "active",
                                "column_values": [
                                    {"id": "c1", "text": "Stuck", "value": "{}", "column": {"title": "Status"}}
                                ],
                            }
                            for row in things()
                        ]
                    },
                }
            ]
        },
        ["Printer jams", "Stuck (danger)"],
    ),
    "a name that every row shares": (
        each(lambda n: {"id": uuid(n), "project_name": "docs", "trigger": {"commit_message": TITLES[n]}}),
        ["Printer jams"],
    ),
    "files under their keys": (
        each(
            lambda n: {
                "Key": f"logs/{n}.gz",
                "ETag": f'"{n}feceb66ffc86f38"',
                "Size": 734003200 + 10**8 * n,
                "LastModified": moment(n),
            }
        ),
        ["logs/0.gz", f"Last modified: {WHEN}", "Size: 734 MB"],
    ),
    "an amount that is also written out": (
        things(value=4200, currency="USD", formatted_value="$4,200"),
        ["Printer jams", "Value: $4,200.00"],
    ),
    "a commit": (
        each(
            lambda n: {
                "sha": f"{n}dcb09b5" * 5,
                "commit": {"message": f"{TITLES[n]}\n\nWhy.", "author": {"name": NAMES[n], "date": moment(n)}},
            }
        ),
        ["0dcb09b Printer jams", "Commit author: Ada Quill", f"Author date: {WHEN}"],
    ),
}


@pytest.mark.parametrize(("data", "expected"), CONVENTIONS.values(), ids=list(CONVENTIONS))
def test_a_row_leads_with_what_people_look_for_and_nothing_else(data, expected):
    assert [text.replace("\N{NO-BREAK SPACE}", " ") for text in cards(data)[0]] == expected


def test_python_finds_a_pair_by_its_name_too():
    mail = {"headers": [{"name": "To", "value": "a"}, {"name": "subject", "value": "b"}]}
    assert resolve(mail, "/headers/Subject") == "b"
    assert resolve([{"id": "c1", "text": "Stuck", "value": "{}", "column": {"title": "Status"}}], "/Status") == "Stuck"


def test_a_reply_is_by_its_writer_and_not_by_the_customer():
    reply = {
        "id": 66001,
        "body": "Fixed",
        "customer": user(1),
        "createdBy": user(0),
        "assignedTo": user(2),
        "createdAt": moment(0),
    }
    assert cards({"_embedded": {"threads": [reply, reply]}, "page": {"size": 25}})[0] == ["Ada Quill", WHEN, "Fixed"]


def test_blocks_between_rules_stay_whole_even_with_bullets_in_them():
    block = "Event: {}\nArea: Coast\nDescription: * WHAT...Wind.\n\n* WHEN...Friday.\nInstructions: Stay in."
    assert [card[0] for card in cards("\n\n---\n\n".join(map(block.format, TITLES)))] == TITLES


def test_notes_in_discussions_are_one_thread():
    note = {"id": 7000, "type": None, "body": "I can see it", "author": user(0), "created_at": moment(0)}
    discussions = each(lambda n: {"id": uuid(n), "individual_note": True, "notes": [note]})
    assert cards(discussions) == [["Ada Quill", WHEN, "I can see it"]] * 4


def test_one_thing_is_a_page_with_its_body_and_its_lists():
    comments = each(
        lambda n: {"id": uuid(n), "user": user(n), "body": f"<p>Seen {n} times</p>", "created_at": moment(n)}
    )
    ticket = things(status="open", description="It jams on tray two.")[0] | {"comments": {"nodes": comments}}
    texts = texts_of(blocks({"data": {"ticket": ticket}}))
    assert texts[1:7] == ["Printer jams", "Open (info)", "It jams on tray two.", "Comments", "Ada Quill", WHEN]
    assert texts[7] == "Seen 0 times"


def test_a_thing_with_no_name_is_not_headed_by_one_of_its_figures():
    order = {
        "id": uuid(0),
        "location_id": uuid(1),
        "state": "OPEN",
        "total": 24.25,
        "tip_amount": 2.5,
        "currency": "USD",
    }
    assert texts_of(blocks({"order": order}))[1] == "Order"


def test_the_total_of_an_invoice_is_not_the_number_of_its_lines():
    lines = {"data": [{"id": uuid(1), "description": "Plan", "amount": 9.5, "currency": "EUR"}], "has_more": False}
    invoice = {"id": uuid(0), "number": "A-1", "status": "open", "total": 159900, "lines": lines}
    assert not [text for text in texts_of(blocks(invoice)) if "in all" in text]
    assert "214 in all" in texts_of(blocks({"tickets": things(), "total_count": 214}))


def test_a_spec_overrules_a_role_and_chooses_the_fields():
    rows = things(status="open", owner_name="Ada Quill", city=["Oslo", "Lima", "Graz", "Pune"])
    assert cards(rows, fields={"city": {"role": "title"}})[0][0] == "Oslo"
    root = {"type": "items", "fields": ["title", "id", {"field": "city", "role": "state"}]}
    assert cards(rows, root)[0] == ["Printer jams", "Oslo (neutral)", f"ID: {uuid(0)}"]


def test_a_record_that_is_named_for_programs_is_no_part_of_a_label():
    embedded = {"author": {"id": 3, "name": "Ada Quill"}, "shop": {"id": 1}}
    post = things(status="open", body="Long words")[0] | {"_embedded": embedded}
    assert "Author: Ada Quill" in texts_of(blocks(post))
