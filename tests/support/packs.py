"""Component packs to try things on."""

import json
from importlib.resources import files

from genui.packs import components_of, read_manifest

MAPS_TEXT = files("studio.demo").joinpath("maps.pack.json").read_text()
MAPS = json.loads(MAPS_TEXT)
LISBON = MAPS["components"]["MapView"]["example"]
MAP_VIEW = {"type": "maps:MapView"}
_STOP = {"type": "object", "properties": {"name": {"type": "string"}, "minutes": {"type": "integer"}}}
TRANSIT = {
    "version": 1,
    "namespace": "transit",
    "catalogId": "https://transit.example/v1",
    "components": {
        "Route": {
            "description": "A line and its stops.",
            "properties": {
                "line": {"type": "string"},
                "mode": {"type": "string", "enum": ["bus", "tram"], "default": "bus"},
                "stops": {"type": "array", "items": _STOP | {"required": ["name"]}},
            },
            "required": ["line", "stops"],
            "mapping": {
                "line": "{{number}} to {{/end/name}}",
                "stops": {"from": "/calls", "each": {"name": {"field": "stop"}}},
            },
            "fallback": {
                "type": "stack",
                "children": [
                    {"type": "heading", "text": "{{$line}} ({{$mode}})"},
                    {"type": "table", "from": "$stops", "columns": ["$stops.name", {"field": "$stops.minutes"}]},
                ],
            },
        }
    },
}


def maps_with(manifest=None, **declaration):
    """The demo's manifest, with some of its own members or of its component's changed."""
    return MAPS | {"components": {"MapView": MAPS["components"]["MapView"] | declaration}} | (manifest or {})


def packs_of(*manifests):
    return components_of(read_manifest(json.dumps(each)) for each in manifests)
