import json

import jsonschema
import pytest

from genui.builder import build, builder_views

FIELD = {"name": "a", "label": "A"}


@pytest.mark.parametrize(
    ("tool", "required", "optional"),
    [
        ("createProductCard", ["productName", "price"], ["imageUrl", "inStock"]),
        ("createForm", ["fields"], ["title", "submitLabel"]),
        ("createDataTable", ["columns", "data"], ["title"]),
        ("createChart", ["data"], ["title", "type", "x", "y", "group"]),
    ],
)
def test_a_schema_is_plain_enough_for_any_model(tool, required, optional):
    schema = builder_views()[tool].definition["inputSchema"]
    jsonschema.Draft202012Validator.check_schema(schema)
    assert (schema["required"], set(schema["properties"])) == (required, {*required, *optional})
    assert not [word for word in ("$ref", "anyOf", "null") if word in json.dumps(schema)]


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("createProductCard", {"productName": "Lamp", "price": 49}, "price: Input should be a valid string."),
        ("createForm", {"fields": [FIELD, FIELD]}, '2 fields have the name "a".'),
        ("createForm", {"fields": [FIELD | {"type": "date"}]}, "fields.0.type: Input should be 'text'"),
        (
            "createDataTable",
            {"columns": [{"key": "b", "label": "B"}], "data": [{"a": 1}]},
            'No row has the key "b". The first has: a.',
        ),
        ("createChart", {"y": ["b"], "data": [{"a": 1}]}, 'No row has the key "b"'),
        ("createChart", {}, "data: Field required."),
    ],
)
def test_the_model_is_told_what_to_correct(tool, arguments, cause):
    result = build(tool, arguments)
    assert result["isError"]
    assert cause in result["content"][0]["text"]


def test_a_null_is_as_good_as_nothing():
    result = build("createProductCard", {"productName": "Lamp", "price": "$5", "inStock": None})
    assert result["structuredContent"] == {"productName": "Lamp", "price": "$5"}
