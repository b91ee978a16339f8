import json

import pytest
from playwright.sync_api import expect

from genui.dialects import ToolLink, ToolView, dialect_named
from genui.dialects.design_systems import DesignSystemError, check_design_system, load_design_system, read_design_system
from genui.spec import STANDARD_SPEC, validate_spec
from genui.spec.examples import EXAMPLES
from tests.support.host.views import SEARCH, result_of
from tests.support.needs import ROOT
from tests.support.renderers import Renderer

NIMBUS = load_design_system("nimbus")


@pytest.fixture(params=["basic", "nimbus"])
def dialect(request):
    return dialect_named("remote-dom", load_design_system(request.param))


def manifest_for(dialect):
    """The host has the basic library already."""
    manifest = dialect.elements({})
    return "nimbus-text" in json.dumps(manifest) and manifest


def script_of(dialect, view, result):
    code, _, data = dialect.deliver(view, {}, result)["content"][-1]["resource"]["text"].partition("JSON.parse(")
    return code, json.loads(json.loads(data.removesuffix("));")))


def elements_in(tree):
    yield tree
    for child in [*tree.get("children", ()), tree.get("on", {}).get("ask")]:
        yield from elements_in(child) if isinstance(child, dict) else ()


def test_the_manifest_lists_exactly_what_is_emitted_and_the_code_never_changes(dialect):
    declared = {each["tagName"]: each for each in dialect.elements({})["elements"]}
    scripts = [script_of(dialect, ToolView.of_example(each), each.result) for each in EXAMPLES]
    elements = [element for _, tree in scripts for element in elements_in(tree)]
    assert len({code for code, _ in scripts}) == 1
    assert {element["tag"] for element in elements} == set(declared)
    for element in elements:
        allowed = {each["name"]: each.get("values") for each in declared[element["tag"]]["attributes"]}
        assert all(value in (allowed[name] or [value]) for name, value in element.get("attributes", {}).items())


def test_data_stays_data(page, dialect):
    words = "\"');throw 1;//</script>`${x}` \\ 日本 é"
    result = dialect.deliver(ToolView(STANDARD_SPEC, SEARCH), {}, result_of({"note": words, "by": "Ada"}))
    chat = Renderer(page, "mcp-ui", None).show(result, manifest=manifest_for(dialect))
    expect(chat.section(0)).to_contain_text(words)


def test_a_tool_that_may_change_data_is_confirmed_first(page, dialect):
    spec = validate_spec(
        {"root": {"type": "record", "actions": [{"label": "Drop", "tool": "drop", "arguments": {"id": 7}}]}}
    )
    result = dialect.deliver(ToolView(spec, SEARCH, {"drop": ToolLink("drop", False)}), {}, result_of({"a": 1, "b": 2}))
    chat = Renderer(page, "mcp-ui", lambda *_: result)
    chat.show(result, manifest=manifest_for(dialect))
    for label in ("Drop", "Cancel", "Drop"):
        page.get_by_role("button", name=label).click()
    expect(page.get_by_text("“Drop” may change data. Run it?")).to_be_visible()
    assert page.evaluate("actions") == []
    page.get_by_role("button", name="Confirm").click()
    assert chat.actions() == [{"type": "tool", "payload": {"toolName": "drop", "params": {"id": 7}}}]
    expect(chat.section(0).get_by_role("button")).to_have_text(["Drop"])


def test_an_element_that_the_mapping_does_not_use_is_not_listed():
    few = NIMBUS | {"mapping": {role: NIMBUS["mapping"][role] for role in ("stack", "text", "button")}}
    dialect = dialect_named("remote-dom", check_design_system(few))
    listed = {each["tagName"] for each in dialect.elements({})["elements"]}
    trees = [script_of(dialect, ToolView.of_example(each), each.result)[1] for each in EXAMPLES]
    assert (
        listed
        == {each["tag"] for tree in trees for each in elements_in(tree)}
        == {"nimbus-stack", "nimbus-text", "nimbus-button"}
    )


@pytest.mark.parametrize(
    ("role", "template", "problem"),
    [
        ("text", {"tag": "nimbus-txt", "content": "text"}, '/mapping/text: "nimbus-txt" is not among the elements.'),
        ("text", {"tag": "script", "content": "text"}, "/mapping/text/tag: String should match"),
        ("text", {"tag": "nimbus-text"}, 'Nothing here takes its "text".'),
        ("text", {"tag": "nimbus-text", "content": "text", "atributes": {}}, "/mapping/text/atributes: Extra inputs"),
        ("text", {"tag": "nimbus-text", "content": "text", "attributes": {"size": "xl"}}, 'has no attribute "size"'),
        (
            "text",
            {"tag": "nimbus-text", "content": "text", "attributes": {"color": {"from": "tone"}}},
            "A text has: text, style.",
        ),
        (
            "badge",
            {"tag": "nimbus-badge", "content": "text", "attributes": {"color-palette": {"from": "tone"}}},
            "takes only: primary",
        ),
        (
            "heading",
            {
                "tag": "nimbus-heading",
                "content": "text",
                "attributes": {"size": {"from": "level", "values": {"7": "xs"}}},
            },
            'is never "7"',
        ),
        ("button", {"tag": "nimbus-button", "content": "text"}, 'A button needs an "event"'),
        ("button", {"tag": "nimbus-button", "content": "text", "event": "click"}, 'has no event "click"'),
        ("stack", None, '"stack" is required.'),
    ],
)
def test_a_faulty_mapping_says_where_and_why(role, template, problem):
    mapping = {name: each for name, each in (NIMBUS["mapping"] | {role: template}).items() if each}
    with pytest.raises(DesignSystemError) as raised:
        check_design_system(NIMBUS | {"mapping": mapping})
    assert problem in str(raised.value)


@pytest.mark.parametrize(
    ("text", "problem"),
    [("{", "not JSON"), ("[" * 100_000, "not JSON"), ("[]", "is an object"), (" " * 200_001, "200,000 bytes")],
    ids=range(4),
)
def test_what_is_no_design_system_is_refused(text, problem):
    with pytest.raises(DesignSystemError, match=problem):
        read_design_system(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "own.json").write_text(json.dumps(NIMBUS), encoding)
    assert load_design_system("own.json", tmp_path) == NIMBUS


def test_the_manuals_example_is_valid():
    example = (ROOT / "docs/dialects.md").read_text("utf-8").partition("```json")[2].partition("```")[0]
    assert len(dialect_named("remote-dom", read_design_system(example)).elements({})["elements"]) == 3
