import pytest

from tests.support import needs


@pytest.fixture
def chromium():
    return needs.program("chromium", "chromium-browser", "google-chrome")
