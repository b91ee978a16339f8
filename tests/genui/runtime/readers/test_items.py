"""Answers that servers write for people to read, in Markdown or in blocks of text."""

import json
import re

import pytest

from genui.redaction import redact_result
from tests.genui.runtime.readers import answers
from tests.genui.runtime.readers.support import cases, contents, read, text_result


def rows(header, *lines):
    return [dict(zip(header.split("|"), line, strict=True)) for line in lines]


LISTS = {
    "blocks whose bodies have paragraphs, headings and colons": (
        answers.SEARCH,
        rows(
            "Title|URL|Content",
            (
                "Brewing sencha",
                "https://a.example/sencha",
                "# Sencha\n\nUse water at **70 °C**.\n\nNote: boiling water makes it bitter.",
            ),
            ("Water for tea", "https://b.example/water", "Soft water is best.\n\n1. Filter it\n2. Boil it once"),
        ),
    ),
    "sections under linked references": (
        answers.SECTIONS,
        rows(
            "Title|URL|Reference|Status|Users|Culprit",
            (
                "TypeError: cart is undefined",
                "https://errors.example/SHOP-4F",
                "SHOP-4F",
                "unresolved",
                41,
                "pay(cart.js)",
            ),
            ("Timeout in /orders", "https://errors.example/SHOP-51", "SHOP-51", "resolved", 3, "list"),
        ),
    ),
    "sections with bodies": (
        answers.SECTIONS_WITH_BODIES,
        rows(
            "Title|Reference|Status|Assignee|Text",
            ("Fix login", "ENG-12", "Todo", "Ann", "It fails on Safari.\n\n### Steps\nSign in twice."),
            ("Add export", "ENG-14", "Done", "Bo", "As CSV."),
        ),
    ),
    "bulleted records between rules, under a legend": (
        answers.RULED,
        rows(
            "Title|Library ID|Description|Trust Score",
            ("Kettle", "/tea/kettle", "Boils `water`", 9.1),
            ("Pot", "/tea/pot", "Holds tea", 7),
        ),
    ),
    "items that lack some facts": (
        answers.TASKS,
        rows(
            "Title|Due|Priority|Description",
            ("Buy milk", "2026-03-02", 4, None),
            ("Call the bank", None, None, None),
            ("Book the train", "2026-03-04", 1, "Window seat"),
        ),
    ),
    "quoted titles with facts on their line": (
        answers.EVENTS,
        rows(
            "Title|Starts|Ends|ID|Link",
            ("Standup", "2026-03-02T09:00:00Z", "2026-03-02T09:15:00Z", "e1", "https://cal.example/e1"),
            ("Lunch (team)", "2026-03-02T12:00:00Z", "2026-03-02T13:00:00Z", "e2", "https://cal.example/e2"),
        ),
    ),
    "labelled titles": (
        answers.FILES,
        rows(
            "Title|ID|Size|Modified|Link",
            ("Budget", "f1", 120, "2026-03-01", "https://files.example/f1"),
            ("Plan", "f2", 80, "2026-02-01", "https://files.example/f2"),
        ),
    ),
    "an address on a line of its own": (
        answers.ISSUES,
        rows(
            "Title|Reference|Status|URL",
            ("Fix login", "ENG-1", "Todo", "https://issues.example/ENG-1"),
            ("Export: add CSV", "ENG-2", "Done", "https://issues.example/ENG-2"),
        ),
    ),
    "facts between bars": (
        answers.STORIES,
        rows("Title|Points|Author|Comments", ("Show: a tiny kettle", 120, "ann", 40), ("Why tea cools", 8, "bo", 0)),
    ),
    "links with a remark": (
        answers.LINKS,
        rows(
            "Title|URL|Text",
            ("Brewing sencha", "https://a.example/sencha", "Two minutes, at 70 °C."),
            ("Water [2026]", "https://b.example/water_(soft)", "Soft water is best."),
        ),
    ),
    "one line each": (
        answers.ONE_LINERS,
        rows("Title|ID|Status", ("Website", 123, "open"), ("Spring sale (EU)", 124, "closed")),
    ),
    "references without bullets": (
        "ENG-1: Fix login [Todo]\nENG-2: Export (Done) - by Friday",
        rows(
            "Title|Reference|Status|Text",
            ("Fix login", "ENG-1", "Todo", None),
            ("Export", "ENG-2", "Done", "by Friday"),
        ),
    ),
    "a link after a reference, or at the end": (
        "- ENG-1: [Fix login](https://a.example)\n- ENG-2: Export - [View](https://b.example)",
        rows(
            "Title|Reference|URL", ("Fix login", "ENG-1", "https://a.example"), ("Export", "ENG-2", "https://b.example")
        ),
    ),
    "a list of one": (
        "Found 1 result:\n\n1. Tea\n   URL: https://a.example",
        [{"Title": "Tea", "URL": "https://a.example"}],
    ),
    "periods under headings": (
        answers.AGENDA,
        rows(
            "Title|Start|End|Section",
            ("Standup", "2026-03-02 09:00", "2026-03-02 09:30", "Monday"),
            ("Lunch", "2026-03-02 12:00", "2026-03-02 13:00", "Monday"),
            ("Standup", "2026-03-03 09:00", "2026-03-03 09:30", "Tuesday"),
        ),
    ),
    "a chat": (
        answers.CHAT,
        rows(
            "Author|Time|Text",
            ("ann", "2026-03-01 10:00", "Is it out?"),
            ("Bo Lind", "2026-03-01 10:02", "Yes:\nversion 4"),
            ("ann", "2026-03-01 10:03", "Thanks"),
        ),
    ),
    "messages under banners": (
        answers.BANNERS,
        rows(
            "Author|Time|Text",
            ("Ann (U12)", "2026-03-01 10:00:00 UTC", "Is it out?"),
            ("Bo (U14)", "2026-03-01 10:02:00 UTC", "Note: not yet"),
        ),
    ),
    "mails that are only counted": (
        "=== Message 1 ===\nFrom: Ann\nDate: Monday\n\nHello\n\n=== Message 2 ===\nFrom: Bo\nDate: Friday\n\nHi\nBye",
        rows("From|Date|Text", ("Ann", "Monday", "Hello"), ("Bo", "Friday", "Hi\nBye")),
    ),
}

