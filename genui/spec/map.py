from typing import Literal

from genui.spec.base import Bound, FieldName
from genui.spec.example import example


class Map(Bound):
    """Rows, or one record, as markers on a map. What is left out is chosen from the data."""

    type: Literal["map"]
    latitude: FieldName | None = None
    """The field that holds the latitude."""
    longitude: FieldName | None = None
    """The field that holds the longitude."""
    label: FieldName | None = None
    """The field that names a marker."""


EXAMPLES = [
    example(
        "Depots",
        "A marker for each row.",
        {"type": "map", "label": "name"},
        [{"name": "Porto", "lat": 41.15, "lon": -8.61}, {"name": "Gdańsk", "lat": 54.35, "lon": 18.65}],
    ),
]
