import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genui.spec import STANDARD_SPEC, SpecError, components_used, spec_digest, tools_named, validate_spec

WHERE = {"label": "Where?", "tool": "geocode", "arguments": {"query": {"field": "merchant"}}, "show": {"type": "map"}}
TRANSACTIONS = {
    "version": 1,
    "title": "Transactions",
    "root": {
        "type": "stack",
        "children": [
            {"type": "metric", "label": "Spent", "from": "/rows", "field": "amount", "aggregate": "sum"},
            {"type": "table", "from": "/rows", "sort": {"field": "date", "order": "desc"}, "actions": [WHERE]},
        ],
    },
}


def problems(spec):
    with pytest.raises(SpecError) as raised:
        validate_spec(spec)
    return str(raised.value)


def test_a_valid_spec_comes_back_as_written():
    assert validate_spec(TRANSACTIONS) == TRANSACTIONS


def test_null_properties_are_dropped_but_null_arguments_are_kept():
    assert validate_spec({"title": None, "root": {"type": "auto", "from": None}}) == STANDARD_SPEC
    button = {"type": "button", "label": "Reset", "rerun": True, "arguments": {"cursor": None}}
    assert validate_spec({"root": button})["root"] == button


@pytest.mark.parametrize(
    ("root", "expected"),
    [
        ({"type": "tabel"}, '/root/type: There is no component "tabel" here. Did you mean "table"?'),
        ({}, '/root: A component needs a "type".'),
        ({"type": "text"}, '/root: "text" is required.'),
        ({"type": "text", "text": 4}, "/root/text: Write text here."),
        ({"type": "stack", "children": []}, "/root/children: This list cannot be empty."),
        ({"type": "table", "sort": {"field": "a", "order": "up"}}, '/root/sort/order: Use "asc" or "desc".'),
        (
            {"type": "table", "columns": ["a", {"field": "b", "formt": "date"}]},
            '/root/columns/1/formt: There is no property "formt" here. Did you mean "format"?',
        ),
        (
            {"type": "tabs", "tabs": [{"label": "A", "children": [{"type": "auto", "from": "rows"}]}]},
            '/root/tabs/0/children/0/from: Write a JSON pointer such as "/rows", or leave it out for all the data.',
        ),
        (
            {"type": "button", "label": "Go", "url": "javascript:go()"},
            '/root/url: Start with "https://", "mailto:" or a {{field}}.',
        ),
        (
            {"type": "button", "label": "Go", "tool": "a", "message": "b"},
            '/root: Give exactly one of "tool", "rerun", "message", "url" and "context", '
            'or else only "set" or "refresh".',
        ),
        (
            {"type": "button", "label": "Go", "tool": "a", "arguments": {"id": 2**53 + 1}},
            "/root/arguments/id: A browser would round this number. Write it as text.",
        ),
        ({"type": "text", "text": "\0"}, "/root/text: This text holds a NUL or half of a surrogate pair."),
    ],
)
def test_each_fault_is_one_plain_sentence_at_its_place(root, expected):
    assert problems({"root": root}) == expected


def test_size_and_depth_are_bounded():
    wide = {"type": "stack", "children": [{"type": "text", "text": "x" * 4000}] * 17}
    assert "larger than 64,000 bytes" in problems({"root": wide})
    deep = {"type": "auto"}
    for _ in range(5000):
        deep = {"type": "stack", "children": [deep]}
    assert "more than 32 levels" in problems({"root": deep})


