"""How a spec uses a pack's component. `genui.packs` checks that the component exists and gets its properties."""

from typing import Annotated, Any

from genui.components.base import DataNode
from genui.components.properties import Matches

NAMESPACE = "[a-z][a-z0-9-]{1,31}"
COMPONENT_NAME = "[A-Z][A-Za-z0-9]{0,39}"


class PackComponent(DataNode):
    """A component that a pack declares."""

    type: Annotated[
        str,
        Matches(f"^{NAMESPACE}:{COMPONENT_NAME}$", 'Write a namespace and a component, as in "maps:MapView".'),
    ]
    properties: dict[str, Any] | None = None
    """In place of the pack's own mapping. A value is a constant, or {"field": name} to take it from the data."""


def is_pack_component(node: object) -> bool:
    """Whether the node's type has a namespace. No type in the catalog has a colon."""
    return isinstance(node, dict) and isinstance(node.get("type"), str) and ":" in node["type"]
