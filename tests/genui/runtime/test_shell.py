import pytest
from playwright.sync_api import expect

from genui.spec import STANDARD_SPEC
from tests.support.host.views import SEARCH, button, output, page_for, result_of, show


def query(view):
    return view.frame.locator("[name=query]")


def run_with(view, text):
    if not query(view).is_visible():
        view.frame.get_by_text("Inputs").click()
    query(view).fill(text)
    query(view).press("Enter")


def test_the_handshake_comes_first_and_nothing_is_called_unasked(host):
    view = show(host, "Done.")
    expect(output(view)).to_have_text("Done.")
    view.settle()
    methods = view.page.evaluate("messages.map(m => m.method).filter(Boolean)")
    assert methods[:2] == ["ui/initialize", "ui/notifications/initialized"]
    assert set(methods[2:]) <= {"ui/notifications/size-changed"}
    assert view.errors == []


def test_a_refused_handshake_is_shown_and_goes_no_further(browser):
    page = browser.new_page()
    page.evaluate(
        """html => {
          window.methods = [];
          addEventListener("message", ({ source, data }) => {
            methods.push(data.method);
            source.postMessage({ jsonrpc: "2.0", id: data.id, error: { code: -1, message: "Not today" } }, "*");
          });
          const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", srcdoc: html });
          document.body.append(frame);
        }""",
        page_for(STANDARD_SPEC, SEARCH).html,
    )
    expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("Not today")
    assert page.evaluate("methods") == ["ui/initialize"]
    page.close()


def test_a_call_goes_from_waiting_through_streamed_input_to_its_result(host):
    view = show(host)
    expect(view.frame.get_by_role("status")).to_contain_text("Waiting")
    view.send("sendToolInputPartial", {"arguments": {"query": "te"}})
    expect(query(view)).to_have_value("te")
    view.send("sendToolInput", {"arguments": {"query": "teapot"}})
    expect(view.frame.get_by_role("status")).to_have_text("Running…")
    view.send("sendToolCancelled", {"reason": "Stopped by the user"})
    expect(view.frame.get_by_role("status")).to_contain_text("Stopped by the user")
    view.send("sendToolInput", {"arguments": {"query": "teapot"}})
    view.send("sendToolResult", result_of([]))
    expect(view.frame.get_by_role("status")).to_contain_text("No results")
    expect(query(view)).to_be_hidden()
    expect(query(view)).to_have_value("teapot")


def test_an_error_and_a_failed_call_are_alerts_and_leave_the_form_open(host):
    view = show(host, arguments={}, result=result_of("No such shop", isError=True), on_call=lambda _: None)
    expect(view.frame.get_by_role("alert")).to_contain_text("No such shop")
    button(view, "Run").click()
    view.answer(0, error="The server is down")
    expect(view.frame.get_by_role("alert")).to_contain_text("The server is down")


def test_an_error_in_a_record_leads_with_its_cause(host):
    view = show(host, {"success": False, "error": "No such shop", "code": "E7"})
    expect(view.frame.get_by_role("alert").locator(".prose")).to_have_text(["No such shop", "success: false code: E7"])


def test_a_click_a_double_click_and_enter_each_make_one_call(host):
    view = show(host, arguments={"query": "a"}, on_call=lambda call: result_of("Found " + call["arguments"]["query"]))
    button(view, "Run").click()
    expect(output(view)).to_have_text("Found a")
    query(view).fill("b")
    button(view, "Run").dblclick()
    expect(output(view)).to_have_text("Found b")
    run_with(view, "c")
    expect(output(view)).to_have_text("Found c")
    assert [call["arguments"]["query"] for call in view.sent("tools/call")] == ["a", "b", "c"]


def test_a_tool_that_may_write_runs_only_what_was_confirmed(host):
    view = show(host, tool=SEARCH | {"annotations": {}})
    run_with(view, "a")
    button(view, "Cancel").click()
    run_with(view, "b")
    query(view).fill("c")
    expect(button(view, "Confirm")).to_have_count(0)
    query(view).press("Enter")
    expect(button(view, "Confirm")).to_be_focused()
    view.page.keyboard.press("Enter")
    assert [call["arguments"] for call in view.wait_for("tools/call")] == [{"query": "c"}]


def test_late_answers_and_their_echoes_never_replace_a_newer_one(host):
    view = show(host, arguments={"query": "from the host"}, on_call=lambda _: None)
    run_with(view, "old")
    run_with(view, "new")
    query(view).press("Enter")
    view.answer(1, result_of("New answer"))
    query(view).fill("still typing")
    view.send("sendToolResult", result_of("The host's answer"))
    view.answer(0, result_of("Old answer"))
    view.send("sendToolInput", {"arguments": {"query": "old"}})
    view.send("sendToolResult", result_of("Old answer"))
    view.settle()
    expect(output(view)).to_have_text("New answer")
    expect(query(view)).to_have_value("still typing")
    assert len(view.sent("tools/call")) == 2


