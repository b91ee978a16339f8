import pytest

from genui.packs import NO_PACKS, properties_of, require_available, with_fallbacks
from genui.spec import SpecError, components_used, has_custom_code, tools_named, validate_spec
from tests.support.packs import LISBON, MAP_VIEW, MAPS, TRANSIT, maps_with, packs_of

MAP = {"type": "map", "latitude": "latitude", "longitude": "longitude", "label": "name"}
PACKS = packs_of(MAPS, TRANSIT)


def drawn(root, packs=PACKS, **options):
    return with_fallbacks(validate_spec({"root": root}), packs, **options)["root"]


def properties(root, data):
    return properties_of(drawn(root, native=True)["native"], data)


def test_a_component_gives_way_to_its_fallback_wherever_it_stands():
    def around(node):
        table = {"type": "table", "detail": node, "actions": [{"label": "Where?", "tool": "find", "show": node}]}
        return {"type": "tabs", "tabs": [{"label": "All", "children": [node, table]}]}

    assert drawn(around(MAP_VIEW)) == around(MAP)


def test_a_spec_places_and_maps_it():
    node = MAP_VIEW | {"from": "/shop", "title": "Here", "properties": {"latitude": {"field": "y"}, "label": None}}
    assert drawn(node) == {"type": "map", "from": "/shop", "title": "Here", "latitude": "y", "longitude": "longitude"}


def test_a_fallback_takes_texts_defaults_and_lists_from_the_mapping():
    heading = {"type": "heading", "text": "{{number}} to {{/end/name}} (bus)"}
    stack = {"type": "stack", "children": [heading, {"type": "table", "from": "/calls", "columns": ["stop"]}]}
    root = drawn({"type": "transit:Route", "from": "/next"})
    assert root == {"type": "card", "from": "/next", "children": [stack]}
    assert validate_spec({"root": root})["root"] == root


@pytest.mark.parametrize(
    "packs",
    [NO_PACKS, packs_of(TRANSIT), packs_of(maps_with(mapping={}, example=None))],
    ids=["no packs", "other packs", "a revision that no longer fits"],
)
def test_without_its_pack_a_component_is_auto(packs):
    root = drawn(MAP_VIEW | {"from": "/shop", "title": "Here", "properties": {"zoom": 3}}, packs, native=True)
    assert root == {"type": "auto", "from": "/shop", "title": "Here"}


def test_a_native_client_is_told_the_component_and_its_catalog():
    maps, route = (drawn({"type": name}, native=True)["native"] for name in ("maps:MapView", "transit:Route"))
    assert (maps["component"], maps["catalogId"]) == ("maps:MapView", "urn:genui:pack:maps")
    assert (route["component"], route["catalogId"]) == ("transit:Route", "https://transit.example/v1")


def test_properties_come_from_the_data_in_their_declared_types():
    expected = {"latitude": 38.711, "longitude": -9.137, "label": "Olaria do Tejo", "zoom": 14}
    assert properties(MAP_VIEW, LISBON) == properties(MAP_VIEW, [LISBON]) == expected
    spelt = {"latitude": "1.5", "longitude": "2", "name": 7}
    zoomed = MAP_VIEW | {"properties": {"zoom": 3}}
    assert properties(zoomed, spelt) == {"latitude": 1.5, "longitude": 2, "label": "7", "zoom": 3}
    data = {"number": 28, "end": {"name": "Prazeres"}, "calls": [{"stop": "Sé", "secret": 1}, {"stop": "Chiado"}]}
    stops = [{"name": "Sé"}, {"name": "Chiado"}]
    assert properties({"type": "transit:Route"}, data) == {"line": "28 to Prazeres", "mode": "bus", "stops": stops}


def test_text_becomes_a_switch_and_no_whole_number_is_rounded():
    declared = {"properties": {"id": {"type": "integer"}, "open": {"type": "boolean"}}}
    native = {"schema": declared, "mapping": {"id": {"field": "id"}, "open": {"field": "open"}}}
    assert properties_of(native, {"id": "9007199254740991", "open": "False"}) == {"id": 2**53 - 1, "open": False}
    assert properties_of(native, {"id": "9007199254740993"}) is None


@pytest.mark.parametrize(
    "data",
    [
        None,
        "Lisbon",
        [],
        [LISBON, LISBON],
        *(LISBON | {"latitude": each} for each in (None, 91, "north", True, "1e999")),
    ],
)
def test_data_that_does_not_fit_has_no_properties(data):
    assert properties(MAP_VIEW, data) is None


def test_what_a_property_holds_is_never_taken_for_a_part_of_the_spec():
    spec = validate_spec({"root": MAP_VIEW | {"properties": {"style": {"type": "custom", "tool": "erase"}}}})
    assert (components_used(spec), tools_named(spec), has_custom_code(spec)) == ({"maps:MapView"}, set(), False)


@pytest.mark.parametrize(
    ("root", "fault"),
    [
        ({"type": "maps:map view"}, '/root/type: Write a namespace and a component, as in "maps:MapView".'),
        (
            MAP_VIEW | {"zoom": 3},
            '/root/zoom: There is no property "zoom" here. Choose from: type, when, from, title, where, prop',
        ),
    ],
)
def test_a_spec_is_valid_in_form_without_its_packs(root, fault):
    with pytest.raises(SpecError, match=fault):
        validate_spec({"root": root})


def test_only_approved_components_can_be_added():
    plain, mapped = {"root": {"type": "auto"}}, {"root": MAP_VIEW}
    require_available(mapped, PACKS, before=plain)
    require_available(mapped, NO_PACKS, before=mapped)
    with pytest.raises(SpecError, match='/root/type: The team has no approved pack "maps"'):
        require_available(mapped, NO_PACKS, before=plain)
    with pytest.raises(SpecError, match='Did you mean "maps:MapView"'):
        require_available({"root": {"type": "maps:Mapview"}}, PACKS, before=plain)
