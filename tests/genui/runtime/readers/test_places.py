import pytest
from playwright.sync_api import expect

from genui.designer import design
from genui.reading import read_result
from genui.spec import components_used
from tests.support.geocoder import PLACES, listed
from tests.support.host.views import SEARCH, output, result_of, show


@pytest.mark.parametrize("count", [1, 2])
def test_each_place_is_a_row_with_its_position_and_a_marker_on_a_map(host, count):
    text = listed(PLACES[:count])
    rows = read_result(result_of(text)).data
    assert [(row["Title"], row["Latitude"], row["Longitude"]) for row in rows] == PLACES[:count]
    assert rows[0]["Bounding box"] == "W:-64.8735, S:-9.7495, E:-62.8735, N:-7.7495"
    assert "map" in components_used(design(SEARCH, [result_of(text)]))
    view = show(host, text)
    expect(view.frame.get_by_text("Natural Earth")).to_be_visible()
    for name, _, _ in PLACES[:count]:
        expect(output(view).locator(".map").get_by_role("button", name=name)).to_be_visible()
    assert view.errors == []


def test_a_caption_and_other_fields_are_kept():
    reading = read_result(result_of("Nearby:\n- Depot\n  Open: yes\n  Location: (0.5, 120.25)"))
    assert reading.parts[0] == {"kind": "text", "text": "Nearby:"}
    assert reading.data == [{"Title": "Depot", "Open": "yes", "Latitude": 0.5, "Longitude": 120.25}]


@pytest.mark.parametrize(
    "text",
    [
        "1. Logo\n   Position: 120.5, 48.25",
        "1. Cursor\n   Position: 12, 48",
        "1. Depot\n   Coordinates: 1.5, 2.5\n2. Office\n   Floor: 3",
        "1. Depot\n   Coordinates: 1.5, 2.5\n   Coordinates: 3.5, 4.5",
    ],
)
def test_other_pairs_of_numbers_are_no_places(text):
    assert "Latitude" not in str(read_result(result_of(text)).parts)
