"""Which field each argument is taken from. A wrong mapping would change the wrong thing."""

import pytest

from genui.offers import describe_feeds
from tests.genui.edits.tickets import TEXT, WHOLE, by_name, context_for, sample, tool

ISSUES = [
    {
        "id": 900 + n,
        "iid": n,
        "project_id": 7,
        "title": f"Fault {n}",
        "state": "opened",
        "author": {"id": 5, "name": "Bo"},
    }
    for n in (1, 2, 3)
]
LISTING = tool("list_issues", reads=True, optional={"project_id": TEXT, "state": TEXT, "labels": TEXT})
GET = tool("get_issue", reads=True, issue_id=WHOLE)


def feeds(*others, listing=LISTING, rows=ISSUES, **samples):
    samples = {listing["name"]: [sample(rows)]} | {name: [each] for name, each in samples.items()}
    return {each["tool"]: each for each in describe_feeds(context_for(listing, by_name(listing, *others), samples))}


@pytest.mark.parametrize(
    ("other", "arguments"),
    [
        (
            tool("close_issue", project_id=TEXT, issue_iid=WHOLE),
            {"project_id": "{{project_id}}", "issue_iid": {"field": "iid"}},
        ),
        (tool("close_issue", issueNumber=WHOLE), {"issueNumber": {"field": "iid"}}),
        (
            tool("update_issue", iid=WHOLE, optional={"state": TEXT, "labels": TEXT, "title": TEXT}),
            {"iid": {"field": "iid"}},
        ),
        (tool("get_author", reads=True, author_id=WHOLE), {"author_id": {"field": "/author/id"}}),
        (
            tool("create_note", noteable_type={"enum": ["merge_request", "issue"]}, noteable_iid=WHOLE, body=TEXT),
            {"noteable_type": "issue", "noteable_iid": {"field": "iid"}},
        ),
        (
            tool("issue_write", method={"enum": ["create", "update"]}, optional={"issue_iid": WHOLE}),
            {"method": "update", "issue_iid": {"field": "iid"}},
        ),
    ],
)
def test_arguments_are_mapped_by_convention(other, arguments):
    found = feeds(other)[other["name"]]
    assert (found["arguments"], "choices" in found, found["confirmed"]) == (arguments, False, False)


@pytest.mark.parametrize(
    "other",
    [
        tool("delete_comment", id=WHOLE),
        tool("update_issue_comment", id=WHOLE, body=TEXT),
        tool("delete_project", project_id=WHOLE),
        tool("close_merge_request", iid=WHOLE),
        tool("list_milestones", reads=True, optional={"iids": {"type": "array", "description": "Not of an issue"}}),
        tool("link_issues", issue_iid=WHOLE, target_issue_iid=WHOLE),
        tool("close_issue", owner=TEXT, issue_iid=WHOLE),
        tool("close_issue", issue_key=TEXT),
        tool("create_issue", id=WHOLE),
        tool("search_related", reads=True, issue_iid=WHOLE, query=TEXT),
        tool("elsewhere/close_issue", issue_iid=WHOLE),
        {"name": "odd", "inputSchema": {"properties": {"id": {"$ref": "#/properties/id"}, "": 3}, "required": 1}},
    ],
    ids=lambda each: each["name"],
)
def test_a_tool_about_something_else_or_with_an_unknown_argument_is_not_fed(other):
    assert feeds(other) == {}


def test_a_running_number_is_never_taken_from_the_global_id():
    rows = [{key: value for key, value in row.items() if key != "iid"} for row in ISSUES]
    assert feeds(tool("close_issue", issue_number=WHOLE), rows=rows) == {}


def test_the_lists_own_required_arguments_come_from_state():
    listing = tool("list_repo_issues", reads=True, owner=TEXT, repo=TEXT)
    found = feeds(tool("get_issue", reads=True, owner=TEXT, repo=TEXT, issue_iid=WHOLE), listing=listing)["get_issue"]
    assert found["arguments"]["repo"] == {"$state": "repo"}
    assert found["mapping"] == [
        "owner from the view's owner",
        "repo from the view's repo",
        "issue_iid from the row's iid",
    ]


def test_a_bare_name_is_the_rows_only_if_no_other_thing_has_it():
    comment, own = tool("add_comment", iid=WHOLE, body=TEXT), tool("get_issue", reads=True, iid=WHOLE)
    assert feeds(comment, own)["add_comment"]["asks"] == ["body"]
    assert "add_comment" not in feeds(comment, own, tool("get_epic", reads=True, iid=WHOLE))


def test_things_that_only_share_a_noun_are_kept_apart():
    listing, rows = tool("list_draft_notes", reads=True), [{"id": n, "title": "A", "state": "open"} for n in (1, 2)]
    others = [tool("delete_issue_note", note_id=WHOLE), tool("publish_draft_notes", optional={"note": TEXT})]
    assert list(feeds(*others, tool("delete_draft_note", note_id=WHOLE), listing=listing, rows=rows)) == [
        "delete_draft_note"
    ]


@pytest.mark.parametrize(
    ("asked", "answer", "field", "choices_of_write"),
    [
        (902, ISSUES[1], "id", None),
        (950, {"id": 950, "iid": 50}, "id", None),
        (2, {"issue": ISSUES[1]}, "iid", {"issue_id": ["iid", "id"]}),
    ],
)
def test_a_sample_confirms_a_read_but_overrules_the_name_of_no_write(asked, answer, field, choices_of_write):
    found = feeds(GET, tool("close_issue", issue_id=WHOLE), get_issue=sample(answer, issue_id=asked))
    assert (found["get_issue"]["arguments"], found["get_issue"]["confirmed"]) == ({"issue_id": {"field": field}}, True)
    assert found["close_issue"].get("choices") == choices_of_write


@pytest.mark.parametrize("answer", [{"id": 2, "iid": 2}, {"id": 77, "iid": 78}])
def test_a_sample_that_fits_both_fields_or_neither_confirms_nothing(answer):
    found = feeds(GET, get_issue=sample(answer, issue_id=2))["get_issue"]
    assert (found["choices"], found["confirmed"]) == ({"issue_id": ["id", "iid"]}, False)
