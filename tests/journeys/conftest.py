import pytest

from tests.support.workbench import preview_in


@pytest.fixture
def go(page, visitor):
    """Opens a page, or a tool's page, as the module's `visitor`."""
    origin = str(visitor.base_url).rstrip("/")
    page.context.add_cookies([{"name": name, "value": value, "url": origin} for name, value in visitor.cookies.items()])
    return lambda where, query="": page.goto(origin + (where if "/" in where else visitor.tool_path(where)) + query)


@pytest.fixture
def preview(page):
    return preview_in(page)
