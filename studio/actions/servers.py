from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from studio.actions import acceptance, curation, drift, jobs
from studio.actions.audit import apply_changes, audit
from studio.actions.discovery import record_listing
from studio.actions.errors import RefusedError
from studio.actions.naming import free_slug
from studio.messaging import events
from studio.models import Acceptance, Job, Offering, Role, Server, Team
from studio.queries.access import Actor, System, is_operator, person, require_operator, require_role, role_in
from studio.queries.servers import stored_target
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget, StdioTarget, Target


def permitted_target(actor: Actor, team: Team, target: Target, stored: Target | None = None) -> Target:
    """Checks that the actor may use the target, and sets `allow_private`. Call this before connecting.

    What an operator or an owner allowed for the `stored` target stays allowed while the URL is unchanged.
    """
    require_role(actor, team, Role.EDITOR)
    if isinstance(target, StdioTarget):
        require_operator(actor, "add a stdio server, since it runs a program on the studio's machine")
        return target
    before = stored if isinstance(stored, HttpTarget) and stored.url == target.url else None
    if _allows_issuer_mismatch(target) and not _allows_issuer_mismatch(before):
        require_role(actor, team, Role.OWNER)
    return replace(target, allow_private=is_operator(actor) or bool(before and before.allow_private))


def _allows_issuer_mismatch(target: Target | None) -> bool:
    return isinstance(target, HttpTarget) and target.oauth is not None and target.oauth.allow_issuer_mismatch


def _audited(server: Server, target: Target) -> dict[str, object]:
    exception = {"allow_issuer_mismatch": True} if _allows_issuer_mismatch(target) else {}
    return {"transport": server.transport, **exception}


@transaction.atomic
def add_server(actor: Actor, team: Team, name: str, target: Target, listing: Listing | None = None) -> Server:
    """Stores the server with the listing that the caller got from it. Without one, a job discovers its tools."""
    target = permitted_target(actor, team, target)
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)
    server = Server(
        team=team,
        name=name,
        slug=free_slug(name, set(team.servers.values_list("slug", flat=True)), "server"),
        registered_by=person(actor),
    )
    server.set_target(target)
    server.save()
    may_accept = (role_in(actor, team) or Role.CALLER) >= Role.REVIEWER
    Offering.objects.create(
        server=server, lists={}, acceptance=Acceptance.ACCEPTED if may_accept else Acceptance.WAITING
    )
    for endpoint in team.endpoints.filter(takes_new_tools=True):
        endpoint.shared_servers.add(server)
    audit(actor, team, "server.add", server, **_audited(server, target))
    if listing is None:
        request_discovery(actor, server)
    else:
        record_listing(server, listing)
    return server


def permitted_change(actor: Actor, server: Server, target: Target) -> Target:
    return permitted_target(actor, server.team, target, stored_target(server))


@transaction.atomic
def change_target(actor: Actor, server: Server, target: Target, listing: Listing | None = None) -> None:
    """Changes the server's address or credentials. Trust, sharing and acceptance end, unless the actor grants them."""
    role = role_in(actor, server.team) or Role.CALLER
    Team.objects.select_for_update(no_key=True).get(pk=server.team_id)  # A discovery holds this lock while it stores.
    if role < Role.REVIEWER and _is_elsewhere(target, server):
        acceptance.treat_as_new(server)
    if _sign_in_of(target) != _sign_in_of(stored_target(server)):
        server.accounts.all().delete()
        server.secrets.all().delete()
        server.registered_by = person(actor)
    server.set_target(permitted_change(actor, server, target))
    server.save(update_fields=["transport", "address", "sign_in", "encrypted_target", "registered_by"])
    audit(actor, server.team, "server.change_target", server, **_audited(server, target))
    if server.trusted and role < Role.REVIEWER:
        set_trusted(System("change of address"), server, trusted=False)
    if role < Role.OWNER:
        set_shared(System("change of address"), server, shared=False)
    events.drop_connections(server.pk)
    events.endpoints_changed(server.team_id)
    if listing:
        record_listing(server, listing)
    else:  # A tool that was just switched off must not wait for the next refresh.
        offered = server.tools.filter(removed_at=None).only("name", "server")
        switched_off = [tool.pk for tool in offered if not target.tools.allows(tool.name)]
        server.tools.filter(pk__in=switched_off).update(removed_at=timezone.now())


def _is_elsewhere(target: Target, server: Server) -> bool:
    """Compares whole URLs, since the part that an address masks may choose among a host's servers."""
    if isinstance(target, HttpTarget) and isinstance(stored := stored_target(server), HttpTarget):
        return target.url != stored.url
    return target.address != server.address


