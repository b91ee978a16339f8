import pytest

from tests.genui.runtime.state.tracker import Tracker


@pytest.fixture
def tracker():
    return Tracker()
