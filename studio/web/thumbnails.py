"""A small picture of a view: the screenshot that its checks took, or else a sketch of its components."""

from collections.abc import Iterable
from dataclasses import dataclass

from genui.checks.places import root_of
from genui.spec import is_widget
from studio.models import Screenshot, Version
from studio.queries.tools import spec_of

_SKETCHED = {"auto", "table", "chart", "map", "metric", "record", "cards", "custom"}
_MOST_SHAPES = 3


@dataclass(frozen=True)
class Thumbnail:
    version: Version | None
    has_screenshot: bool

    @property
    def shapes(self) -> list[str]:
        if is_widget(spec := spec_of(self.version)):
            return ["custom"]
        kinds = dict.fromkeys(place.type for place in root_of(spec).walk())
        return [kind for kind in kinds if kind in _SKETCHED][:_MOST_SHAPES] or ["record"]


def thumbnails_of(versions: Iterable[Version | None]) -> list[Thumbnail]:
    """The versions' thumbnails, in the same order. This takes one query."""
    versions = list(versions)
    ids = [version.pk for version in versions if version]
    pictured = set(Screenshot.objects.filter(version__in=ids, name="light").values_list("version", flat=True))
    return [Thumbnail(version, bool(version and version.pk in pictured)) for version in versions]
