"""Puts each pack component's fallback in its place, so that the runtime and the dialects know only the catalog."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from genui.components.base import DataNode
from genui.lookup import step_to
from genui.packs.manifest import PROPERTY_NAME, Component, Json, Packs
from genui.packs.mappings import mapping_problems, unmapped_problems
from genui.packs.values import as_text, is_field_binding, is_list_binding
from genui.spec import Problem, SpecError, components_used, validate_spec
from genui.spec.catalog import CODE_COMPONENTS, COMPONENTS
from genui.spec.pack import is_pack_component
from genui.spec.tree import OPAQUE_PROPERTIES, objects_in
from genui.spec.validation import unknown_name_message

_REFERENCE = rf"\$({PROPERTY_NAME}(?:\.{PROPERTY_NAME})*)"
_AS_FIELD = re.compile(_REFERENCE)
_IN_TEXT = re.compile(rf"\{{\{{\s*{_REFERENCE}\s*\}}\}}")


def with_fallbacks(spec: Mapping[str, Any], packs: Packs, *, native: bool = False) -> Json:
    """The spec with only catalog components. A pack component that is missing or no longer fits becomes `auto`.

    With `native`, each fallback's root has a "native" property that describes its component, for `properties_of`.
    """

    def replace(node: Json) -> Json:
        try:
            component = packs[node["type"]]
            fallback = fallback_for(node, component)
        except (KeyError, SpecError):
            return {"type": "auto"} | _placement(node)
        return fallback | {"native": native_of(node, component)} if native else fallback

    has_any = any(":" in name for name in components_used(spec))
    return dict(_replaced(spec, replace) if has_any else spec)


def native_of(node: Mapping[str, Any], component: Component) -> Json:
    return {
        "component": component.name,
        "catalogId": component.catalog_id,
        "schema": component.schema,
        "mapping": component.mapping | node.get("properties", {}),
    }


def fallback_for(node: Mapping[str, Any], component: Component) -> Json:
    """The fallback for one use of a pack component. Raises SpecError, with paths relative to the node."""
    mapping = native_of(node, component)["mapping"]
    problems = [*mapping_problems(mapping, component.schema, "/properties")]
    if problems := problems or [*unmapped_problems(mapping, component.schema, "/properties")]:
        raise SpecError(problems)
    try:
        fallback = filled_fallback(component, mapping)
    except SpecError as error:
        raise SpecError([Problem("", f"Its fallback does not work. {each}") for each in error.problems]) from None
    placement, declaration = _placement(node), COMPONENTS[fallback["type"]]
    would_repeat_title = declaration.repeats_per_row and "title" in node
    would_lose_condition = fallback.keys() & placement.keys() & {"when", "where"}
    is_free = "from" not in fallback and not (would_repeat_title or would_lose_condition)
    if issubclass(declaration, DataNode) and is_free:
        return fallback | placement
    return {"type": "card" if placement.keys() - {"when"} else "stack", "children": [fallback]} | placement


def filled_fallback(component: Component, mapping: Json) -> Json:
    """The fallback with each $property replaced by its mapping. Raises SpecError, with paths within the fallback."""

    def fill(value: Any, key: str = "") -> Any:
        if isinstance(value, list):
            return [item for item in map(fill, value) if item is not None]
        if isinstance(value, dict):
            members = {name: fill(member, name) for name, member in value.items()}
            # A column or a sort is dropped if its field is not mapped.
            return None if members.get("field", "") is None and "type" not in members else members
        if not isinstance(value, str) or key == "type":
            return value
        if found := _AS_FIELD.fullmatch(value):
            return _field(found[1], _binding(found[1], mapping, component.schema)[0], as_pointer=key == "from")
        return _IN_TEXT.sub(lambda each: _text(*_binding(each[1], mapping, component.schema)), value) or None

    try:
        fallback: Json = validate_spec({"root": fill(component.fallback)})["root"]
    except SpecError as error:
        raise SpecError([Problem(each.path.removeprefix("/root"), each.message) for each in error.problems]) from None
    # Checked after every filling, since a spec's mapping could reveal a part that the manifest's mapping dropped.
    if foreign := components_used(fallback) - (COMPONENTS.keys() - set(CODE_COMPONENTS)):
        fault = f'A fallback is made of the catalog, without code or packs, so it cannot hold "{min(foreign)}".'
        raise SpecError([Problem("", fault)])
    if any("tool" in part or part.get("rerun") for part in objects_in(fallback)):
        raise SpecError([Problem("", "A fallback cannot call a tool. Put that button in the view.")])
    return fallback


def _binding(reference: str, mapping: Json, schema: Json) -> tuple[Any, Any]:
    """What a property such as "markers.label" is mapped to, and its default."""
    name, _, inner = reference.partition(".")
    declared = schema.get("properties", {})
    if name not in declared:
        raise SpecError([Problem("", unknown_name_message("property", name, list(declared)))])
    if not inner:
        return mapping.get(name), declared[name].get("default")
    items = declared[name].get("items", {})
    # Without "each", the fields of a list's items have the same names as the properties.
    own = {key: {"field": key} for key in items.get("properties", {})}
    return _binding(inner, mapping[name]["each"] if is_list_binding(mapping.get(name)) else own, items)


def _field(reference: str, binding: Any, *, as_pointer: bool) -> str | None:
    if binding is None:
        return None
    if is_list_binding(binding) and as_pointer:
        return binding.get("from") or None
    if not is_field_binding(binding):
        raise SpecError([Problem("", f'It takes "{reference}" from the data, so map that to {{"field": name}}.')])
    field = str(binding["field"])
    return step_to(field) if as_pointer and field[0] != "/" else field


def _text(binding: Any, default: Any) -> str:
    value = default if binding is None else binding
    if is_field_binding(binding):
        return "{{" + str(binding["field"]) + "}}"
    return "" if value is None or is_list_binding(value) else as_text(value)


def _placement(node: Mapping[str, Any]) -> Json:
    return {key: node[key] for key in ("from", "title", "when", "where") if key in node}


def _replaced(value: Any, replace: Callable[[Json], Json]) -> Any:
    if isinstance(value, list):
        return [_replaced(item, replace) for item in value]
    if is_pack_component(value):
        return replace(value)
    if isinstance(value, Mapping):
        return {
            key: member if key in OPAQUE_PROPERTIES else _replaced(member, replace) for key, member in value.items()
        }
    return value
