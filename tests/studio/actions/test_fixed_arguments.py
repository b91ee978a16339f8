import pytest

from studio.actions.curation import curate_tool
from studio.actions.errors import RefusedError
from studio.actions.fixed_arguments import misfit
from tests.support.loopback import LoopbackServer

DEFINITIONS = {"state": {"enum": ["open", "paid"]}, "loop": {"$ref": "#/$defs/loop"}, "0": {"type": "null"}}
DEFINITIONS |= {str(n): {"anyOf": [{"$ref": f"#/$defs/{n - 1}"}] * 2} for n in range(1, 40)}


def broken_rule(schema, value):
    return misfit({"type": "object", "properties": {"a": schema}, "$defs": DEFINITIONS}, "a", value)


@pytest.mark.parametrize(
    ("schema", "right", "wrong", "rule"),
    [
        ({"$ref": "#/$defs/state"}, "paid", "payed", '{"enum": ["open", "paid"]}'),
        ({"type": "integer", "maximum": 100}, 100, 101, '{"maximum": 100}'),
        ({"items": {"type": "string"}}, ["a"], ["a", 2], '{"type": "string"} at 1'),
        ({"pattern": "^(a+)+$"}, "aa", "a" * 60 + "b", '{"pattern": "^(a+)+$"}'),
    ],
)
def test_a_value_is_held_to_its_schema(schema, right, wrong, rule):
    assert (broken_rule(schema, right), broken_rule(schema, wrong)) == (None, rule)


def test_a_schema_that_cannot_be_judged_refuses_nothing_and_fetches_nothing():
    with LoopbackServer(lambda request: (200, {"type": "null"})) as remote:
        references = [{"$ref": each} for each in (remote.origin, "#/missing", "#/$defs/loop", "#/$defs/39")]
        for schema in (*references, {"type": "novel"}, {"minLength": "x"}, {"pattern": "(?=b)"}):
            assert broken_rule(schema, "a") is None
    assert remote.requests == []


def test_a_value_that_does_not_fit_is_refused_without_being_repeated(tool, people):
    with pytest.raises(RefusedError, match=r'value of text does not fit .* asks for {"type": "string"}\.$'):
        curate_tool(people.reviewer, tool.entries.get(), fixed_arguments={"text": 987654})
    assert tool.entries.get().fixed_arguments == {}
