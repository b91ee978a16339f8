"""Component packs to try things on."""

import json
from importlib.resources import files

from genui.packs import components_of, read_manifest

MAPS_TEXT = files("studio.demo").joinpath("maps.pack.json").read_text()
MAPS = json.loads(MAPS_TEXT)
LISBON = MAPS["components"]["MapView"]["example"]
MAP_VIEW = {"type": "maps:MapView"}


def maps_with(manifest=None, **declaration):
    """The demo's manifest, with some of its own members or of its component's changed."""
    return MAPS | {"components": {"MapView": MAPS["components"]["MapView"] | declaration}} | (manifest or {})


def packs_of(*manifests):
    return components_of(read_manifest(json.dumps(each)) for each in manifests)
