"""Lists of things, pages, threads and agendas, in a browser."""

import datetime

from playwright.sync_api import expect

from genui.components.examples import TICKETS
from tests.genui.runtime.test_card import KEEPS_STATE, assert_fits, card, omissions
from tests.support.host.views import button, output, show

MANY = [TICKETS[n % 7] | {"key": f"SHOP-{n + 1}", "status": "failed" if n in (40, 50) else "open"} for n in range(60)]


def rows(view):
    return view.frame.locator(".things > [data-row]:visible")


def test_a_card_counts_trouble_beyond_its_rows_and_a_row_opens_in_full(host):
    view = card(host, {"tickets": MANY, "total_count": 214}, width=720)
    expect(omissions(view)).to_have_text("5 of 60 tickets · 214 in all")
    expect(view.frame.locator(".badge.danger")).to_have_text(["2 failed", "Failed"])
    expect(rows(view).last).to_contain_text("SHOP-41")
    expect(output(view)).not_to_contain_text(TICKETS[0]["id"])
    assert_fits(view)
    view.frame.get_by_role("link", name=TICKETS[1]["title"]).click()
    view.wait_for("ui/open-link")
    assert view.sent("ui/open-link") == [{"url": TICKETS[1]["url"]}]
    view.frame.get_by_text("SHOP-3").click()
    expect(rows(view).nth(2).get_by_role("region", name="Details")).to_contain_text("It happens in every browser.")
    expect(rows(view).nth(2).get_by_text(TICKETS[2]["title"]).filter(visible=True)).to_have_count(1)


def test_the_chosen_thing_stands_beside_the_list_and_survives_a_reload(host):
    view = show(host, MANY, width=1200, capabilities=KEEPS_STATE)
    details = view.frame.get_by_role("region", name="Details")
    expect(rows(view)).to_have_count(50)
    expect(details).to_have_count(0)
    view.frame.get_by_role("searchbox").fill("failed")
    view.frame.get_by_label("Sort by").select_option(label="Key ↓")
    expect(rows(view).locator(".thing-reference")).to_have_text(["SHOP-51", "SHOP-41"])
    button(view, "Details").first.press("Enter")
    expect(details).to_contain_text("It happens in every browser.")
    assert details.bounding_box()["x"] > rows(view).first.bounding_box()["width"]
    details.get_by_text("All fields").click()
    expect(details).to_contain_text(MANY[50]["id"])

    view.page.wait_for_function("messages.some(m => JSON.stringify(m).includes('#open'))")
    saved = {"viewState": view.sent("ui/set-view-state")[-1]["state"]}
    again = show(host, MANY, width=500, capabilities=KEEPS_STATE, context=saved)
    expect(rows(again)).to_have_count(2)
    expect(rows(again).first.get_by_role("region", name="Details")).to_contain_text("SHOP-51")
    button(again, "Close details").click()
    expect(button(again, "Details").first).to_be_focused()
    assert view.errors == again.errors == []


def test_data_stays_text_in_every_part_of_a_thing(host):
    markup = "<img src=x onerror=alert(1)> 1 < 2"
    labels = [{"name": "x", "color": "red;background:url(https://x.example)"}]
    thing = TICKETS[0] | {"status": "open", "url": "javascript:alert(1)", "labels": labels, "assignee": markup}
    view = show(host, thing | {"description": "[a](javascript:alert(1)) <script>alert(1)</script>"})
    expect(view.frame.locator(".chip")).to_have_text("x")
    expect(output(view).locator("img, script, a, .chip i")).to_have_count(0)
    assert view.errors == []


def test_a_recent_time_is_relative_and_has_the_exact_one_at_hand(host):
    then = datetime.datetime.now(datetime.UTC).replace(microsecond=0) - datetime.timedelta(hours=3, minutes=20)
    view = show(host, {"at": then.isoformat()}, {"type": "time", "field": "at"})
    expect(view.frame.locator("time")).to_have_text("3 hours ago")
    assert f"{then:%b} {then.day}, {then.year}" in view.frame.locator("time").get_attribute("title")


def test_an_agenda_goes_by_the_days_of_the_host(host):
    events = [
        {"title": "Late call", "start": "2020-03-24T02:00:00Z", "end": "2020-03-24T03:00:00Z"},
        {"title": "Fair", "start": {"date": "2020-03-23"}, "end": {"date": "2020-03-26"}},
        {"title": "Holiday", "start": "2020-03-24T00:00:00Z", "end": "2020-03-25T00:00:00Z", "isAllDay": True},
    ]
    view = show(host, events, context={"timeZone": "America/New_York"})
    expect(view.frame.get_by_role("heading", level=3)).to_have_text(
        ["Monday, March 23, 2020", "Tuesday, March 24, 2020"]
    )
    expect(view.frame.locator(".event")).to_have_text(
        ["All dayto Mar 25Fair", "10:00 PM11:00 PMLate call", "All dayHoliday"]
    )


def test_states_line_up_whichever_rows_have_an_action(host):
    action = {"label": "Look into it", "message": "Look", "when": {"field": "status", "is": "failed"}}
    view = show(host, MANY[39:42], {"type": "items", "actions": [action]})
    expect(button(view, "Look into it")).to_have_count(1)
    ends = view.frame.locator(".badge").evaluate_all("all => all.map((each) => each.getBoundingClientRect().right)")
    assert (len(ends), len(set(ends))) == (3, 1)


def test_a_row_words_its_facts(host):
    facts = [
        {"type": "CODE_SMELL", "source_ref": "refs/heads/fix", "running_count": 4, "message": "Slow\n\nVery."},
        {"type": "BUG", "source_ref": "refs/heads/main", "running_count": 2, "message": "Odd"},
    ]
    data = [
        {"id": TICKETS[n]["id"], "title": each["message"].split()[0], "due": "today"} | each
        for n, each in enumerate(facts)
    ]
    view = show(host, data)
    expect(rows(view).first.locator(".thing-facts > *")).to_have_text(["Very.", "due today", "code smell", "fix"])


def test_an_author_never_stands_in_for_an_assignee(host):
    view = show(host, [TICKETS[0] | {"author": "Ada"}, TICKETS[1] | {"author": "Bo", "assignee": None}])
    expect(rows(view).last).to_contain_text("by Bo")
    expect(rows(view).last.locator(".avatar")).to_have_count(0)
