import pytest

from genui.designer.paging import find_paging
from tests.genui.edits.tickets import TEXT, WHOLE, tool

ROWS = [{"id": 1, "next_cursor": "of a row"}]


@pytest.mark.parametrize(
    ("arguments", "answer", "more"),
    [
        ({"cursor": TEXT}, {"rows": ROWS, "meta": {"next_cursor": None}}, ("cursor", "/meta/next_cursor")),
        ({"pageToken": TEXT, "page": WHOLE}, {"rows": ROWS, "nextPageToken": "a"}, ("pageToken", "/nextPageToken")),
        ({"after": TEXT}, {"nodes": ROWS, "info": {"startCursor": 1, "endCursor": 2}}, ("after", "/info/endCursor")),
        ({"offset": TEXT}, {"rows": ROWS, "offset": "itr1"}, ("offset", "/offset")),
        ({"offset": WHOLE}, {"rows": ROWS, "next_offset": 20}, ("offset", "/next_offset")),
        ({"page": WHOLE}, ROWS, ("page", 1)),
        ({"offset": WHOLE}, {"rows": ROWS, "offset": 0}, None),
        ({"cursor": TEXT}, {"rows": ROWS, "cursor": "the one that was sent"}, None),
        ({"cursor": TEXT}, {"rows": ROWS, "next_cursor": "https://example.com/?page=2"}, None),
        ({"page": WHOLE}, {"text": "The second page of a document."}, None),
        ({"page": TEXT}, ROWS, None),
    ],
)  # fmt: skip
def test_paging_needs_an_argument_and_a_way_to_its_next_value(arguments, answer, more):
    found = find_paging(tool("list", reads=True, optional=arguments), [answer])
    assert (found and tuple(found.values())) == more
