from dataclasses import replace

from django.db import transaction

from studio.actions import jobs
from studio.actions.audit import audit
from studio.actions.discovery import record_listing
from studio.actions.naming import free_slug
from studio.infra import events
from studio.models import Job, Role, Server, Team
from studio.queries.access import Actor, is_operator, require_operator, require_role
from studio.upstream.listing import Listing
from studio.upstream.target import StdioTarget, Target


def permitted_target(actor: Actor, team: Team, target: Target) -> Target:
    """The target with the reach that this actor may give it. Nothing may connect to one that has not passed here."""
    require_role(actor, team, Role.EDITOR)
    if isinstance(target, StdioTarget):
        require_operator(actor, "add a stdio server, since it runs a program on the studio's machine")
        return target
    return replace(target, allow_private=is_operator(actor))


@transaction.atomic
def add_server(actor: Actor, team: Team, name: str, target: Target, listing: Listing | None = None) -> Server:
    """Stores the server with the listing that the caller got from it. Without one, a job discovers its tools."""
    target = permitted_target(actor, team, target)
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)
    server = Server(
        team=team, name=name, slug=free_slug(name, set(team.servers.values_list("slug", flat=True)), "server")
    )
    server.set_target(target)
    server.save()
    audit(actor, team, "server.add", server, transport=server.transport)
    if listing is None:
        request_discovery(actor, server)
    else:
        record_listing(server, listing)
    return server


@transaction.atomic
def change_target(actor: Actor, server: Server, target: Target) -> None:
    server.set_target(permitted_target(actor, server.team, target))
    server.save(update_fields=["transport", "address", "encrypted_target"])
    audit(actor, server.team, "server.change_target", server, transport=server.transport)
    events.endpoints_changed(server.team_id)


@transaction.atomic
def request_discovery(actor: Actor, server: Server) -> Job:
    require_role(actor, server.team, Role.EDITOR)
    audit(actor, server.team, "server.refresh", server)
    return jobs.enqueue(actor, Job.Kind.DISCOVER, server)


@transaction.atomic
def set_trusted(actor: Actor, server: Server, *, trusted: bool) -> None:
    """A trusted server's own views are served as they come, so trusting it takes the role that approves views."""
    require_role(actor, server.team, Role.REVIEWER)
    server.trusted = trusted
    server.save(update_fields=["trusted"])
    audit(actor, server.team, "server.trust" if trusted else "server.distrust", server)
    events.endpoints_changed(server.team_id)
