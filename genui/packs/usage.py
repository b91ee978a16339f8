"""Which pack components a spec uses, and whether the team has them."""

from collections.abc import Iterator, Mapping
from typing import Any

from genui.packs.fallbacks import with_fallbacks
from genui.packs.manifest import Json, Packs
from genui.spec import Problem, SpecError, components_used
from genui.spec.pack import is_pack_component
from genui.spec.tree import OPAQUE_PROPERTIES
from genui.spec.validation import unknown_name_message


def pack_components_in(spec: Mapping[str, Any]) -> set[str]:
    return {name for name in components_used(spec) if ":" in name}


def missing_components(packs: Packs, spec: Mapping[str, Any]) -> list[str]:
    return sorted(pack_components_in(spec) - packs.keys())


def unusable_components(packs: Packs, spec: Mapping[str, Any]) -> list[str]:
    """The components that would be shown as `auto`, because they are missing or their properties do not fit."""
    drawn = ((node, with_fallbacks({"root": node}, packs, native=True)["root"]) for _, node in pack_nodes_in(spec))
    return sorted({node["type"] for node, fallback in drawn if "native" not in fallback})


def require_available(spec: Mapping[str, Any], packs: Packs, *, before: Mapping[str, Any]) -> None:
    """Raises SpecError if a component is missing. Those in `before` may stay, so a withdrawn pack blocks no edit."""
    new = set(missing_components(packs, spec)) - pack_components_in(before)
    problems = [
        Problem(f"{at}/type", _advice(node["type"], packs)) for at, node in pack_nodes_in(spec) if node["type"] in new
    ]
    if problems:
        raise SpecError(problems)


def pack_nodes_in(value: Any, path: str = "") -> Iterator[tuple[str, Json]]:
    """The JSON pointer and the node of each pack component in a valid spec."""
    if is_pack_component(value):
        yield path, value
    elif isinstance(value, list | Mapping):
        for key, member in enumerate(value) if isinstance(value, list) else value.items():
            if key not in OPAQUE_PROPERTIES:
                yield from pack_nodes_in(member, f"{path}/{key}")


def _advice(name: str, packs: Packs) -> str:
    namespace = name.partition(":")[0]
    if siblings := [each for each in packs if each.startswith(f"{namespace}:")]:
        return unknown_name_message("component", name, siblings)
    return f'The team has no approved pack "{namespace}". A pack takes effect once a reviewer approves it.'
