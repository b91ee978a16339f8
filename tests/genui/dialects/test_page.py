"""The memory of compiled pages. A page that is still in it comes back as the very same string."""

from genui.dialects.page import MAX_CACHED_PAGES
from genui.spec import STANDARD_SPEC
from tests.support.host.views import page_for


def read(name):
    return page_for(STANDARD_SPEC, {"name": name}).html


def test_equal_views_share_one_page():
    assert read("search") is read("search")
    assert read("search") != read("fetch")


def test_the_least_recently_read_page_makes_room_and_can_be_read_again():
    oldest, second, *_ = [read(f"tool_{number}") for number in range(MAX_CACHED_PAGES)]
    assert read("tool_0") is oldest
    read("one_too_many")
    assert read("tool_0") is oldest
    assert read("tool_1") is not second
    assert read("tool_1") == second


def test_a_view_that_is_kept_does_not_keep_its_page():
    view = page_for(STANDARD_SPEC, {"name": "kept"})
    page = view.html
    for number in range(MAX_CACHED_PAGES):
        read(f"other_{number}")
    assert view.html is not page
    assert view.html == page
