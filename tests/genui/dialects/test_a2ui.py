import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from genui.dialects import DIALECTS, ToolLink, ToolView
from genui.dialects.a2ui.fields import arguments_from
from genui.dialects.a2ui.markup import fenced, plain
from genui.spec import STANDARD_SPEC, validate_spec
from genui.spec.examples import EXAMPLES
from tests.support.host.views import SEARCH, result_of
from tests.support.renderers import Renderer, surface_in, validate_surface

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])
SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "zip": {"type": "string"},
        "count": {"type": "integer"},
        "ratio": {"anyOf": [{"type": "number"}, {"type": "null"}]},
        "size": {"$ref": "#/$defs/Size"},
        "level": {"enum": [1, 2]},
        "tags": {"type": "array", "items": {"enum": ["a", "b"]}},
        "exact": {"type": "boolean"},
        "loud": {"type": "boolean", "default": False},
        "range": {"type": "object"},
        "self": {"$ref": "#/properties/self"},
        "id": {"type": ["string", "integer"]},
        "kind": {"const": 7},
        "sizes": {"anyOf": [{"type": "array", "items": {"$ref": "#/$defs/Size"}}, {"type": "null"}]},
        "limit": {"type": ["integer", "null"], "default": 10},
    },
    "required": ["name"],
    "$defs": {"Size": {"type": "string", "enum": ["s", "m"]}},
}


@pytest.fixture(params=["a2ui", "a2ui-v0.8"])
def dialect(request):
    return DIALECTS[request.param]


@pytest.mark.slow
def test_every_example_of_the_catalog_is_a_valid_surface_of_listed_components(dialect):
    listed = {element["tagName"] for element in dialect.elements({})["elements"]}
    views = [(ToolView.of_example(each), each.result) for each in EXAMPLES]
    emitted = set()
    for view, result in [*views, (ToolView(STANDARD_SPEC, SEARCH | {"inputSchema": SCHEMA}), result_of("Done"))]:
        messages = surface_in(dialect.deliver(view, {}, result))
        validate_surface(messages)
        for message in messages:
            for each in (message.get("updateComponents") or message.get("surfaceUpdate") or {}).get("components", ()):
                emitted |= {each["component"]} if isinstance(each["component"], str) else set(each["component"])
    assert emitted == listed


@pytest.mark.parametrize(
    ("sent", "arguments"),
    [
        ({"count": "3", "ratio": " 0.5", "zip": "01234"}, {"count": 3, "ratio": 0.5, "zip": "01234"}),
        ({"count": "9007199254740993"}, {"count": 9007199254740993}),
        ({"ratio": "2,5", "count": "1,234", "id": "2,5"}, {"ratio": 2.5, "count": "1,234", "id": "2,5"}),
        ({"count": "1e3", "ratio": "2"}, {"count": 1000, "ratio": 2}),
        ({"size": ["m"], "level": ["2"], "tags": ["b"]}, {"size": "m", "level": 2, "tags": ["b"]}),
        ({"exact": ["false"], "loud": False, "count": "0"}, {"exact": False, "loud": False, "count": 0}),
        ({"range": '{"from": 1}'}, {"range": {"from": 1}}),
        ({"name": "", "zip": "", "count": "", "size": [], "tags": [], "exact": {}, "range": ""}, {"name": ""}),
        ({"count": "many", "ratio": "1e999", "range": "[NaN]"}, {"count": "many", "ratio": "1e999", "range": "[NaN]"}),
        ({"other": "3", "self": "3", "id": '"3"'}, {"other": "3", "self": 3, "id": "3"}),
        ({"self": "1.10", "id": "01234", "limit": ""}, {"self": "1.10", "id": "01234", "limit": None}),
    ],
)
def test_values_come_back_in_the_types_of_the_schema(sent, arguments):
    assert json.dumps(arguments_from(sent, SCHEMA, is_form=True)) == json.dumps(arguments)


def test_arguments_that_fit_the_schema_are_not_touched():
    arguments = {
        "name": "[a\N{ZERO WIDTH SPACE}b]",
        "zip": "",
        "id": "3",
        "sizes": None,
        "count": 3,
        "size": "m",
        "tags": [],
        "exact": False,
        "range": {},
        "ratio": None,
    }
    assert arguments_from(arguments, SCHEMA, is_form=False) == arguments


def test_a_confirmation_shows_no_password(dialect):
    definition = {"name": "sign_in", "inputSchema": {"properties": {"password": {"type": "string"}}}}
    _, question = dialect.confirmation(definition, "", {"user": "ada", "password": "hunter2"}, None)
    asked = json.dumps(surface_in(question))
    assert (asked.count("ada\\"), asked.count("hunter2")) == (1, 1)  # Only the button holds it.


@given(st.text(alphabet="ab1 \n*_`[]()!<>#-+=~|:.\\&;/", max_size=24))
def test_data_is_never_markup(text):
    tokens = MARKDOWN.parse(plain(text))
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} <= {"text", "softbreak", "hardbreak"}
    assert "".join("".join(child.content for child in inline).split()) == "".join(text.split())
    assert [token.type for token in MARKDOWN.parse(fenced(text))] == ["fence"]


def test_ordinary_text_gets_no_backslash():
    assert plain(text := "list_orders costs -3.5 (a < b) in C:\\temp [1] & more") == text


def test_a_form_sends_back_what_it_was_given_and_odd_text_stays_text(page, dialect):
    arguments = {
        "name": '{"a": 1}',
        "count": 2**53 + 1,
        "size": "m",
        "tags": ["a"],
        "loud": True,
        "range": {"from": [1]},
        "self": [1],
        "id": "5",
        "kind": 7,
        "limit": None,
    }
    button = {"label": "Pick", "tool": "pick", "arguments": {"ids": [1, 2], "none": None, "word": {"field": "word"}}}
    spec = validate_spec({"root": {"type": "table", "actions": [button]}})
    view = ToolView(spec, SEARCH | {"inputSchema": SCHEMA}, {"pick": ToolLink("pick", True)})
    result = dialect.deliver(view, arguments, result_of([{"word": "root"}, {"word": "[1, 2]"}]))
    chat = Renderer(page, f"a2ui-{dialect.version}", lambda *_: {"content": []}).show(result)
    page.get_by_text("[1, 2]").wait_for()
    page.get_by_role("button", name="Pick").first.click()
    page.get_by_role("button", name="Run").click()
    picked, run = chat.actions(2)
    assert picked["context"] == {"ids": [1, 2], "word": "root"} | ({"none": None} if dialect.version == "v0.9" else {})
    assert arguments_from(run["context"], SCHEMA, is_form=True) == arguments
