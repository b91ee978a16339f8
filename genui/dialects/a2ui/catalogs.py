"""Which pack components a client can draw."""

from collections.abc import Mapping
from typing import Any

from genui.spec.tree import OPAQUE_PROPERTIES

_MAX_DEPTH = 3


def declared_catalogs(value: object, depth: int = 0) -> list[Any] | None:
    """The `supportedCatalogIds` in a call's `_meta.a2ui`, which versions nest differently. None if it names none."""
    if not isinstance(value, Mapping) or depth > _MAX_DEPTH:
        return None
    if isinstance(listed := value.get("supportedCatalogIds"), list):
        return listed
    inner = (declared_catalogs(member, depth + 1) for member in value.values())
    return next((each for each in inner if each is not None), None)


def within_catalogs(value: Any, catalogs: list[Any]) -> Any:
    """The spec, with only the fallback of each pack component that is not in one of these catalogs."""
    if isinstance(value, list):
        return [within_catalogs(item, catalogs) for item in value]
    if not isinstance(value, Mapping):
        return value
    return {
        key: member if key in OPAQUE_PROPERTIES else within_catalogs(member, catalogs)
        for key, member in value.items()
        if key != "native" or member["catalogId"] in catalogs
    }