DOCUMENTS = {
    "a mail": (
        answers.MAIL,
        {
            "Subject": "Renewal",
            "From": "Ann <ann@example.com>",
            "Date": "2026-03-01",
            "Text": "Hi Bo,\n\nTotal: 48,000 USD",
        },
    ),
    "a forwarded mail": (
        "Subject: Fwd\nFrom: Ann\nDate: Friday\n\nSee this.\n\nFrom: Cy\nDate: Monday\nSubject: Old",
        {
            "Subject": "Fwd",
            "From": "Ann",
            "Date": "Friday",
            "Text": "See this.\n\nFrom: Cy\nDate: Monday\nSubject: Old",
        },
    ),
    "an issue with comments": (
        answers.ISSUE,
        {
            "Title": "Fix login",
            "Reference": "ENG-12",
            "Status": "In Progress",
            "Assignee": "Ann",
            "Assignee URL": "https://issues.example/ann",
            "Link": "https://issues.example/ENG-12",
            "Text": "It fails on **Safari**.\n\n```\nStatus: 500\n```",
            "Comments": rows(
                "Author|Time|Text",
                ("Bo", "2026-03-01", "Seen it too."),
                ("Ann", "2026-03-02", "Fixed.\n\nPlease check."),
            ),
        },
    ),
    "a description, and sections after the facts": (
        "# ENG-1: Crash\n**Description**: On pay\n**Status**: Open\n\n## Trace\n\nIn `pay`",
        {"Title": "Crash", "Reference": "ENG-1", "Description": "On pay\n\n## Trace\n\nIn `pay`", "Status": "Open"},
    ),
    "a note": (answers.NOTE, {"title": "Tea", "tags": ["green", "japan"], "Text": "# Sencha\n\nSteep it briefly."}),
}

