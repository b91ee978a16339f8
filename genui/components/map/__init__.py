from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import Example
from genui.components.properties import FieldName


class Map(DataNode):
    """Rows, one record or GeoJSON, as markers on a map. What is left out is chosen from the data."""

    type: Literal["map"]
    latitude: FieldName | None = None
    """The field that holds the latitude."""
    longitude: FieldName | None = None
    """The field that holds the longitude."""
    label: FieldName | None = None
    """The field that names a marker."""

    rank = 40
    losses = {"outline": "A table of places, each with a link to OpenStreetMap."}
    is_named_by_label = False  # Its label is the name of a field.
    examples = [
        Example(
            "Depots",
            "A marker for each row. Those that would overlap are gathered.",
            {"type": "map", "label": "name"},
            [
                {"name": "Porto", "lat": 41.15, "lon": -8.61, "vans": 14},
                {"name": "Gdańsk", "lat": 54.35, "lon": 18.65, "vans": 9},
                {"name": "Lyon", "lat": 45.76, "lon": 4.84, "vans": 21},
                {"name": "Lyon Est", "lat": 45.73, "lon": 4.98, "vans": 6},
                {"name": "Leeds", "lat": 53.8, "lon": -1.55, "vans": 11},
                {"name": "Bari", "lat": 41.12, "lon": 16.87, "vans": 7},
            ],
        ),
        Example(
            "Find address",
            "A geocoder's answer needs no properties.",
            {"type": "map"},
            {
                "results": [
                    {"address": "8 Harbour Road, Wellington", "geometry": {"location": {"lat": -41.29, "lng": 174.78}}}
                ]
            },
        ),
    ]
