"""Forms over generated schemas and values."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)

keys = st.sampled_from(["a", "b", "body", "7", "a.b", "__proto__", "constructor", "名", "two\nlines", ""])
# A text area that is edited cannot keep a carriage return that stands alone.
letters = st.characters(codec="utf-8", exclude_characters="\r")
texts = st.text(letters, max_size=6) | st.sampled_from(["", " ", "a\nb", "a\r\nb\r\n", "null", "1", "2030-02-30"])
integers = st.integers(-(2**53) + 1, 2**53 - 1)
numbers = integers | st.floats(-1e15, 1e15).filter(lambda number: not number.is_integer())
values = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)

KEYWORDS = [
    *["type", "enum", "const", "default", "title", "description", "examples", "enumNames", "nullable", "format"],
    *["properties", "required", "additionalProperties", "patternProperties", "items", "prefixItems"],
    *["anyOf", "oneOf", "allOf", "$ref", "then", "pattern", "minimum", "minItems"],
]
WORDS = ["string", "integer", "object", "array", "boolean", "null", "date", "#", "#/properties/a", "#/%", "other.json"]
malformed = st.recursive(
    st.sampled_from(WORDS) | values,
    lambda inner: (
        st.dictionaries(st.sampled_from(KEYWORDS), inner, max_size=5)
        | st.dictionaries(keys, inner, max_size=2)
        | st.lists(inner, max_size=3)
    ),
    max_leaves=15,
)

# Each of these draws a schema together with a value that fits it.
leaves = st.one_of(
    st.tuples(st.just({"type": "string"}), texts),
    st.tuples(st.just({"type": "string", "format": "date"}), st.dates().map(str)),
    st.tuples(st.just({"type": "integer"}), integers),
    st.tuples(st.just({"type": "number", "default": 1}), numbers),
    st.tuples(st.just({"type": "boolean"}), st.booleans()),
    st.lists(values, min_size=1, max_size=3).map(lambda choices: ({"enum": choices}, choices[-1])),
    st.tuples(st.just({}), values),
)


def as_object(members):
    schema = {"type": "object", "properties": {key: schema for key, (schema, _) in members.items()}}
    return schema | {"required": list(members)[:1]}, {key: value for key, (_, value) in members.items()}


def as_tuple(slots):
    return {"type": "array", "prefixItems": [schema for schema, _ in slots]}, [value for _, value in slots]


def composed(inner):
    return st.one_of(
        st.dictionaries(keys, inner, max_size=3).map(as_object),
        st.lists(inner, min_size=1, max_size=2).map(as_tuple),
        st.builds(lambda item, n: ({"type": "array", "items": item[0]}, [item[1]] * n), inner, st.integers(0, 2)),
        st.builds(lambda item, key: ({"additionalProperties": item[0]}, {key: item[1]}), inner, keys),
        st.builds(lambda one, other: ({"anyOf": [other[0], one[0]]}, one[1]), inner, inner),
        inner.map(lambda item: ({"anyOf": [item[0], {"type": "null"}]}, None)),
        inner.map(lambda item: ({"allOf": [item[0], {"description": "Described."}]}, item[1])),
    )


tools = st.dictionaries(keys, st.recursive(leaves, composed, max_leaves=6), min_size=1, max_size=4).map(as_object)

# Makes the form read each control, where it would otherwise hand back what it was given. A blank one is left alone,
# since editing it to blank means leaving it out.
TOUCH = """() => {
    const controls = document.querySelectorAll("[name]:not(fieldset)");
    const touched = [...controls].filter(control => control.value);
    for (const target of [...touched, form.element]) target.dispatchEvent(new Event("input", {bubbles: true}));
}"""


@seeded
@given(schema=tools.map(lambda tool: tool[0]) | malformed, arguments=st.dictionaries(keys, values, max_size=4))
def test_any_arguments_come_back_exactly(form, schema, arguments):
    form.show(schema, arguments)
    assert form.read() == arguments


@seeded
@given(properties=st.dictionaries(keys, malformed, max_size=4), arguments=st.dictionaries(keys, values, max_size=4))
def test_editing_one_argument_leaves_the_others_alone(form, properties, arguments):
    form.ask({"edited": {"type": "string"}} | properties, arguments)
    assert set(properties) <= set(form.names())
    form["edited"].evaluate("input => { input.value = 'x'; input.dispatchEvent(new Event('input', {bubbles: true})) }")
    assert form.read() == arguments | {"edited": "x"}


@seeded
@given(tool=tools)
def test_the_controls_hold_the_values_that_they_were_given(form, tool):
    schema, arguments = tool
    assert Draft202012Validator(schema).is_valid(arguments)
    form.show(schema, arguments)
    form.page.evaluate(TOUCH)
    assert form.read() == arguments


@seeded
@given(tool=tools)
def test_a_blank_form_gives_errors_or_valid_arguments(form, tool):
    form.show(tool[0])
    arguments = form.read()
    assert form.errors() if arguments is None else Draft202012Validator(tool[0]).is_valid(arguments)
