import json

import pytest
from playwright.sync_api import expect

from genui.host_profiles import HOST_PROFILES
from genui.spec import validate_spec
from tests.support.host.views import page_for
from tests.support.loopback import LoopbackServer
from tests.support.waiting import wait_until

PORTO = {"name": "Porto", "lat": 41.15, "lon": -8.61, "keeper": "Inês"}
BARI = {"name": "Bari", "lat": 41.12, "lon": 16.87, "keeper": "Ugo"}
POINT = {"type": "Point", "coordinates": [-8.61, 41.15]}
FEATURE = {"type": "Feature", "geometry": POINT, "properties": {"name": "Porto"}}


def view_of(street_tiles=False, **properties):
    spec = validate_spec({"version": 1, "root": {"type": "map", **properties}})
    return page_for(spec, {"name": "places", "inputSchema": {"type": "object"}}, street_tiles=street_tiles)


def as_result(data):
    return {"content": [{"type": "text", "text": json.dumps(data)}]}


class Map:
    def __init__(self, view):
        self.view = view
        self.figure = view.frame.get_by_role("figure", name="Map of")
        self.surface = self.figure.get_by_role("application")
        self.markers = self.surface.get_by_role("button")

    def button(self, name):
        return self.figure.get_by_role("button", name=name, exact=True)

    def spot(self, name):
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def spread(self):
        return self.spot("Bari")[0] - self.spot("Porto")[0]

    def settle(self):
        """Input is handled by the frame after next."""
        self.view.frame.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def touch(self, *stages):
        session = self.view.page.context.new_cdp_session(self.view.page)
        for kind, points in zip(
            ["touchStart", *["touchMove"] * (len(stages) - 1), "touchEnd"], [*stages, []], strict=True
        ):
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            self.settle()


@pytest.fixture
def show(host):
    views = []

    def open_map(data, capabilities=None, **properties):
        views.append(host.open(view_of(**properties).html, result=as_result(data), capabilities=capabilities))
        views[-1].page.wait_for_function("document.querySelector('iframe').clientHeight > 320")
        return Map(views[-1])

    yield open_map
    assert [error for view in views for error in view.errors] == []


@pytest.mark.parametrize(
    "answer",
    [
        PORTO,
        [{"place_id": 7, "display_name": "Porto", "lat": "41.1500", "lon": "-8.6100"}],
        {"status": "OK", "results": [{"address": "Porto", "geometry": {"location": {"lat": 41.15, "lng": -8.61}}}]},
        {"city": "Porto", "geoLatitude": 41.15, "geoLongitude": -8.61, "flat": 2, "along": 3},
        FEATURE,
        {"type": "FeatureCollection", "features": [FEATURE], "attribution": "Invented"},
    ],
)
def test_a_geocoders_answer_needs_no_properties(show, answer):
    shown = show(answer)
    expect(shown.button("Porto")).to_be_visible()
    shown.button("Open street map").click()
    [link] = shown.view.wait_for("ui/open-link")
    assert link["url"].startswith("https://www.openstreetmap.org/?mlat=41.15&mlon=-8.61#")


def test_the_link_is_hidden_where_the_host_opens_none(show):
    shown = show(PORTO, capabilities={})
    expect(shown.figure).to_contain_text("41.15, -8.61")
    expect(shown.button("Open street map")).to_have_count(0)


def test_named_fields_are_used_and_unusable_rows_are_counted(show):
    rows = [{"n": 0, "e": 0, "code": "<b>Null</b>"}, {"n": 91, "e": 0}, {"n": None, "e": 3}, {"n": "", "e": ""}]
    shown = show(rows, latitude="n", longitude="e", label="code")
    expect(shown.markers).to_have_accessible_name("<b>Null</b>")
    expect(shown.view.frame.get_by_text("Left out: 3 rows with no coordinates.")).to_be_visible()


def test_data_without_places_is_shown_some_other_way(show):
    shown = show(PORTO)
    shown.view.send("sendToolResult", as_result([{"name": f"Shop {n}", "keeper": "Ugo"} for n in range(5)]))
    expect(shown.view.frame.get_by_text("Shop 3")).to_be_visible()
    expect(shown.figure).to_have_count(0)


def test_a_route_is_drawn_and_fits_the_view(show):
    route = {"type": "LineString", "coordinates": [[-8.6, 41.1], [4.8, 45.8], [18.6, 54.3]]}
    shown = show(FEATURE | {"geometry": route})
    expect(shown.button("Porto")).to_be_visible()
    line, frame = shown.surface.locator(".map-shapes").bounding_box(), shown.surface.bounding_box()
    assert frame["height"] / 2 < line["height"] < frame["height"]


@pytest.mark.parametrize(
    ("lat", "lon", "is_land"), [(-25, 134, True), (47, 2, True), (66, -177, True), (30, -40, False)]
)
def test_the_outline_lies_where_the_land_does(show, lat, lon, is_land):
    shown = show({"lat": lat, "lon": lon})
    expect(shown.markers).to_be_visible()
    script = """surface => [...surface.querySelectorAll(".map-land")].some(land => {
        const {x, y, width, height} = surface.querySelector("button").getBoundingClientRect();
        const middle = new DOMPoint(x + width / 2, y + height / 2);
        return land.isPointInFill(middle.matrixTransform(land.getScreenCTM().inverse()));
    })"""
    assert shown.surface.evaluate(script) is is_land
    expect(shown.figure).to_contain_text("Natural Earth")


def test_places_around_the_date_line_are_shown_side_by_side(show):
    shown = show([{"name": "Suva", "lat": -18.1, "lon": 178.4}, {"name": "Apia", "lat": -13.8, "lon": -171.8}])
    assert 60 < shown.spot("Apia")[0] - shown.spot("Suva")[0] < 200


