import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from playwright.sync_api import expect

from genui.accent import AccentError, accent_style, parse_accent
from genui.dialects import DIALECTS, ToolView
from genui.spec import STANDARD_SPEC, validate_spec
from tests.support.host.views import SEARCH, page_for, result_of
from tests.support.renderers import surface_in, validate_surface

# The runtime's own backgrounds, and others as far from white and black as hosts go.
BACKGROUNDS = [("#ffffff", "#f7f8f9", "#f0eee6"), ("#000000", "#18191c", "#30302e")]


def contrast(*colours):
    def luminance(colour):
        channels = [value / 255 for value in bytes.fromhex(colour[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def shades_of(colour):
    return {name: pair for name, *pair in re.findall(r"--([\w-]+):light-dark\((#\w+),(#\w+)\)", accent_style(colour))}


@given(st.binary(min_size=3, max_size=3).map(bytes.hex))
@example("fff")
@example("000")
@example("ff0")
@example("00f")
@example("777")
def test_any_colour_is_readable_in_both_themes(colour):
    shades = shades_of(colour)
    for theme, backgrounds in enumerate(BACKGROUNDS):
        assert min(contrast(shades["accent"][theme], background) for background in backgrounds) >= 4.5
        assert contrast(shades["on-fill"][theme], shades["fill"][theme]) >= 4.5


def test_a_colour_is_kept_wherever_it_is_readable():
    assert shades_of("#6d28d9")["accent"][0] == "#6d28d9"
    assert shades_of("#ffcc00") | {"accent": None} == {
        "accent": None,
        "fill": ["#ffcc00"] * 2,
        "on-fill": ["#000000"] * 2,
    }


def test_only_a_hexadecimal_colour_is_accepted():
    assert [parse_accent(text) for text in (" #0F766E ", "f80", " ")] == ["#0f766e", "#ff8800", ""]
    for text in ("teal", "#12345", "#0f766e80", "#fff}</style>", "#٣٣٣"):
        with pytest.raises(AccentError, match="such as #0f766e"):
            parse_accent(text)


@pytest.mark.parametrize(
    ("dialect", "message", "key"), [("a2ui", "createSurface", "theme"), ("a2ui-v0.8", "beginRendering", "styles")]
)
def test_a2ui_gets_it_as_its_primary_colour(dialect, message, key):
    result = DIALECTS[dialect].deliver(ToolView(STANDARD_SPEC, SEARCH, accent="#6d28d9"), {}, result_of({"a": 1}))
    assert surface_in(result)[0][message][key] == {"primaryColor": "#6d28d9"}
    validate_surface(surface_in(result))


def test_links_buttons_and_custom_code_take_it_and_states_do_not(host):
    custom = {"type": "custom", "html": '<b style="color: var(--accent)">Mine</b>'}
    spec = validate_spec({"root": {"type": "stack", "children": [{"type": "record"}, custom]}})
    result = result_of({"status": "running", "site": "https://example.com"})
    frame = host.open(page_for(spec, SEARCH, accent="#6d28d9").html, arguments={}, result=result).frame
    accent = "rgb(109, 40, 217)"
    expect(frame.get_by_role("link")).to_have_css("color", accent)
    expect(frame.locator("button.primary")).to_have_css("background-color", accent)
    expect(frame.frame_locator("iframe").get_by_text("Mine")).to_have_css("color", accent)
    expect(frame.locator(".badge.info")).to_have_css("color", "rgb(39, 87, 201)")
