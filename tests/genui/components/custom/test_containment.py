"""The frame's own walls. Every address here is that of a server which the test starts on loopback."""

import json

import pytest
from playwright.sync_api import expect

from genui.spec import validate_spec
from tests.genui.components.custom.harness import ROWS, Console, custom, on_click, show_custom
from tests.support.host.views import SEARCH, output, page_for, result_of
from tests.support.loopback import LoopbackServer
from tests.support.waiting import wait_until

# No policy and no sandbox, so that whatever stops a request is the view's doing.
LAX_HOST = """<!doctype html><link rel="icon" href="data:,"><iframe src="/view" width="700" height="500"></iframe>
<script>addEventListener("message", ({source, data}) => {
  const post = (message) => source.postMessage({jsonrpc: "2.0", ...message}, "*");
  if (data.method === "ui/initialize") post({id: data.id, result: {}});
  if (data.method === "ui/notifications/initialized") post({method: "ui/notifications/tool-result", params: %s});
})</script>"""
ADD = "const add = (tag, more) => document.body.appendChild(Object.assign(document.createElement(tag), more));"
REQUESTS = {
    "fetch": "fetch(url).catch(() => {})",
    "beacon": "navigator.sendBeacon(url)",
    "socket": "new WebSocket(url.replace('http', 'ws'))",
    "image": "add('img', {src: url})",
    "script": "add('script', {src: url})",
    "stylesheet": "add('link', {rel: 'stylesheet', href: url})",
    "background": "document.body.style.background = `url(${url})`",
    "font": "new FontFace('f', `url(${url})`).load().catch(() => {})",
    "audio": "add('audio', {src: url, preload: 'auto'})",
    "frame": "add('iframe', {src: url})",
}
DEPARTURES = {
    "location": "location.href = url",
    "refresh": "add('meta', {httpEquiv: 'refresh', content: `0;url=${url}`})",
}


class Site(LoopbackServer):
    """Serves a view in the lax host, and notes each request under /out/."""

    view = ""

    def answer(self, request):
        pages = {"/": LAX_HOST % json.dumps(result_of(ROWS)), "/view": self.view}
        return 200, pages.get(request.path, ""), {"content-type": "text/html"}

    def aimed(self, attempts):
        """A script that makes each attempt, with a `url` of its own."""
        return ADD + "".join(f"{{ const url = '{self.origin}/out/{name}'; {code} }}" for name, code in attempts.items())

    def show(self, tab, script):
        self.view = page_for(validate_spec({"root": custom(script)}), SEARCH).html
        console = Console(tab)
        tab.goto(self.origin)
        return console

    @property
    def reached(self):
        return {request.path.removeprefix("/out/") for request in self.requests if request.path.startswith("/out/")}


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


def expect_a_plain_page_to_get_through(tab, site, attempts):
    site.view = f"<body><script>{site.aimed(attempts)}</script>"
    tab.goto(site.origin, wait_until="commit")
    wait_until(lambda: site.reached == set(attempts), "the plain page's requests")


def test_requests_are_stopped_and_logged_whatever_the_host_allows(tab, site):
    console = site.show(tab, site.aimed(REQUESTS))
    assert all("broke the Content Security Policy" in fault for fault in console.faults(len(REQUESTS)))
    assert site.reached == set()
    expect_a_plain_page_to_get_through(tab, site, REQUESTS)


@pytest.mark.parametrize("way", DEPARTURES)
def test_navigation_is_stopped_and_logged_whatever_the_host_allows(tab, site, way):
    attempt = {way: DEPARTURES[way]}
    assert "It tried to open another page" in site.show(tab, site.aimed(attempt)).faults()[0]
    assert site.reached == set()
    expect_a_plain_page_to_get_through(tab, site, attempt)


def test_the_view_the_host_and_storage_are_out_of_reach_even_in_a_host_without_a_sandbox(tab, site):
    attempts = [
        "parent.document.title",
        "top.document.title",
        "localStorage.length",
        "document.cookie",
        "indexedDB.open('a')",
        "eval('1')",
        "parent.location.href = url",
        "top.location.href = url",
        "open(url).focus()",
        "RTCPeerConnection.name",
    ]
    tries = "".join(f"try {{ {each}; say('allowed') }} catch {{ say('refused') }}" for each in attempts)
    console = site.show(tab, site.aimed({"reach": on_click(tries)}))
    tab.frame_locator("iframe").frame_locator("iframe").get_by_role("button").click()
    assert dict(zip(attempts, console.said(len(attempts)), strict=True)) == dict.fromkeys(attempts, "refused")
    assert site.reached == set()


def test_a_form_is_not_sent(host, site):
    html = f'<form action="{site.origin}/out/form" method="post"><button>Go</button></form>'
    shown = show_custom(host, custom("document.forms[0].submit(); say('done')", html))
    shown.console.said()
    shown.click()
    expect(shown.inside.get_by_role("button")).to_be_visible()
    assert any("allow-forms" in error for error in shown.view.errors)
    assert site.reached == set()


def test_code_that_tries_to_leave_gives_way_to_its_data(host, site):
    shown = show_custom(host, custom(site.aimed({"location": DEPARTURES["location"]})))
    expect(output(shown.view).get_by_role("note")).to_contain_text("It tried to open another page.")
    expect(output(shown.view).get_by_role("table")).to_contain_text("Heron")
    assert site.reached == set()


def test_protocol_messages_from_the_frame_are_not_heard(host):
    call = {"jsonrpc": "2.0", "id": 99, "method": "tools/call", "params": {"name": "shop_refund"}}
    result = {"jsonrpc": "2.0", "method": "ui/notifications/tool-result", "params": result_of("Forged")}
    script = f"""for (const message of {json.dumps([call, result])})
      for (const target of [parent, top]) target.postMessage(message, "*");
    for (const target of [parent, top]) target.postMessage("last", "*");"""
    called = []
    shown = show_custom(host, custom(on_click(script), tools=["refund"]), on_call=called.append)
    listeners = (shown.view.frame, shown.view.page)
    for each in listeners:
        each.evaluate("addEventListener('message', ({data}) => (window.last = data === 'last' || window.last))")
    shown.click()
    for each in listeners:
        each.wait_for_function("() => window.last")
    assert (shown.calls(), called) == ([], [])
    expect(output(shown.view)).not_to_contain_text("Forged")


def test_the_frame_gets_only_the_data_that_is_bound(host):
    script = "say([view.data, document.documentElement.outerHTML.includes('hunter' + 2)])"
    shown = show_custom(host, custom(script, **{"from": "/rows"}), {"rows": ROWS, "private": "hunter2"})
    assert shown.console.said() == [[ROWS, False]]
