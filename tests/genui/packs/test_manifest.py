import json
from itertools import product

import pytest

from genui.packs import properties_of, read_manifest, with_fallbacks
from genui.spec import SpecError, validate_spec
from genui.spec.catalog import COMPONENTS
from tests.support.packs import MAP_VIEW, MAPS, MAPS_TEXT, TRANSIT, maps_with, packs_of

AT = "/components/MapView"
PROPERTIES = MAPS["components"]["MapView"]["properties"]


def fault_in(manifest):
    with pytest.raises(SpecError) as raised:
        read_manifest(manifest if isinstance(manifest, str | bytes) else json.dumps(manifest))
    return str(raised.value)


def with_zoom(**schema):
    return maps_with(properties=PROPERTIES | {"zoom": {"type": "integer"} | schema})


def test_a_valid_manifest_is_kept_as_written():
    assert read_manifest(MAPS_TEXT) == read_manifest(MAPS_TEXT.encode("utf-8-sig")) == MAPS


@pytest.mark.parametrize(
    ("manifest", "fault"),
    [
        ("{", "Line 1, column 2 is not JSON"),
        (b"\xff\xfe\xfd", "not JSON in UTF-8"),
        ("[" * 100_000, "nested too deeply"),
        ([], "Write an object here."),
        (maps_with(example="x" * 64_000), "The manifest is larger than 64,000 bytes."),
        (maps_with({"title": "a\0b"}), "/title: This text holds a NUL"),
        (maps_with({"version": 2}), "/version: Use 1."),
        (maps_with({"script": "run()"}), '/script: A manifest has no "script" here.'),
        (maps_with({"components": {}}), "/components: Declare from 1 to 24 components."),
        (maps_with({"namespace": "My Maps"}), "/namespace: Write 2 to 32 lower-case letters"),
        (maps_with(description=None), f"{AT}/description: Write text here."),
        (maps_with(required=["place"]), f'{AT}: "place" is required, but is not among the "properties".'),
        (maps_with(properties=PROPERTIES | {"id": {"type": "string"}}), 'A2UI has its own use for "id".'),
        (with_zoom(**{"$ref": "#/zoom"}), f'{AT}/properties/zoom/$ref: A manifest has no "$ref" here.'),
        (with_zoom(pattern="(a+)+$"), 'A manifest has no "pattern" here.'),
        (with_zoom(minimum="one"), f"{AT}/properties/zoom/minimum: Write a number here."),
        (with_zoom(default=30, maximum=19), f'{AT}/properties/zoom/default: "default" is at most 19, and gets 30.'),
        (with_zoom(enum=[1, "2"]), f"{AT}/properties/zoom/enum"),
        (maps_with(mapping={"lattitude": 1}), 'There is no property "lattitude" here. Did you mean "latitude"?'),
        (maps_with(properties=None, required=None), 'There is no property "label" here. There are none.'),
        (maps_with(mapping={"zoom": "far"}), f'{AT}/mapping/zoom: "zoom" needs a whole number, and gets "far".'),
        (maps_with(mapping={"zoom": "{{level}}"}), "A {{field}} gives text."),
        (maps_with(mapping={"zoom": {"field": 3}}), "Write the name of a field"),
        (maps_with(mapping={"zoom": {"each": {}}}), '"each" is for a list'),
        (maps_with(example={"lat": 1}), f'{AT}/example: "latitude" is required, and there is no value in the field'),
        (maps_with(fallback={"type": "mapp"}), f'{AT}/fallback/type: There is no component "mapp" here.'),
        (maps_with(fallback={"type": "map", "label": "$name"}), f'{AT}/fallback: There is no property "name" here.'),
        (maps_with(mapping={"label": "{{a}}, {{b}}"}), 'It takes "label" from the data, so map that to'),
        (maps_with(fallback={"type": "text", "text": "x" * 4000}), "A fallback is at most 4,000 bytes."),
    ],
)
def test_a_fault_is_named_with_its_place(manifest, fault):
    assert fault in fault_in(manifest)


@pytest.mark.parametrize(
    "inner",
    [
        {"type": "custom", "html": "<script>1</script>"},
        {"type": "maps:MapView"},
        {"type": "button", "label": "Go", "tool": "delete_everything"},
        {"type": "table", "actions": [{"label": "Again", "rerun": True}]},
    ],
)
def test_a_fallback_holds_no_code_no_pack_and_no_call_at_any_depth(inner):
    for fallback in (inner, {"type": "tabs", "tabs": [{"label": "One", "children": [inner]}]}):
        assert f"{AT}/fallback: A fallback " in fault_in(maps_with(fallback=fallback))


def test_a_fallback_is_no_widget():
    assert 'cannot hold "widget"' in fault_in(maps_with(fallback={"type": "widget", "html": "<p>"}))


def test_no_name_of_ours_can_be_taken():
    for namespace in ("genui", "a2ui", *COMPONENTS):
        assert "is a name of the studio's own" in fault_in(maps_with({"namespace": namespace}))
    for name in ("table", "other:MapView", ""):
        assert "Name a component like" in fault_in(maps_with({"components": {name: MAPS["components"]["MapView"]}}))
    for catalog in ("https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json", "urn:genui:pack:other"):
        assert "belongs to A2UI or to the studio" in fault_in(maps_with({"catalogId": catalog}))


def test_one_component_cannot_hide_behind_another_of_its_name():
    declaration = json.dumps(MAPS["components"]["MapView"])
    text = f'{{"version":1,"namespace":"maps","components":{{"MapView":{declaration},"MapView":{declaration}}}}}'
    assert fault_in(text) == '"MapView" appears twice in one object.'


def test_no_mapping_can_turn_a_fallback_into_code_or_a_call():
    disguised = maps_with(fallback={"type": "$label"}, mapping={"label": {"field": "map"}}, example=None)
    assert 'There is no component "$label"' in fault_in(disguised)
    stops = {"type": "array", "items": {"type": "object", "properties": {"a": {"type": "string"}}}}
    button = {"type": "button", "label": "Go", "tool": "$stops.a", "message": "$label"}
    mapping = {"stops": {"each": {}}}
    packs = packs_of(maps_with(properties=PROPERTIES | {"stops": stops}, required=[], mapping=mapping, fallback=button))
    node = MAP_VIEW | {"properties": {"stops": {"each": {"a": {"field": "erase"}}}}}
    assert with_fallbacks({"root": node}, packs)["root"] == {"type": "auto"}


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


def replaced(value, path, other):
    if not path:
        return other
    changed = value.copy()
    changed[path[0]] = replaced(value[path[0]], path[1:], other)
    return changed


@pytest.mark.parametrize("manifest", [MAPS, TRANSIT], ids=["maps", "transit"])
def test_whatever_stands_anywhere_a_manifest_is_refused_or_works(manifest):
    odd = [None, True, -1.5, "", "$label", "{{$stops}}", [], [None], {}, {"field": None}, {"each": 1}, {"type": [1]}]
    kept = 0
    for path, value in product(places_in(manifest), odd):
        try:
            packs = packs_of(replaced(manifest, path, value))
        except SpecError:
            continue
        kept += 1
        for name, component in packs.items():
            spec = {"root": {"type": name, "from": "/a"}}
            validate_spec(with_fallbacks(spec, packs))
            if native := with_fallbacks(spec, packs, native=True)["root"].get("native"):
                assert isinstance(properties_of(native, component.example), dict | None)
    assert kept > 20
