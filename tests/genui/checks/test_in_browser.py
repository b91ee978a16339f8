"""Views that pass every static check, so that only running them can tell the good from the broken."""

import json
import struct
from dataclasses import replace

import pytest

from genui.checks import Status, Subject, check_view
from genui.checks.report import BROWSER_CHECKS
from tests.genui.checks.support import ORDERS, TRUSTING, assert_only_fault, custom, having, subject

TABLE = {"type": "table"}
THROWS = custom("throw new Error('late')")


def tabs(*children):
    return {"type": "tabs", "tabs": [{"label": f"Tab {n}", "children": [each]} for n, each in enumerate(children, 1)]}


BROKEN = {
    "a wrong idea of the data": (
        subject(custom("view.data.rows.forEach(() => {})")),
        "exceptions",
        ['/root (custom): On the sample "s1"', "TypeError", "The line is: view.data.rows", 'rows with "order"'],
    ),
    "a throw on the second sample": (
        subject(custom("view.data[0].status.trim()"), ORDERS, [{"customer": "Di"}] * 2),
        "exceptions",
        'the sample "s2"',
    ),
    "a throw on an empty list": (
        subject(
            custom("view.data[0].order", **{"from": "/rows"}),
            {"rows": ORDERS, "shop": {"city": "Porto", "name": "Central"}},
        ),
        "exceptions",
        "an empty result",
    ),
    "a throw on many rows": (
        subject(custom("if (view.data.length > 500) throw new RangeError('many')")),
        "exceptions",
        "a large result",
    ),
    "a rejection after seconds": (
        subject(custom("setTimeout(async () => missing(), 2000)")),
        "exceptions",
        "missing is not defined",
    ),
    "a throw in the dark": (subject(custom("view.onTheme(() => repaint())")), "exceptions", "in the dark theme"),
    "a throw on a click": (
        subject(custom(html="<ul></ul><button onclick='sort()'>Sort</button>")),
        "exceptions",
        'after a click on "Sort"',
    ),
    "a throw in a second tab": (subject(tabs(TABLE, THROWS, TABLE)), "exceptions", 'after opening "Tab 2"'),
    "a throw in a row's detail": (
        subject({"type": "table", "detail": custom()}),
        "exceptions",
        ['after opening "Details"', "not iterable"],
    ),
    "eval": (subject(custom("try { eval('1') } catch {}")), "csp", ["script-src", "eval"]),
    "a blob image": (
        subject(custom("new Image().src = URL.createObjectURL(new Blob(['']))")),
        "csp",
        ["img-src", "blob"],
    ),
    "nothing drawn": (subject(custom(draws=False)), "blank", "nothing is visible"),
    "hidden text": (subject(custom(css="ul { opacity: 0 }")), "blank", "nothing is visible"),
    "an unpainted canvas beside a table": (
        subject({"type": "stack", "children": [TABLE, custom(html="<canvas></canvas>", draws=False)]}),
        "blank",
        "the component is blank",
    ),
    "a light box in the dark": (subject(custom(css="li { background: #f5f5f5 }")), "blank", ["dark theme", "--text"]),
    "only a heading": (subject({"type": "heading", "text": "Orders"}), "data_shown", "no component shows"),
    "a wrong field": (
        subject(custom("list.append(`Due ${view.data[0].due}`)")),
        "data_shown",
        ['"undefined"', "Due undefined", '"day"'],
    ),
    "a wrong field that leaves a gap": (
        subject(custom("list.appendChild(new Text()).textContent = view.data[0].name")),
        "data_shown",
        ["Line 4", "view.data[0].name", '"customer"'],
    ),
    "a template in the markup": (
        subject(custom(html="<ul></ul>{{customer}}")),
        "data_shown",
        "Only the script can fill in",
    ),
    "labels without values": (
        subject(custom("for (const _ of view.data) document.body.append('Order ')", draws=False)),
        "data_shown",
        "no value of the data",
    ),
    "a sample written into the code": (
        subject(custom(html="<p>Ada Okafor 12.5</p>", draws=False)),
        "data_shown",
        "looks the same",
    ),
    "a height that follows the frame": (
        subject(custom(css="ul { min-height: 100vh; margin: 80px }")),
        "height",
        "no vh units",
    ),
    "a height that swings": (
        subject(
            custom(
                "let isTall; const swing = () => list.style.height = (isTall = !isTall) ? '190px' : '90px';"
                "if (view.data.length == 3) setInterval(swing, 1000)"
            )
        ),
        "height",
        "keeps changing",
    ),
    "a call at the start": (
        subject(custom("view.callTool('search', {})", tools=["search"])),
        "tool_calls",
        ['"search"', "click or key handler"],
    ),
    "a late call that takes the focus first": (
        subject(custom("setTimeout(() => { focus(); view.callTool('refund', {}) }, 2000)", tools=["refund"])),
        "tool_calls",
        "refund",
    ),
}

