"""Several pages as one result."""

import pytest

from tests.support.host.views import result_of
from tests.support.modules import bundle


@pytest.fixture
def joined(page):
    page.add_script_tag(content=bundle("state/pages.js")[0])
    return lambda *pages: page.evaluate("(results) => exported.readPages(results).data", [*map(result_of, pages)])


def test_a_count_of_a_pages_rows_counts_them_all(joined):
    pages = [
        {"rows": [{"id": n} for n in ids], "count": len(ids), "limit": 2, "total": 9} for ids in ([1, 2], [3, 4], [5])
    ]
    assert joined(*pages) == {"rows": [{"id": n} for n in range(1, 6)], "count": 5, "limit": 2, "total": 9}


def test_an_empty_last_page_leaves_a_text_as_it_is(joined):
    assert joined("The first part.", "The second part.", "") == "The first part.\n\nThe second part."
