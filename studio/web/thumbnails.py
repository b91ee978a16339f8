"""A small picture of a view: the full view and the card as its checks saw them, or else a sketch."""

from collections.abc import Iterable
from dataclasses import dataclass

from genui.checks.places import root_of
from genui.spec import is_widget
from studio.models import Screenshot, Version
from studio.queries.tools import spec_of

_SKETCHED = {"auto", "table", "chart", "map", "metric", "record", "cards", "custom"}
_SKETCHED_AS = {"items": "table", "thread": "table", "agenda": "table", "item": "record"}
_MOST_SHAPES = 3


@dataclass(frozen=True)
class Thumbnail:
    version: Version | None
    has_screenshot: bool
    has_card: bool

    @property
    def shapes(self) -> list[str]:
        if is_widget(spec := spec_of(self.version)):
            return ["custom"]
        kinds = dict.fromkeys(_SKETCHED_AS.get(place.type, place.type) for place in root_of(spec).walk())
        return [kind for kind in kinds if kind in _SKETCHED][:_MOST_SHAPES] or ["record"]


def thumbnails_of(versions: Iterable[Version | None]) -> list[Thumbnail]:
    """The versions' thumbnails, in the same order. This takes one query."""
    versions = list(versions)
    ids = [version.pk for version in versions if version]
    taken = set(Screenshot.objects.filter(version__in=ids, name__in=["light", "card"]).values_list("version", "name"))
    return [
        Thumbnail(version, *(bool(version and (version.pk, name) in taken) for name in ("light", "card")))
        for version in versions
    ]
