"""Creates, describes and removes apps. Versions, checks and review treat an app as they treat any tool."""

from django.db import transaction
from django.db.models import Max

from genui.builder import builder_views
from genui.definitions import app_definition, search_text_of
from genui.dialects.a2ui.actions import ACTION_TOOL
from studio.actions import cache, curation, history, jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.actions.naming import require_valid_tool_name
from studio.actions.versions import save_edit
from studio.models import Endpoint, EndpointTool, Job, Role, Sample, Server, Team, Tool, Version
from studio.models.server import APPS_SLUG
from studio.queries.acceptance import holding_endpoints_of
from studio.queries.access import Actor, require_role
from studio.queries.apps import app_answer, apps_of
from studio.queries.versions import has_version_in_service
from studio.upstream.listing import Json

MAX_DESCRIPTION_LENGTH = 1000
UI_TOOL_PREFIX = "_ui_"


@transaction.atomic
def create_app(actor: Actor, team: Team, name: str, description: str, *, endpoint: Endpoint | None = None) -> Tool:
    """Creates an app with no version yet. It joins `endpoint`, and every endpoint that takes new tools."""
    require_role(actor, team, Role.EDITOR)
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)  # Keeps names unique.
    require_free_name(team, name)
    server, _ = Server.with_apps.get_or_create(team=team, slug=APPS_SLUG, defaults={"name": "Apps"})
    position = server.tools.aggregate(last=Max("position", default=-1))["last"] + 1
    app = Tool(server=server, name=name, position=position)
    _define(app, checked_description(description), accepted={})
    # Previews, checks and exports show a view with a sample of its tool, and an app's answer is always the same.
    Sample.objects.create(tool=app, name="Opened", arguments={}, result=app_answer())
    curation.add_new_tools(team, [app], also_to=endpoint)
    audit(actor, team, "app.create", app, **({"endpoint": endpoint.slug} if endpoint else {}))
    history.announce_views(app)
    return app


@transaction.atomic
def create_app_with_view(
    actor: Actor,
    team: Team,
    name: str,
    description: str,
    spec: object,
    *,
    note: str = "",
    endpoint: Endpoint | None = None,
) -> Version:
    """Creates an app and its first version. If `save_edit` refuses the spec, no app is left behind."""
    app = create_app(actor, team, name, description, endpoint=endpoint)
    return save_edit(actor, app, spec, parent=None, seen_latest_id=None, note=note)


@transaction.atomic
def describe_app(actor: Actor, app: Tool, description: str) -> None:
    """Changes what the app tells models. Endpoints that hold changes list the earlier text until it is accepted."""
    team = app.server.team
    require_role(actor, team, Role.EDITOR)
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)  # A reviewer's decision holds this lock.
    app.refresh_from_db(from_queryset=history.all_locked([app]))
    if (description := checked_description(description)) != app.description:
        _define(app, description, accepted=app.accepted)
        cache.evict([app])
        audit(actor, team, "app.describe", app)
        history.announce_views(app)


def create_or_describe_app(actor: Actor, team: Team, name: str, description: str) -> tuple[Tool, bool]:
    """Gives the team an app as a file describes it. Returns the app, and whether its description has changed."""
    if (app := apps_of(team).filter(name=name).first()) is None:
        return create_app(actor, team, name, description), False
    before = app.description
    describe_app(actor, app, description)
    return app, app.description != before


@transaction.atomic
def remove_app(actor: Actor, app: Tool) -> None:
    """Permanently deletes the app with its versions. Once a reviewer has put it in service, that needs a reviewer."""
    team = app.server.team
    require_role(actor, team, Role.EDITOR)
    for job in app.jobs.filter(status__in=Job.OPEN):  # A finishing job locks its own row before the tool's.
        jobs.cancel(job)
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)
    app = history.locked(app)
    if has_version_in_service(app):
        require_role(actor, team, Role.REVIEWER)
    curation.retire_tools(Tool.objects.filter(pk=app.pk))
    audit(actor, team, "app.remove", app)
    Tool.objects.filter(pk=app.pk).delete()
    history.announce_views(app)


def require_free_name(team: Team, name: str) -> None:
    """Refuses a name that is not valid for a tool, or that any of the team's endpoints uses."""
    require_valid_tool_name(name)
    if name.startswith(UI_TOOL_PREFIX) or name == ACTION_TOOL["name"] or name in builder_views():
        raise RefusedError(f"The name {name} is kept for the studio's own tools. Choose another.")
    if apps_of(team).filter(name=name).exists():
        raise RefusedError(f"{team} already has an app called {name}.")
    if entry := EndpointTool.objects.filter(endpoint__team=team, name=name, is_included=True).first():
        raise RefusedError(
            f"The endpoint {entry.endpoint.slug} already has a tool called {name}, from {entry.tool.server}. "
            "Choose another name."
        )


def checked_description(description: str) -> str:
    """The description without the space around it. Raises RefusedError."""
    description = description.replace("\r\n", "\n").strip()
    if not description:
        raise RefusedError("An app needs a description, which tells a model when to open it.")
    if len(description) > MAX_DESCRIPTION_LENGTH:
        raise RefusedError(f"A description has at most {MAX_DESCRIPTION_LENGTH:,} characters.")
    if any(each == "\0" or "\ud800" <= each <= "\udfff" for each in description):
        raise RefusedError("The description holds a NUL or half of a character, which no page could show.")
    return description


def _define(app: Tool, description: str, *, accepted: Json) -> None:
    """Saves the app's definition, and adds it to the app's history."""
    app.definition = app_definition(app.name, description)
    app.search_text = search_text_of(app.definition)
    if app.definition == accepted or not holding_endpoints_of(app.server.team).exists():
        app.accept()
    else:
        app.hold(accepted)
    app.save()
    app.definitions.create(body=app.definition)
