"""Decides which of a server's definitions and prompts endpoints may pass on to models."""

from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from django.db import transaction

from genui.definitions import hints_of, is_read_only
from studio.actions import drift, webhooks
from studio.actions.audit import apply_changes, audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Acceptable, Acceptance, Offering, Role, Server, Team, Tool, Version
from studio.queries.acceptance import holding_endpoints_of
from studio.queries.access import Actor, System, require_role
from studio.upstream.listing import Json


class Intake:
    """Judges one listing of a server: what is accepted at once, and what waits. The caller has locked the team."""

    def __init__(self, team: Team, offering: Offering) -> None:
        is_first_listing = Server.objects.filter(pk=offering.server_id, discovered_at=None).exists()
        # A reviewer who adds a server accepts its first listing. Where no endpoint holds anything, nobody reviews.
        self._accepts_all = (is_first_listing and bool(offering.accepted)) or not holding_endpoints_of(team).exists()

    def new_tool(self, tool: Tool) -> Tool:
        """Even a tool that calls itself read-only waits: its text reaches models, and that claim is unchecked."""
        if self._accepts_all:
            tool.accept()
        return tool

    def change_tool(self, tool: Tool, definition: Json) -> None:
        """Gives the tool its new definition, without saving it."""
        accepted, has_new_hints = tool.accepted, hints_of(definition) != hints_of(tool.definition)
        if tool.mark == Tool.Mark.READ_ONLY and has_new_hints and not is_read_only(definition):
            tool.mark = Tool.Mark.NONE
            audit(System("discovery"), tool.server.team, "tool.mark", tool, mark=tool.get_mark_display())
        tool.definition = definition
        self._judge(tool, accepted, says_nothing_new=definition == accepted)

    def change_offering(self, offering: Offering, lists: Json) -> None:
        """Gives the offering its new lists, without saving it. To drop a prompt or a template needs no review."""
        accepted, before = offering.accepted, offering.present
        offering.lists = lists
        if offering.present != before or self._accepts_all:
            items = ((kind, item) for kind, listed in offering.present.items() for item in listed)
            is_known = bool(accepted) and all(item in accepted[kind] for kind, item in items)
            self._judge(offering, accepted, says_nothing_new=is_known)

    def _judge(self, row: Acceptable, accepted: Json, *, says_nothing_new: bool) -> None:
        if self._accepts_all or says_nothing_new:
            row.accept()
        else:
            row.hold(accepted)


def treat_as_new(server: Server) -> None:
    """Makes a server wait whole again, since another one may answer at its new URL. The caller has locked the team."""
    if holding_endpoints_of(server.team).exists():
        for rows in (Offering.objects.filter(server=server), server.tools.all()):
            rows.update(acceptance=Acceptance.WAITING, held={}, is_announced=False)
        webhooks.announce_waiting(server)
        _announce(server, ())


@transaction.atomic
def decide(
    reviewer: Actor, server: Server, outcome: Acceptance, *, tools: Mapping[UUID, str], offering_digest: str = ""
) -> None:
    """Accepts or declines exactly what the reviewer saw. `tools` holds the digest that was shown for each tool's id."""
    _authorize_and_lock(reviewer, server.team)
    server.refresh_from_db(fields=["encrypted_target"])  # The digests cover it.
    seen: dict[Acceptable, str] = {tool: tools[tool.uid] for tool in server.tools.filter(uid__in=tools)}
    if offering_digest:
        seen[Offering.objects.get(server=server)] = offering_digest
    if any(row.digest != digest for row, digest in seen.items()):
        raise RefusedError(f"{server} has changed again since the page was loaded. Look at it once more.")
    if outcome == Acceptance.DECLINED and any(row.is_accepted for row in seen):
        raise RefusedError("Someone has accepted this meanwhile. To stop serving a tool, exclude it from endpoints.")
    _record(reviewer, server, [row for row in seen if row.acceptance != outcome], outcome)


@transaction.atomic
def accept_new(actor: Actor, team: Team, rows: Iterable[Tool | Offering]) -> None:
    """Accepts the tools and servers that a reviewer adds to an endpoint. A change to an accepted one still waits."""
    _authorize_and_lock(actor, team)
    by_server: dict[Server, list[Acceptable]] = {}
    for row in rows:
        if not row.accepted:
            by_server.setdefault(row.server, []).append(row)
    for server, new in by_server.items():
        _record(actor, server, new, Acceptance.ACCEPTED)


def accept_own_description(reviewer: Actor, app: Tool) -> None:
    """Accepts the description that the reviewer has just given the app."""
    decide(reviewer, app.server, Acceptance.ACCEPTED, tools={app.uid: app.digest})


def accept_with_version(reviewer: Actor, app: Tool, version: Version) -> None:
    """Accepts a new app along with an approved version, whose page shows the app's description.

    A description that is newer than the version may not have been on that page, so it waits for its own decision.
    """
    if not (app.accepted or app.definitions.filter(created_at__gt=version.created_at).exists()):
        _record(reviewer, app.server, [app], Acceptance.ACCEPTED)


@transaction.atomic
def mark_tool(reviewer: Actor, tool: Tool, mark: Tool.Mark) -> None:
    """Overrules the server's hint on whether the tool changes data."""
    team = tool.server.team
    _authorize_and_lock(reviewer, team)
    if tool.is_app:
        raise RefusedError("Calling an app runs nothing, so an app is always read-only.")
    tool.refresh_from_db(fields=["mark"])
    was_read_only = tool.is_read_only
    if apply_changes(tool, {"mark": mark}):
        audit(reviewer, team, "tool.mark", tool, mark=mark.label)
        if tool.is_read_only != was_read_only:
            drift.check_views_again(tool.server, [tool.name])
        _announce(tool.server, [tool])


def _authorize_and_lock(actor: Actor, team: Team) -> None:
    require_role(actor, team, Role.REVIEWER)
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)  # A discovery holds this lock while it stores.


def _record(actor: Actor, server: Server, rows: Collection[Acceptable], outcome: Acceptance) -> None:
    if not rows:
        return
    tools = [row for row in rows if isinstance(row, Tool)]
    writing = [tool for tool in tools if not tool.is_read_only]
    for row in rows:
        if outcome == Acceptance.ACCEPTED:
            row.accept()
        row.acceptance = outcome
        row.save(update_fields=row.ACCEPTANCE_FIELDS)
    # A server's word that a tool is read-only counts once it is accepted, and then views may query the tool.
    drift.check_views_again(server, [tool.name for tool in writing if tool.is_read_only])
    Tool.objects.filter(pk__in=[tool.pk for tool in tools], removed_at=None).update(changed_at=None)
    action = "server.accept" if outcome == Acceptance.ACCEPTED else "server.decline"
    audit(actor, server.team, action, server, tools=[tool.name for tool in tools], prompts=len(tools) < len(rows))
    webhooks.announce_waiting(server)  # The views of a new tool start to wait once it is served.
    _announce(server, tools)


def _announce(server: Server, tools: Iterable[Tool]) -> None:
    events.endpoints_changed(server.team_id)
    for topic in (events.SERVERS_TOPIC, *(tool.topic for tool in tools)):
        events.pages_changed(server.team_id, topic)