GOOD = {
    "the standard view": subject({"type": "auto"}, ORDERS, "Plain words.", {"count": 3}),
    "a chart and a total, with no value as written": subject(
        tabs(
            {"type": "metric", "label": "Sum", "field": "total", "aggregate": "sum"},
            {"type": "chart", "x": "day", "y": ["total"], "bucket": "month"},
        )
    ),
    "a view that fits one sample of two": subject({"type": "table", "columns": ["order"]}, ORDERS, "Done."),
    "a sentence with a field": subject({"type": "text", "text": "For {{customer}}"}, ORDERS[0]),
    "code that only counts": subject(custom("document.body.append(`${view.data.length} orders`)", draws=False)),
    "code that only paints": subject(
        custom(
            "const pen = document.querySelector('canvas').getContext('2d');"
            "view.data.forEach((row, n) => pen.fillRect(0, n * 9, row.total, 8))",
            html="<canvas></canvas>",
            draws=False,
        )
    ),
    "code that unfolds, and calls a tool on a click": subject(
        custom(
            "document.querySelector('button').onclick = () => view.callTool('refund', {order: 'A-1'})",
            html="<ul></ul><button>Refund</button>",
            css="ul { animation: unfold .3s } @keyframes unfold { from { padding: 40px } }",
            tools=["refund"],
        )
    ),
    "a field that only some rows have": subject(
        custom("for (const row of view.data) list.appendChild(new Text()).textContent = row.note"),
        [ORDERS[0], ORDERS[1] | {"note": "Fragile"}],
    ),
    "data that itself says undefined": subject(custom(), [{"customer": "undefined"}, {"customer": "NaN"}]),
    "code in a folded section": subject(
        {"type": "section", "title": "More", "collapsed": True, "children": [custom()]}
    ),
}


@pytest.mark.parametrize(("broken", "check", "words"), BROKEN.values(), ids=BROKEN)
def test_a_fault_fails_its_own_check_and_no_other(chromium, broken, check, words):
    assert_only_fault(check_view(broken, chromium, limits=TRUSTING), check, words)


@pytest.mark.parametrize("good", GOOD.values(), ids=GOOD)
def test_a_good_view_passes_every_check(chromium, good):
    report = check_view(good, chromium, limits=TRUSTING)
    assert [check for check in report.checks if check.status != Status.PASSED] == []


def test_a_page_that_skips_the_handshake_fails(chromium, monkeypatch):
    params = {"protocolVersion": "2026-01-26", "clientInfo": {"name": "view", "version": "1"}, "appCapabilities": {}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "ui/initialize", "params": params}
    page = f"<!doctype html><script>parent.postMessage({json.dumps(request)}, '*')</script>"
    monkeypatch.setattr(Subject, "html", lambda _: page)
    assert_only_fault(check_view(subject(TABLE), chromium), "handshake", "appInfo")


def test_screenshots_show_both_forms_in_both_themes(chromium):
    shots = check_view(subject(TABLE), chromium).screenshots
    widths = {name: struct.unpack(">I", png[16:20])[0] for name, png in shots.items()}
    assert widths == {"light": 720, "dark": 720, "card": 360, "card-dark": 360}
    assert len(set(shots.values())) == 4


def test_custom_code_that_a_card_has_no_room_for_is_not_blank(chromium):
    root = {"type": "stack", "children": [TABLE, TABLE, TABLE, TABLE, custom()]}
    report = check_view(subject(root), chromium, limits=TRUSTING)
    assert (having(report, Status.FAILED), report.ran_in_browser) == ({}, True)


def test_code_that_never_ran_has_not_passed(chromium):
    report = check_view(subject(THROWS, samples=[]), chromium, limits=TRUSTING)
    assert not report.failed
    assert not report.ran_in_browser
    assert all("never ran" in having(report, Status.NOT_RUN)[name] for name in BROWSER_CHECKS)


@pytest.mark.parametrize(
    "root",
    [
        {"type": "metric", "label": "Average", "field": "iid", "aggregate": "average"},
        {"type": "chart", "x": "title", "y": ["iid"]},
        {"type": "chart", "x": "title"},
    ],
)
def test_a_stored_view_that_measures_an_identifier_still_passes(chromium, root):
    new = subject(root, [{"iid": 4821 + n, "title": f"Bug {n}"} for n in range(3)])
    report = check_view(replace(new, stored=new.spec), chromium)
    assert (report.faults, report.ran_in_browser) == ([], True)