def test_a_repeated_result_keeps_the_users_place_and_a_new_one_replaces_it(host):
    rows = [{"name": "Ada"}, {"name": "Bo"}]
    view = show(host, rows)
    button(view, "Details").first.click()
    view.send("sendToolInput", {"arguments": {"query": "first"}})
    view.send("sendToolResult", result_of(rows))
    view.settle()
    expect(button(view, "Details").first).to_have_attribute("aria-expanded", "true")
    view.send("sendToolResult", result_of("Something else"))
    expect(output(view)).to_have_text("Something else")


@pytest.mark.parametrize(
    ("context", "called"), [({}, "search"), ({"toolInfo": {"tool": SEARCH | {"name": "gw__search"}}}, "gw__search")]
)
def test_the_tool_is_called_by_the_name_that_the_host_knows(host, context, called):
    view = show(host, context=context)
    run_with(view, "a")
    assert view.wait_for("tools/call")[0]["name"] == called


def test_markup_in_a_definition_or_result_stays_text(host):
    text = "</script><!-- <script> <img src=x> 日本 é"
    view = show(host, {"note": text, "id": 1}, tool=SEARCH | {"title": text, "description": text})
    expect(view.frame.locator("h1")).to_have_text(text)
    expect(view.frame.get_by_role("cell", name=text)).to_be_visible()
    expect(view.frame.locator("img")).to_have_count(0)
    assert view.errors == []


def test_the_raw_result_is_a_click_away_and_stands_in_after_a_crash(host):
    view = show(host, "{'total': 1.50, 'shop': 'Porto'}")
    button(view, "Raw").click()
    expect(view.frame.locator("pre")).to_have_text("{'total': 1.50, 'shop': 'Porto'}")
    view.frame.evaluate("() => { Intl.NumberFormat = null; }")
    view.send("sendToolResult", result_of({"share": 0.5, "shop": "Lyon"}))
    expect(view.frame.get_by_role("alert")).to_contain_text("The view failed")
    expect(output(view).locator("pre")).to_have_text('{"share": 0.5, "shop": "Lyon"}')


def test_it_follows_the_hosts_theme_locale_and_time_zone(host):
    times = {"at": "2026-03-01T23:30:00Z", "day": "2026-03-01", "local": "2026-03-01T09:00:00+05:45", "size": 1234.5}
    view = show(
        host, times, context={"styles": {"variables": {"--color-background-primary": "light-dark(#fff, #010203)"}}}
    )
    view.send("sendHostContextChange", {"theme": "dark", "locale": "de-DE", "timeZone": "Asia/Tokyo"})
    expect(view.frame.locator("body")).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(view.frame.get_by_role("cell")).to_have_text(
        ["02.03.2026, 08:30", "01.03.2026", "01.03.2026, 09:00 +05:45", "1.234,5"]
    )


def test_the_height_settles_on_the_contents_and_shrinks_again(host):
    view = show(host, [{"name": f"Row {n}"} for n in range(20)])
    expect(output(view)).to_contain_text("20 rows")
    content_height = view.frame.evaluate("Math.ceil(document.body.getBoundingClientRect().height)")
    expect(view.page.locator("iframe")).to_have_css("height", f"{content_height}px")
    view.settle()
    reports = view.sent("ui/notifications/size-changed")
    view.frame.evaluate("async () => { for (let n = 0; n < 10; n++) await new Promise(requestAnimationFrame); }")
    assert view.sent("ui/notifications/size-changed") == reports
    assert all(set(report) == {"height"} for report in reports)
    view.send("sendToolResult", result_of("Short."))
    view.page.wait_for_function("document.querySelector('iframe').clientHeight < 200")


def test_run_is_offered_only_where_the_host_can_call_tools(host):
    view = show(host, capabilities={})
    view.settle()
    expect(query(view)).to_be_visible()
    expect(button(view, "Run")).to_have_count(0)


def test_the_folded_form_sums_up_its_arguments_without_secrets(host):
    schema = {
        "type": "object",
        "properties": {"user": {"type": "string"}, "pin": {"type": "string", "format": "password"}},
    }
    view = show(host, "Done.", tool=SEARCH | {"inputSchema": schema}, arguments={"user": "ada", "pin": "4711"})
    expect(view.frame.locator(".inputs .fold-hint")).to_have_text("ada")
