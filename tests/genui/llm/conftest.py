import pytest

from tests.support.model import ScriptedModel


@pytest.fixture
def server():
    with ScriptedModel() as scripted:
        yield scripted
