"""Says in words what a tool's endpoints would serve, which depends on each one's policy and pin."""

from copy import copy

from django.utils.text import get_text_list

from studio.models import EndpointTool, Tool, Version
from studio.queries.endpoints import live_version


def served_after_withdrawal(tool: Tool, version: Version) -> str:
    after = copy(tool)
    after.approved = None if tool.approved == version else tool.approved
    after.latest = None if tool.latest == version else tool.latest
    slugs: dict[str, list[str]] = {}
    fallback = "no such app" if tool.is_app else "the standard view"
    entries = tool.entries.filter(is_included=True).exclude(view=EndpointTool.View.OFF)
    for entry in entries.select_related("endpoint__team", "pinned").order_by("endpoint"):
        live = live_version(entry.endpoint, after, None if entry.pinned == version else entry.pinned)
        slugs.setdefault(f"version {live.number}" if live else fallback, []).append(entry.endpoint.slug)
    if len(slugs) < 2:
        return f"Endpoints then serve {next(iter(slugs))}." if slugs else "No endpoint serves this tool's view."
    places = (f"{view} on {get_text_list([*names], 'and')}" for view, names in slugs.items())
    return f"Clients then get {', and '.join(places)}."
