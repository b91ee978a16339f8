from genui.dialects import DIALECTS, ToolLink
from genui.spec import STANDARD_SPEC, validate_spec
from genui.spec.examples import EXAMPLES
from tests.support.host.views import page_for, script_in

TOOL = {"name": "search", "inputSchema": {"type": "object"}}
BUTTON = validate_spec({"root": {"type": "button", "label": "Go", "tool": "geocode"}})


def test_a_page_with_every_built_in_component_leaves_room_for_a_large_schema():
    children = [example.spec["root"] for example in EXAMPLES if example.component != "custom"]
    assert len(page_for({"root": {"type": "stack", "children": children}}, TOOL).html.encode()) < 270_000


def test_only_a_page_with_custom_code_pays_for_it_and_only_once():
    custom = {"type": "custom", "html": ""}
    one, two = (page_for({"root": {"type": "stack", "children": [custom] * n}}, TOOL).html for n in (1, 2))
    assert len(two) - len(one) < 100
    assert len(one.encode()) < 275_000
    assert "allow-scripts" in script_in(one)
    assert "allow-scripts" not in script_in(page_for(STANDARD_SPEC, TOOL).html)


def test_the_digest_changes_exactly_when_the_page_does():
    link = ToolLink("maps_geocode", read_only=True)
    views = [
        page_for(BUTTON, TOOL),
        page_for(dict(reversed(BUTTON.items())), TOOL, tools={"unused": link}),
        page_for(BUTTON, TOOL, tools={"geocode": link}),
        page_for(BUTTON, TOOL, street_tiles=True),
        page_for(BUTTON, TOOL | {"description": "Finds things."}),
        page_for(STANDARD_SPEC, TOOL),
    ]
    assert (views[0].digest, views[0].html) == (views[1].digest, views[1].html)
    assert len({view.digest for view in views}) == len({view.html for view in views}) == 5


def test_no_domain_is_declared_unless_street_tiles_are_on():
    declared = {"prefersBorder": True, "availableDisplayModes": ["inline", "fullscreen"]}
    assert page_for(STANDARD_SPEC, TOOL).meta["ui"] == declared
    with_tiles = page_for(STANDARD_SPEC, TOOL, street_tiles=True)
    assert with_tiles.meta["ui"]["csp"] == {"resourceDomains": ["https://tile.openstreetmap.org"]}
    assert with_tiles.meta["openai/widgetCSP"]["resource_domains"] == ["https://tile.openstreetmap.org"]


def test_the_link_is_under_both_keys_and_the_rest_is_kept():
    definition = TOOL | {"_meta": {"vendor/key": 1, "ui": {"visibility": ["app"]}}}
    assert DIALECTS["mcp-apps"].link(definition, "ui://a")["_meta"] == {
        "vendor/key": 1,
        "ui": {"visibility": ["app"], "resourceUri": "ui://a"},
        "ui/resourceUri": "ui://a",
        "openai/outputTemplate": "ui://a",
        "openai/widgetAccessible": True,
        "openai/visibility": "private",
    }
    assert definition["_meta"] == {"vendor/key": 1, "ui": {"visibility": ["app"]}}
