"""Which pack components a spec uses, and whether it may."""

from collections.abc import Iterator, Mapping
from typing import Any

from genui.packs.fallbacks import with_fallbacks
from genui.packs.manifest import Json, Packs
from genui.spec import Problem, SpecError, components_used
from genui.spec.pack import is_pack_component
from genui.spec.tree import FOREIGN
from genui.spec.validation import unknown


def pack_components_in(spec: Mapping[str, Any]) -> set[str]:
    return {name for name in components_used(spec) if ":" in name}


def missing_from(packs: Packs, spec: Mapping[str, Any]) -> list[str]:
    return sorted(pack_components_in(spec) - packs.keys())


def unfit_for(packs: Packs, spec: Mapping[str, Any]) -> list[str]:
    """The components that would be shown as `auto`: those that are missing, and those whose properties do not fit."""
    drawn = ((node, with_fallbacks({"root": node}, packs, native=True)["root"]) for _, node in uses(spec))
    return sorted({node["type"] for node, fallback in drawn if "native" not in fallback})


def require_available(spec: Mapping[str, Any], packs: Packs, *, before: Mapping[str, Any]) -> None:
    """Raises SpecError. What was there `before` may stay, so that a withdrawn pack holds up no other edit."""
    new = set(missing_from(packs, spec)) - pack_components_in(before)
    problems = [Problem(f"{at}/type", _advice(node["type"], packs)) for at, node in uses(spec) if node["type"] in new]
    if problems:
        raise SpecError(problems)


def uses(value: Any, path: str = "") -> Iterator[tuple[str, Json]]:
    """Each pack component in a valid spec, after the pointer to it."""
    if is_pack_component(value):
        yield path, value
    elif isinstance(value, list | Mapping):
        for key, member in enumerate(value) if isinstance(value, list) else value.items():
            if key not in FOREIGN:
                yield from uses(member, f"{path}/{key}")


def _advice(name: str, packs: Packs) -> str:
    namespace = name.partition(":")[0]
    if siblings := [each for each in packs if each.startswith(f"{namespace}:")]:
        return unknown("component", name, siblings)
    return f'The team has no approved pack "{namespace}". A pack takes effect once a reviewer approves it.'
