import pytest
from playwright.sync_api import expect

from tests.genui.components.custom.harness import custom, on_click, show_custom


def test_the_frame_and_the_host_follow_the_content_both_ways(host):
    script = on_click("box.style.height = box.offsetHeight === 300 ? '600px' : '100px'")
    shown = show_custom(host, custom(script, '<div id="box" style="height:300px"><button>Go</button></div>'))
    expect(shown.frame).to_have_css("height", "300px")
    for height in (600, 100):
        shown.click()
        expect(shown.frame).to_have_css("height", f"{height}px")
        around = shown.view.frame.evaluate("Math.ceil(document.body.getBoundingClientRect().height)")
        expect(shown.view.page.locator("iframe")).to_have_css("height", f"{around}px")
    assert shown.view.errors == []


@pytest.mark.parametrize("css", ["html,body{height:100%}", "body{min-height:100vh}", "main{height:100vh}"])
def test_styles_meant_for_a_whole_window_neither_collapse_it_nor_hide_content(host, css):
    shown = show_custom(host, custom("", '<main><div style="height:200px"></div></main>', css=css))
    expect(shown.frame).to_have_css("height", "200px")


def test_a_menu_that_sticks_out_gets_room_while_it_is_open(host):
    html = """<div style="position:relative;height:50px"><button>Go</button>
    <div id="menu" hidden style="position:absolute;top:50px;height:150px;width:50px"></div></div>"""
    shown = show_custom(host, custom(on_click("menu.hidden = !menu.hidden"), html))
    for height in ("200px", "50px"):
        shown.click()
        expect(shown.frame).to_have_css("height", height)


def test_very_tall_content_scrolls(host):
    shown = show_custom(host, custom("", '<div style="height:9000px"></div>'))
    expect(shown.frame).to_have_css("height", "4000px")
    expect(shown.inside.locator("html")).to_have_css("overflow-y", "visible")
    assert shown.view.errors == []


@pytest.mark.parametrize("css", ["body{min-height:100vh;margin:8px}", "body{min-height:200vh}"])
def test_a_height_that_chases_the_frame_is_stopped_and_reported(host, css):
    shown = show_custom(host, custom(css=css))
    assert "height that never settles" in shown.console.faults()[0]
    expect(shown.frame).to_have_css("height", "480px")
