"""A team's apps. An app is a view with no upstream tool, and is stored as a tool of the team's "Apps" server."""

from collections.abc import Iterable

from django.db.models import QuerySet

from genui.designer.apps import StartingTool, design_app
from studio.models import Team, Tool
from studio.models.server import APPS_SLUG
from studio.queries.tools import samples_of, tools_of, upstream_tools_of
from studio.upstream.listing import Json


def apps_of(team: Team) -> QuerySet[Tool]:
    return tools_of(team).filter(server__slug=APPS_SLUG)


def queryable_tools_of(team: Team) -> list[Tool]:
    """The tools that a new app can start with."""
    return [tool for tool in upstream_tools_of(team) if tool.is_read_only and tool.is_offered]


def first_spec_of(name: str, tools: Iterable[Tool]) -> Json:
    return design_app(
        name, [StartingTool(f"{each.server.slug}/{each.name}", each.definition, _example_of(each)) for each in tools]
    )


def _example_of(tool: Tool) -> Json:
    """The arguments of the tool's newest sample. A captured sample has a caller's, which must not go into a view."""
    return next((sample.arguments for sample in samples_of(tool) if not sample.is_captured), {})


def app_answer() -> Json:
    """The result of every call to an app. A model reads it, and the app's view ignores it."""
    line = "This tool opens an app for the user, if the host shows views. The app loads its own data, so none is here."
    return {"content": [{"type": "text", "text": line}]}
