"""A team's apps. An app is a view with no upstream tool, and is stored as a tool of the team's "Apps" server."""

from django.db.models import QuerySet

from studio.models import Team, Tool
from studio.models.server import APPS_SLUG
from studio.queries.tools import tools_of
from studio.upstream.listing import Json


def apps_of(team: Team) -> QuerySet[Tool]:
    return tools_of(team).filter(server__slug=APPS_SLUG)


def app_answer() -> Json:
    """The result of every call to an app. A model reads it, and the app's view ignores it."""
    line = "This tool opens an app for the user, if the host shows views. The app loads its own data, so none is here."
    return {"content": [{"type": "text", "text": line}]}