NOT_ITEMS = {
    "a changelog": "# Changes\n\n## Spring (2026-03-01)\n- Fixed a crash\n\n## Winter (2026-01-01)\n- First release",
    "features": "# Kettle\n\n- **Fast**: it boils in a minute\n- **Quiet**: it does not whistle",
    "steps": "To install:\n\n1. Download it (size: 4 MB)\n2. Run it",
    "a reference manual": "".join(f"## {name}()\n\nArguments:\n\n- `x`\n- `y`\n\nReturns: a cup\n\n" for name in "ab"),
    "links at the end of a document": "# Tea\n\n"
    + "It is a drink. " * 9
    + "\n\n- [A](https://a.example)\n- [B](https://b.example)",
    "a log": "[2026-03-01 10:00:00] worker: started\n[2026-03-01 10:00:01] db: up\n[2026-03-01 10:00:02] worker: done",
    "YAML": "- name: a\n  id: 1\n- name: b\n  id: 2",
    "items inside a code fence": f"# Example\n\nIt prints:\n\n```js\n{answers.STORIES}\n```",
}


@pytest.mark.parametrize(**cases(LISTS | DOCUMENTS))
def test_items_become_rows_or_a_record(source, expected):
    reading = read(source)
    assert (reading.status, reading.data) == ("ok", expected)


@pytest.mark.parametrize("source", [source for source, _ in LISTS.values()], ids=list(LISTS))
def test_no_word_of_a_list_is_lost(source):
    shown = json.dumps(read(source).parts, ensure_ascii=False)
    packaging = {"Message", "from", "Name", "View"}
    assert {word for word in re.findall(r"[^\W\d]{3,}", source) if word not in shown} <= packaging


@pytest.mark.parametrize("source", NOT_ITEMS.values(), ids=list(NOT_ITEMS))
def test_other_text_is_read_as_written(source):
    assert read(source).as_written is None


def test_the_sentences_around_a_list_stay_text():
    before, _, after = contents(read(answers.SECTIONS))
    assert before == ("markdown", '# Results for "checkout"\n\nFound **2** issues:')
    assert after == ("markdown", "## Next steps\n\n- Ask for an issue's details")
    assert contents(read(answers.STORIES))[-1] == ("text", "Pass page=2 for more.")


def test_a_block_for_each_item_makes_one_list():
    assert contents(read("Found 2 projects:", "Website (ID: 1) [open]", "Shop (ID: 2) [closed]")) == [
        ("text", "Found 2 projects:"),
        rows("Title|ID|Status", ("Website", 1, "open"), ("Shop", 2, "closed")),
    ]
    assert read(*answers.SECTIONS_WITH_BODIES.split("---")).data == read(answers.SECTIONS_WITH_BODIES).data


def test_a_stray_line_in_one_block_does_not_split_the_list():
    blocks = [f"Contact: {name}\nID: {n}\nEmail: {name}@x.example\nType: Customer" for n, name in enumerate("abcde")]
    blocks[2] = blocks[2].replace("Email: c@x.example", "No email")
    assert [row["Contact"] for row in read(*blocks).data] == list("abcde")


def test_text_beside_structured_content_is_not_made_a_second_list():
    reading = read(answers.LINKS, structuredContent={"results": [{"title": "Brewing sencha"}], "total": 2})
    assert [part["kind"] for part in reading.parts] == ["markdown", "data"]


def test_a_secret_is_masked_even_if_it_ends_up_in_a_body():
    text = "# ENG-1: Access\n**Status**: Done\n\nSign in like this.\n\nHost: db\nUser: ann\nPassword: hunter2hunter2"
    assert "hunter2" in read(text).data["Text"]
    assert "hunter2" not in json.dumps(redact_result(text_result(text)))