def _sign_in_of(target: Target | None) -> object:
    return (
        (target.url, replace(target.oauth, client_secret=""))
        if isinstance(target, HttpTarget) and target.oauth
        else None
    )


@transaction.atomic
def set_call_limits(actor: Actor, server: Server, *, is_stateful: bool, timeout_seconds: int, concurrency: int) -> None:
    require_role(actor, server.team, Role.EDITOR)
    if is_stateful:
        set_shared(System("stateful server"), server, shared=False)
    wanted = {"is_stateful": is_stateful, "timeout_seconds": timeout_seconds, "concurrency": concurrency}
    if changes := apply_changes(server, wanted):
        audit(actor, server.team, "server.configure", server, **changes)
        if "is_stateful" in changes:  # Callers get other connections, and their old ones would stay open unused.
            events.drop_connections(server.pk)
        _announce(server)


@transaction.atomic
def set_shared(actor: Actor, server: Server, *, shared: bool) -> None:
    """Lets all callers share a connection, or stops that. It needs an owner, since callers then share its state."""
    require_role(actor, server.team, Role.OWNER)
    server.refresh_from_db(fields=["is_shared"])
    if shared and server.is_stateful:
        raise RefusedError(f"{server} is marked as stateful, so each session needs a connection of its own.")
    if apply_changes(server, {"is_shared": shared}):
        audit(actor, server.team, "server.share" if shared else "server.stop_sharing", server)
        events.drop_connections(server.pk)
        _announce(server)


@transaction.atomic
def rename_server(actor: Actor, server: Server, name: str) -> None:
    """Renames the server. Its slug stays, since specs use the slug to name its tools."""
    require_role(actor, server.team, Role.EDITOR)
    if name != server.name:
        audit(actor, server.team, "server.rename", server, to=name)
        _change(server, name=name)


@transaction.atomic
def request_discovery(actor: Actor, server: Server) -> Job:
    require_role(actor, server.team, Role.EDITOR)
    if server.is_paused:
        raise RefusedError(f"{server} is paused. Resume it first.")
    audit(actor, server.team, "server.refresh", server)
    return jobs.enqueue(actor, Job.Kind.DISCOVER, server)


@transaction.atomic
def set_paused(actor: Actor, server: Server, *, paused: bool) -> None:
    require_role(actor, server.team, Role.EDITOR)
    audit(actor, server.team, "server.pause" if paused else "server.resume", server)
    _cancel_discovery(server)
    _change(server, is_paused=paused)
    if paused:
        events.drop_connections(server.pk)
    else:
        jobs.enqueue(actor, Job.Kind.DISCOVER, server)


@transaction.atomic
def set_capturing(actor: Actor, server: Server, *, capturing: bool) -> None:
    """Turns sample capture on or off. It needs an owner, since the team and the model then see callers' data."""
    require_role(actor, server.team, Role.OWNER)
    if capturing and server.is_personal:
        raise RefusedError(
            "Each person signs in to this server, so its results are private and cannot be kept as samples."
        )
    audit(actor, server.team, "server.capture" if capturing else "server.stop_capture", server)
    _change(server, captures_samples=capturing)


@transaction.atomic
def remove_server(actor: Actor, server: Server) -> None:
    """Permanently deletes the server with its credentials, tools, samples and versions."""
    require_role(actor, server.team, Role.OWNER)
    _cancel_discovery(server)
    Team.objects.select_for_update(no_key=True).get(pk=server.team_id)
    names = list(server.tools.values_list("name", flat=True))
    curation.retire_tools(server.tools.all())
    audit(actor, server.team, "server.remove", server, tools=len(names))
    Server.objects.filter(pk=server.pk).delete()
    drift.check_views_again(server, names)
    events.drop_connections(server.pk)
    _announce(server)


@transaction.atomic
def set_trusted(actor: Actor, server: Server, *, trusted: bool) -> None:
    """Trusts or distrusts the server. It needs a reviewer, since a trusted server's own views skip review."""
    require_role(actor, server.team, Role.REVIEWER)
    audit(actor, server.team, "server.trust" if trusted else "server.distrust", server)
    _change(server, trusted=trusted)


def _cancel_discovery(server: Server) -> None:
    """Call this before locking the team or the server, since a finishing discovery locks its job first."""
    for job in server.jobs.filter(kind=Job.Kind.DISCOVER, status__in=Job.OPEN):
        jobs.cancel(job)


def _change(server: Server, **fields: object) -> None:
    server.refresh_from_db(fields=list(fields))
    apply_changes(server, fields)
    _announce(server)


def _announce(server: Server) -> None:
    events.endpoints_changed(server.team_id)
    events.pages_changed(server.team_id, events.SERVERS_TOPIC)
