import pytest
from jsonschema import Draft202012Validator

from genui.edits import View, all_edits, context_of, edits_schema
from tests.genui.edits.orders import ROWS, SPEC, context_for, spec_of


def allows(step, spec=SPEC, context=None):
    schema = edits_schema(View(spec, context or context_for(ROWS)), all_edits())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema).is_valid({"edits": [step]})


@pytest.mark.parametrize(
    ("step", "key", "unknown"),
    [
        ({"op": "sort", "field": "amount", "order": "asc"}, "field", "colour"),
        ({"op": "add_chart", "kind": "bar", "x": "day", "y": ["amount"]}, "y", ["buyer"]),
        ({"op": "add_chart", "kind": "bar", "x": "day", "y": ["amount"]}, "x", "amount"),
        ({"op": "add_columns", "fields": ["day"]}, "fields", ["buyer"]),
        (
            {"op": "add_tool_button", "label": "Go", "tool": "refund", "arguments": {"id": "{{order}}"}},
            "arguments",
            {"id": "{{id}}"},
        ),
        ({"op": "remove", "target": "chart"}, "target", "map"),
        ({"op": "remove_filters", "fields": ["status"]}, "fields", ["buyer"]),
        ({"op": "add_tool_button", "label": "Go", "tool": "refund", "arguments": {"id": "1"}}, "tool", "erase"),
        ({"op": "add_tool_button", "label": "Go", "tool": "refund", "arguments": {"id": "1"}}, "arguments", {}),
    ],
)
def test_only_names_that_exist_are_offered(step, key, unknown):
    assert allows(step)
    assert not allows(step | {key: unknown})


@pytest.mark.parametrize("step", [{"op": "set_chart_kind", "kind": "bar"}, {"op": "add_map"}])
def test_an_edit_that_cannot_apply_is_not_offered(step):
    assert allows(step)
    assert not allows(step, spec_of({"type": "table"}), context_for([{"name": "Ann"}, {"name": "Bob"}]))


def test_with_no_data_known_a_field_is_free_text():
    step = {"op": "sort", "field": "anything", "order": "asc"}
    assert allows(step, spec_of({"type": "auto"}), context_of({"name": "orders"}))