WORDS = st.sampled_from(
    ["type", "table", "tabs", "text", "button", "children", "columns", "actions", "show", "label", "field", "<name>"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.builds(
            lambda kind, rest: rest | kind,
            st.just({}) | st.fixed_dictionaries({"type": WORDS}),
            st.dictionaries(WORDS, inner, max_size=3),
        )
    ),
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(JSON)
def test_any_json_is_either_a_stable_spec_or_a_spec_error(root):
    spec = STANDARD_SPEC
    with contextlib.suppress(SpecError):
        spec = validate_spec({"root": root})
    assert validate_spec(spec) == spec


def test_the_digest_ignores_the_order_of_keys_only():
    assert spec_digest(dict(reversed(TRANSACTIONS.items()))) == spec_digest(TRANSACTIONS)
    assert spec_digest(TRANSACTIONS | {"title": "Payments"}) != spec_digest(TRANSACTIONS)


def test_arguments_are_not_mistaken_for_tools_or_components():
    button = {"type": "button", "label": "Go", "tool": "maps/route", "arguments": {"tool": "saw", "type": "chart"}}
    spec = validate_spec({"root": {"type": "stack", "children": [button, TRANSACTIONS["root"]]}})
    assert tools_named(spec) == {"maps/route", "geocode"}
    assert components_used(spec) == {"stack", "button", "metric", "table", "map"}


def test_fields_are_set_for_the_whole_view_and_may_have_any_name():
    fields = {
        "amount": {"label": "Paid", "format": "money", "currency": "EUR", "scale": "minor"},
        "/weather/high": {"unit": "°C"},
        "type": {"label": "Kind"},
        "tool": {"format": "id"},
        "tools": {"format": "duration", "unit": "ms"},
    }
    spec = validate_spec(TRANSACTIONS | {"fields": fields})
    assert spec == TRANSACTIONS | {"fields": fields}
    assert tools_named(spec) == tools_named(TRANSACTIONS)
    assert components_used(spec) == components_used(TRANSACTIONS)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"format": "money", "scale": "points"}, ': The scale "points" goes only with the format "percent".'),
        ({"format": "number", "scale": "minor"}, ': The scale "minor" goes only with the format "money".'),
        ({"format": "duration", "unit": "weeks"}, ": The unit of a duration is one of: ns, us, ms, s, min, h, d."),
        ({"scal": "minor"}, '/scal: There is no property "scal" here. Did you mean "scale"?'),
    ],
)
def test_settings_are_checked_alike_in_fields_columns_and_metrics(settings, expected):
    assert problems({"fields": {"<name>": settings}, "root": {"type": "auto"}}) == f"/fields/<name>{expected}"
    assert problems({"root": {"type": "table", "columns": [{"field": "a"} | settings]}}) == f"/root/columns/0{expected}"
    assert problems({"root": {"type": "metric", "label": "A"} | settings}) == f"/root{expected}"


def test_fields_that_are_malformed_are_named():
    assert problems({"fields": {"": {}}, "root": {"type": "auto"}}) == "/fields/: This cannot be empty."
    assert problems({"fields": {"a": "money"}, "root": {"type": "auto"}}) == "/fields/a: Write an object here."
    assert problems({"fields": ["a"], "root": {"type": "auto"}}) == "/fields: Write an object here."


FORM = {"type": "form", "label": "Comment", "tool": "add_comment", "fields": ["body"]}
IS_OPEN = {"field": "state", "is": "open"}


@pytest.mark.parametrize(
    ("root", "path", "advice"),
    [
        ({"type": "table", "where": {"field": "state"}}, "/root/where", 'Give "is", "isNot"'),
        ({"type": "table", "where": [IS_OPEN, {"is": 1}]}, "/root/where/1", 'exactly one of "field" and "state"'),
        ({"type": "table", "where": [IS_OPEN | {"isnot": 1}]}, "/root/where/0/isnot", 'Did you mean "isNot"?'),
        ({"type": "table", "when": {"state": "a", "is": {"state": "b"}}}, "/root/when/is", '{"$state": name}'),
        ({"type": "query", "tool": "t", "id": "result"}, "/root/id", "the view's own call"),
        ({"type": "query", "tool": "t", "more": {"argument": "page"}}, "/root/more", '"from" and "step"'),
        (FORM | {"arguments": {"body": "Hi"}}, "/root", '"body" is given twice'),
        (FORM | {"values": {"id": 1}}, "/root", 'Move it to "arguments"'),
        ({"type": "control", "state": "a", "label": "A", "options": [[1]]}, "/root/options/0", "Write text"),
        ({"type": "control", "state": "a", "label": "A", "options": [{"value": 1}]}, "/root/options/0", '"label"'),
    ],
)
def test_a_wrong_part_of_an_app_is_named_with_its_fix(root, path, advice):
    with pytest.raises(SpecError) as raised:
        validate_spec({"root": root})
    [problem] = raised.value.problems
    assert problem.path == path
    assert advice in problem.message


def test_state_and_values_may_use_the_names_type_and_tool():
    odd = {"type": "bug", "tool": "hammer"}
    children = [{"type": "button", "label": "Pick", "set": odd}, FORM | {"fields": list(odd), "values": odd}]
    spec = validate_spec({"state": odd | {"unset": None}, "root": {"type": "stack", "children": children}})
    assert spec["state"] == odd | {"unset": None}
    assert (components_used(spec), tools_named(spec)) == ({"stack", "button", "form"}, {"add_comment"})