def test_a_cluster_zooms_in_and_then_pages_through_what_cannot_be_parted(show):
    far = {"name": "Perth", "lat": -32, "lon": 116}
    shown = show([PORTO, PORTO | {"name": "Gaia", "keeper": "Rui"}, {"name": "Madrid", "lat": 40.4, "lon": -3.7}, far])
    shown.button("3 places: Porto and 2 more").click()
    expect(shown.button("Madrid")).to_be_visible()
    shown.button("2 places: Porto and 1 more").click()
    expect(shown.figure).to_contain_text("Inês")
    shown.button("Next place").click()
    expect(shown.figure).to_contain_text("2 of 2")
    expect(shown.figure).to_contain_text("Rui")


def test_the_keyboard_pans_zooms_and_opens_markers(show):
    shown = show([PORTO, BARI])
    (x, y), spread = shown.spot("Porto"), shown.spread()
    shown.surface.press("ArrowLeft")
    assert shown.spot("Porto") == pytest.approx((x + 80, y), abs=1)
    shown.surface.press("-")
    assert shown.spread() == pytest.approx(spread / 2, abs=1)
    shown.surface.press("0")
    assert shown.spot("Porto") == pytest.approx((x, y), abs=1)
    for key in ["Tab", "ArrowRight", "Enter"]:
        shown.view.page.keyboard.press(key)
    expect(shown.figure).to_contain_text("Ugo")
    shown.view.page.keyboard.press("Escape")
    expect(shown.figure.get_by_text("Ugo")).to_be_hidden()


def test_dragging_from_a_marker_pans_without_opening_it(show):
    shown = show([PORTO, BARI])
    (x, y), mouse = shown.spot("Porto"), shown.view.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 40, y + 30, steps=4)
    mouse.up()
    shown.settle()
    assert shown.spot("Porto") == pytest.approx((x + 40, y + 30), abs=1)
    expect(shown.figure).not_to_contain_text("Inês")


def test_the_wheel_scrolls_the_page_unless_ctrl_is_held(show):
    shown = show([PORTO, BARI])
    page, spread = shown.view.page, shown.spread()
    page.evaluate("document.body.style.height = '3000px'")
    page.mouse.move(*shown.spot("Porto"))
    page.mouse.wheel(0, 20)
    page.wait_for_function("scrollY === 20")
    assert shown.spread() == pytest.approx(spread, abs=1)
    page.keyboard.down("Control")
    page.mouse.wheel(0, 100)
    shown.settle()
    assert shown.spread() < spread * 0.8


def test_two_fingers_zoom_and_one_scrolls_the_page(show):
    shown = show([PORTO, BARI])
    spread, y = shown.spread(), shown.spot("Porto")[1] + 60
    shown.view.page.evaluate("document.body.style.height = '3000px'")
    shown.touch(*[[(360 - reach, y), (360 + reach, y)] for reach in (100, 80, 60, 50)])
    assert shown.spread() == pytest.approx(spread / 2, abs=3)
    shown.touch(*[[(360, y - rise)] for rise in (0, 30, 60, 90)])
    shown.view.page.wait_for_function("scrollY > 0")


def test_zoom_stops_where_the_outline_says_nothing(show):
    shown = show(PORTO)
    shown.button("Zoom in").click()
    expect(shown.button("Zoom in")).to_be_disabled()
    expect(shown.surface.locator("img")).to_have_count(0)


def test_ten_thousand_places_make_few_markers(show):
    shown = show([{"lat": n % 100 / 2, "lon": n // 100} for n in range(10_000)])
    expect(shown.figure).to_have_accessible_name("Map of 10,000 places")
    expect(shown.markers.first).to_be_visible()
    assert shown.markers.count() < 300


@pytest.fixture
def tiles(monkeypatch):
    """A tile server. As OpenStreetMap does, it blocks a request without a Referer."""
    tile = '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>'

    def answer(request):
        return (
            (200, tile, {"content-type": "image/svg+xml"}) if server.is_up and request.headers["referer"] else (403, "")
        )

    with LoopbackServer(answer) as server:
        server.is_up = True
        monkeypatch.setattr("genui.dialects.page.TILE_ORIGIN", server.origin)
        yield server


def with_tiles(host, **options):
    built = view_of(street_tiles=True)
    return Map(
        host.open(built.html, result=as_result(PORTO), images=built.meta["ui"]["csp"]["resourceDomains"], **options)
    )


def test_a_frame_that_can_send_no_referer_asks_for_no_tiles_and_a_failure_brings_the_coastlines_back(host, tiles):
    expect(with_tiles(host).surface.locator(".map-land").first).to_be_visible()
    assert tiles.requests == []
    tiles.is_up = False
    surface = with_tiles(host, profile=HOST_PROFILES["claude"]).surface
    wait_until(lambda: tiles.requests)
    expect(surface.locator(".map-tiles")).to_have_count(0)
    expect(surface.locator(".map-land").first).to_be_visible()


def test_street_tiles_come_from_the_declared_origin_with_a_referer_and_credit(host, tiles):
    shown = with_tiles(host, profile=HOST_PROFILES["claude"])
    view, origin = shown.view, tiles.origin
    # The tile that holds Porto, by OpenStreetMap's numbering.
    under = shown.surface.locator(f'img[src="{origin}/15/15600/12267.png"]')
    expect(under).to_have_js_property("naturalWidth", 256)
    (x, y), box = shown.spot("Porto"), under.bounding_box()
    assert 0 < x - box["x"] < 256
    assert 0 < y - box["y"] < 256
    expect(shown.figure).to_contain_text("© OpenStreetMap contributors")
    assert view.errors == []
