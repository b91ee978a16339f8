"""Component packs. A manifest declares components, each with a fallback built from the catalog, and holds no code."""

from genui.packs.fallbacks import with_fallbacks
from genui.packs.manifest import MAX_MANIFEST_BYTES, MIME_TYPE, NO_PACKS, Packs, components_of
from genui.packs.usage import missing_components, pack_components_in, require_available
from genui.packs.validation import read_manifest
from genui.packs.values import properties_of

__all__ = [
    "MAX_MANIFEST_BYTES",
    "MIME_TYPE",
    "NO_PACKS",
    "Packs",
    "components_of",
    "missing_components",
    "pack_components_in",
    "properties_of",
    "read_manifest",
    "require_available",
    "with_fallbacks",
]
