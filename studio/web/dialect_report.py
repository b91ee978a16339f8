"""What one dialect would send for a version, as the workbench shows it."""

import json
from dataclasses import dataclass, replace

from genui.dialects import Dialect, ToolView
from genui.dialects.a2ui import MIME_TYPE as A2UI_MIME_TYPE
from genui.spec.text import as_text
from studio.gateway.curation import without_view
from studio.gateway.upstream_views import OUR_PREFIX, without_widgets
from studio.gateway.views import view_of
from studio.models import Endpoint, Sample
from studio.upstream.listing import Json
from studio.web.workbench import Workbench

MAX_SHOWN = 30_000


@dataclass(frozen=True)
class Piece:
    heading: str
    value: object
    size: int | None = None
    """The size in bytes, as sent."""

    @property
    def text(self) -> str:
        text = self.value if isinstance(self.value, str) else as_text(self.value)
        return text[:MAX_SHOWN] + ("\n…" if len(text) > MAX_SHOWN else "")


def pieces_sent(bench: Workbench, dialect: Dialect, sample: Sample | None, endpoint: Endpoint | None) -> list[Piece]:
    tool = bench.tool
    view = view_of(tool, bench.version, dialect, endpoint)
    view = replace(view, definition=without_view(view.definition))
    pieces = [] if dialect.embeds_view else _linked(dialect, view, tool.uid.hex)
    if sample:
        given = sample.result if tool.server.trusted else without_widgets(sample.result)
        pieces += _added(given, dialect.deliver(view, sample.arguments, given))
    return pieces


def _linked(dialect: Dialect, view: ToolView, tool_id: str) -> list[Piece]:
    page = dialect.page(view)
    uri = f"{OUR_PREFIX}{tool_id}/{page.digest[:16]}.html"
    resource = {"uri": uri, "mimeType": page.mime_type, "text": _start_of(page.html), "_meta": page.meta}
    return [
        Piece("In the tool's definition", {"_meta": dialect.link(view.definition, uri)["_meta"]}),
        Piece("The resource that the host reads", resource, len(page.html.encode())),
    ]


def _added(given: Json, sent: Json) -> list[Piece]:
    if sent == given:
        return []
    if sent.get("content") == given.get("content"):
        return [Piece("Added to each result", {"_meta": sent["_meta"]}, _size_of(sent["_meta"]))]
    block = sent["content"][-1]
    resource = block["resource"]
    shortened = block | {"resource": resource | {"text": _start_of(resource["text"])}}
    added = Piece("Added to each result", shortened, _size_of(block))
    if resource["mimeType"] == "text/html":
        return [added]
    is_json = resource["mimeType"] == A2UI_MIME_TYPE
    return [added, Piece("Its text", json.loads(resource["text"]) if is_json else resource["text"])]


def _start_of(text: str) -> str:
    return text[:40] + "…"


def _size_of(value: object) -> int:
    return len(json.dumps(value))
