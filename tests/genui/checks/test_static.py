from dataclasses import replace

import pytest

from genui.checks import Status, check_view, prune
from genui.checks.report import BROWSER_CHECKS, STATIC_CHECKS
from genui.checks.static.bindings import check_bindings
from tests.genui.checks.support import ORDERS, assert_only_fault, custom, having, subject
from tests.genui.runtime.readers import answers
from tests.support.host.views import SEARCH

TYPED = SEARCH | {
    "outputSchema": {
        "type": "object",
        "properties": {
            "rows": {"type": "array", "items": {"type": "object", "properties": {"total": {"type": "number"}}}}
        },
    }
}
ELSEWHERE = "https://cdn.invalid"


def with_action(**action):
    return subject({"type": "table", "actions": [{"label": "Go", **action}]})


BROKEN = {
    "an unknown component": (subject({"type": "kanban"}), "schema", "kanban"),
    "forbidden code": (subject(custom(), allows_custom=False), "custom_code", "forbids"),
    "a misspelt column": (
        subject({"type": "table", "columns": ["custmer"]}),
        "bindings",
        ["/root (table)", 'Did you mean "customer"?'],
    ),
    "a pointer to nothing": (subject({"type": "table", "from": "/row"}, {"rows": ORDERS}), "bindings", '"/rows"'),
    "a sum of text": (
        subject({"type": "metric", "label": "Sum", "field": "status", "aggregate": "sum"}),
        "bindings",
        'numbers are "total"',
    ),
    "weeks of text": (subject({"type": "chart", "x": "status", "bucket": "week"}), "bindings", "needs dates"),
    "a map without places": (subject({"type": "map"}), "bindings", "coordinates"),
    "a field in a card's title": (subject({"type": "cards", "title": "{{name}}"}), "bindings", '"name"'),
    "a column that the schema lacks": (
        subject({"type": "table", "from": "/rows", "columns": ["sum"]}, definition=TYPED, samples=[]),
        "bindings",
        "the output schema",
    ),
    "an unknown tool": (with_action(tool="refnd"), "tools", 'Did you mean "refund"?'),
    "a missing argument": (with_action(tool="refund"), "tools", 'requires "order"'),
    "an unknown argument": (with_action(tool="search", arguments={"q": "x"}), "tools", 'no argument "q"'),
    "text for a number": (
        with_action(tool="refund", arguments={"order": "1", "amount": "{{total}}"}),
        "tools",
        "of the type number",
    ),
    "a choice that is none": (with_action(tool="refund", arguments={"order": "1", "to": "cash"}), "tools", '"card"'),
    "an unlisted call": (subject(custom("onclick = () => view.callTool('refund')")), "tools", "must be listed"),
    "a huge page": (subject({"type": "auto"}, definition=SEARCH | {"description": "x" * 2**20}), "size", "bytes"),
    "a broken script": (subject(custom("let a = 1;\nlet = = 2", draws=False)), "syntax", "line 2: let = = 2"),
    "a broken handler": (subject(custom(html="<b onclick='go('></b>")), "syntax", "onclick handler"),
    "a library": (subject(custom(html=f"<script src='{ELSEWHERE}/d3.js'></script>")), "outside_urls", "d3.js"),
    "a font": (subject(custom(css=f"@import url({ELSEWHERE}/font.css);")), "outside_urls", "font.css"),
    "a fetch": (subject(custom("await fetch(view.input.query)")), "outside_urls", "uses fetch"),
}

GOOD = {
    "a column that one sample has": subject({"type": "table", "columns": ["order"]}, [{"id": 1}, {"id": 2}], ORDERS),
    "a column that the schema has": subject(
        {"type": "table", "from": "/rows", "columns": ["total"]}, definition=TYPED, samples=[]
    ),
    "a row's values": with_action(tool="refund", arguments={"order": "{{order}}", "amount": {"field": "total"}}),
    "a script that awaits and returns": subject(custom("await 0; return")),
    "a script that would never end": subject(custom("for (;;);")),
    "addresses that load nothing": subject(
        custom(
            f"// fetch('{ELSEWHERE}')\ndocument.createElementNS('http://www.w3.org/2000/svg', 'svg')",
            html=f"<a href='{ELSEWHERE}'>More</a><img src='data:,'>",
            css="path { fill: url(#fade) }",
        )
    ),
}


@pytest.mark.parametrize(("broken", "check", "words"), BROKEN.values(), ids=BROKEN)
def test_a_fault_fails_its_own_check_and_no_other(broken, check, words):
    assert_only_fault(check_view(broken, None), check, words)


@pytest.mark.parametrize("good", GOOD.values(), ids=GOOD)
def test_a_good_view_passes_every_static_check(good):
    assert list(having(check_view(good, None), Status.PASSED)) == list(STATIC_CHECKS)


def test_bindings_are_not_judged_without_evidence():
    report = check_view(subject({"type": "table", "columns": ["anything"]}, samples=[]), None)
    assert "bindings" in having(report, Status.NOT_RUN)


def test_without_a_browser_its_checks_say_why():
    report = check_view(subject({"type": "auto"}), None, why_no_browser="None here.")
    assert having(report, Status.NOT_RUN) == dict.fromkeys(BROWSER_CHECKS, "None here.")
    assert not report.failed
    assert not report.ran_in_browser


ISSUES = [{"iid": 4821 + n, "title": f"Bug {n}", "author": {"id": 70 + n}} for n in range(3)]
OF_IDENTIFIERS = [
    ({"type": "metric", "label": "Average", "field": "iid", "aggregate": "average"}, '"iid" is an identifier'),
    ({"type": "metric", "label": "Sum", "field": "/author/id", "aggregate": "sum"}, '"/author/id" is an identifier'),
    ({"type": "chart", "x": "title", "y": ["iid"]}, '"iid" is an identifier'),
    ({"type": "chart", "x": "title"}, "numbers to draw"),
]


@pytest.mark.parametrize(("root", "words"), OF_IDENTIFIERS)
def test_only_a_new_spec_is_faulted_for_measuring_an_identifier(root, words):
    new = subject(root, ISSUES)
    assert_only_fault(check_view(new, None), "bindings", words)
    assert_only_fault(check_view(replace(new, stored={"root": {"type": "table"}}), None), "bindings", words)
    assert check_view(replace(new, stored=new.spec), None).faults == []
    as_numbers = {"iid": {"format": "number"}, "/author/id": {"format": "number"}}
    assert check_view(replace(new, spec=new.spec | {"fields": as_numbers}), None).faults == []


def test_pruning_keeps_the_settings_of_fields():
    broken, fields = subject({"type": "table", "columns": ["order", "gone"]}), {"type": {"label": "Kind"}}
    assert prune(replace(broken, spec=broken.spec | {"fields": fields}))["fields"] == fields


@pytest.mark.parametrize(
    ("root", "data"),
    [
        ({"type": "markdown"}, answers.LINKS),
        ({"type": "table", "columns": ["Title", "URL"]}, answers.LINKS),
        ({"type": "markdown", "from": "/body"}, {"id": 1, "body": {"rendered": "<p>Hi</p>"}}),
    ],
)
def test_a_spec_may_bind_to_text_or_to_what_is_read_from_it(root, data):
    assert check_bindings(subject(root, data))[0].status == Status.PASSED
