"""A spec that an agent has sent: checked as it would act on the endpoint, and then previewed or stored."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction

from genui.briefing.findings import located
from genui.checks import Report, Subject, check_view
from genui.checks.places import root_of
from genui.definitions import app_definition
from genui.packs import require_available
from genui.spec import Problem, SpecError, tools_named, validate_spec
from studio.actions import apps
from studio.actions.errors import RefusedError
from studio.actions.previews import request_preview
from studio.actions.versions import save_edit
from studio.gateway import curation
from studio.gateway.ui_tools import reports, tool_names
from studio.gateway.ui_tools.definitions import AboutSpec, Preview, Submit
from studio.gateway.ui_tools.reach import Reach
from studio.models import EndpointTool, Job, Tool, Version
from studio.queries.access import Actor
from studio.queries.endpoints import live_version
from studio.queries.tools import spec_of
from studio.queries.versions import version_to_refine, versions_with_spec
from studio.upstream.listing import Json

_HOW_TO_MAKE_AN_APP = 'To make an app of this name, also give "newApp": {"description": "..."}.'


@dataclass(frozen=True)
class Draft:
    entry: EndpointTool | None
    """None for an app that does not exist yet."""
    parent: Version | None
    spec: Json
    """Valid, and with the endpoint's present names."""
    subject: Subject
    report: Report
    """Of the static checks."""


class Stored(NamedTuple):
    tool: Tool
    version: Version | None
    """None is the standard view."""
    is_new: bool
    has_new_description: bool = False


def read_draft(reach: Reach, arguments: AboutSpec) -> Draft:
    """Raises SpecError if the spec is not valid, and RefusedError if it can be no view of this name."""
    entry = _entry_for(reach, arguments)
    parent = version_to_refine(entry.tool) if entry else None
    spec = tool_names.with_present_names(reach, validate_spec(arguments.spec))
    require_available(spec, reach.team_context.packs, before=spec_of(parent))
    _require_callable(reach, spec)
    subject = Subject(
        spec=curation.without_withheld_arguments(spec, entry, reach.entries),
        definition=curation.definition_of(entry) if entry else app_definition(arguments.tool_name, ""),
        samples=reach.tool_samples[entry.name] if entry else (),
        tools=reach.callable_definitions,
        tool_samples=reach.tool_samples,
        allows_custom=reach.endpoint.team.allows_custom_code,
        packs=reach.team_context.packs,
        is_preview=isinstance(arguments, Preview),
        stored=tool_names.as_published(reach, spec_of(parent), entry.tool) if entry else None,
    )
    return Draft(entry, parent, spec, subject, check_view(subject, None))


def start_preview(reach: Reach, editor: Actor, draft: Draft) -> Job:
    # A job belongs to a server. A new app has none yet, so any of the endpoint's will do.
    if (entry := draft.entry or next(iter(reach.entries.values()), None)) is None:
        raise RefusedError("This endpoint has no tools, so an app would have nothing to show.")
    return request_preview(editor, entry.tool.server, draft.subject)


def store(reach: Reach, editor: Actor, client: str, draft: Draft, arguments: Submit) -> Stored:
    """Saves the draft as a version, unless the tool has its spec already."""
    if draft.entry and arguments.new_app is None:
        return _save(reach, editor, client, draft, draft.entry.tool, arguments.summary)
    team, description = reach.endpoint.team, arguments.new_app.description if arguments.new_app else ""
    with transaction.atomic():  # A refused spec leaves neither a new app nor a new description behind.
        if draft.entry:
            app, is_described = apps.create_or_describe_app(editor, team, draft.entry.tool.name, description)
        else:
            app = apps.create_app(editor, team, arguments.tool_name, description, endpoint=reach.endpoint)
            is_described = False
        return _save(reach, editor, client, draft, app, arguments.summary)._replace(has_new_description=is_described)


def _save(reach: Reach, editor: Actor, client: str, draft: Draft, tool: Tool, note: str) -> Stored:
    spec = tool_names.as_stored(reach, draft.spec, tool, spec_of(draft.parent))
    if draft.entry:
        live = live_version(reach.endpoint, tool, draft.entry.pinned)
        # A pulled file holds the live version, which may spell a tool differently from the parent.
        for spelling in (spec, tool_names.as_stored(reach, draft.spec, tool, spec_of(live))):
            if same := versions_with_spec(tool, spelling, live):
                return Stored(tool, same[0], is_new=False)
    try:
        made = save_edit(
            editor, tool, spec, parent=draft.parent, seen_latest_id=tool.latest_id, note=note, client=client
        )
    except RefusedError as refusal:  # It checks against all that the team has, and not only what this endpoint serves.
        if reach.gets_all_samples(tool, spec):
            raise RefusedError(reach.censored(str(refusal))) from None
        places = dict.fromkeys(fault["pointer"] for fault in located(str(refusal).splitlines()))
        cause = f"This fails the team's checks. {reports.DETAILS_WITHHELD}"
        raise SpecError([Problem(place, cause) for place in places]) from None
    return Stored(tool, made, is_new=True)


def _entry_for(reach: Reach, arguments: AboutSpec) -> EndpointTool | None:
    if arguments.new_app is None:
        return reach.entry_with_our_view(arguments.tool_name, otherwise=_HOW_TO_MAKE_AN_APP)
    apps.checked_description(arguments.new_app.description)
    if (entry := reach.find(arguments.tool_name)) is None:
        _require_free_name(reach, arguments.tool_name)
    elif not entry.tool.is_app:
        raise RefusedError(
            f'{entry.name} is a tool. Leave "newApp" out to change its view, or give the app another name.'
        )
    return entry


def _require_free_name(reach: Reach, name: str) -> None:
    """The studio's own refusal would say which other endpoint has a tool of this name, and from which server."""
    team = reach.endpoint.team
    if EndpointTool.objects.filter(endpoint__team=team, name=name, is_included=True).exists():
        raise RefusedError(f"The name {name} is taken. Choose another.")
    apps.require_free_name(team, name)


def _require_callable(reach: Reach, spec: Json) -> None:
    """Explains the tools that an agent can see and a view cannot call. The checks would say that they do not exist."""
    barred = {name for name in tools_named(spec) if name in reach.entries and name not in reach.callable_definitions}
    problems = [
        Problem(place.path, f'A view cannot call "{name}", which is only for the model. Use a "message" action.')
        for place in root_of(spec).walk()
        for name in (place.get("tool"), *place.get("tools", ()))
        if name in barred
    ]
    if problems:
        raise SpecError(problems)
