import json

import pytest

from studio.models import Tool

pytestmark = pytest.mark.database_engine

VALUES = {
    "keys in their order": {"z": 1, "a": {"2": None, "1": True}},
    "numbers": [2**70, -0.0, 1.0, 1e-7, 0.1 + 0.2, 5e-324, float("inf"), float("nan")],
    "text": ["\0", "é\u2028😀"],
    "half a character": ["\ud83d"],
    "deep nesting": json.loads("[" * 300 + "]" * 300),
}


@pytest.mark.parametrize("value", VALUES.values(), ids=VALUES)
def test_json_is_read_as_it_was_stored(server, value):
    server.tools.update(definition={"value": value})
    assert json.dumps(Tool.objects.get().definition) == json.dumps({"value": value})
