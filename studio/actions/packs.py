"""Component packs. A manifest waits for a reviewer, and so does every change to it."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from genui.packs import read_manifest
from genui.spec import SpecError, spec_digest
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Pack, Role, Server, Team
from studio.queries.access import Actor, person, require_role
from studio.queries.packs import approved_in, clash_of, obstacle_to_approval, packs_of
from studio.upstream.listing import Json

MAX_NAMESPACES = 50

State = Pack.State


@transaction.atomic
def upload_pack(actor: Actor, team: Team, text: str | bytes) -> Pack:
    """Raises SpecError for a manifest that is not valid."""
    require_role(actor, team, Role.EDITOR)
    pack = _draft(_locked(team), None, read_manifest(text))
    pack.uploaded_by = person(actor)
    if same := _revisions_of(pack).filter(digest=pack.digest, state__in=[State.WAITING, State.APPROVED]).first():
        raise RefusedError(f"This manifest is revision {same.number} of {same.namespace}, which is {same.state}.")
    _propose(actor, pack)
    return pack


def register_manifests(actor: Actor, server: Server, texts: Mapping[str, str]) -> list[str]:
    """Proposes a server's manifests, given by URI, and returns the problems. The caller has locked the team."""
    problems, namespaces = [], set()
    for uri, text in texts.items():
        try:
            pack = _draft(server.team, server, read_manifest(text))
            if pack.namespace in namespaces:
                raise RefusedError(f"Another of its resources has the namespace {pack.namespace}.")
            namespaces.add(pack.namespace)
            _register(actor, pack)
        except (RefusedError, SpecError) as error:
            problem = f"The component pack at {uri[:200]} is left out. {error}"[:600]
            problems.append("".join(each if each.isprintable() else " " for each in problem))
    return problems


def _register(actor: Actor, pack: Pack) -> None:
    """Proposes the manifest unless it is known. A refresh must not reopen what a reviewer has decided."""
    known = _revisions_of(pack).filter(digest=pack.digest).exclude(state=State.REPLACED).first()
    if known is None:
        _propose(actor, pack)
    elif known.state != State.WAITING:  # The server went back to this manifest, so a newer proposal is void.
        _revisions_of(pack).filter(state=State.WAITING).update(state=State.REPLACED)


@transaction.atomic
def approve_pack(reviewer: Actor, pack: Pack, *, digest: str, seen_state: str, seen_approved_id: int | None) -> None:
    """Makes the pack its namespace's approved revision. An earlier revision may be approved again."""
    pack = _authorize_and_lock(reviewer, pack, digest, seen_state)
    current = approved_in(pack.team, pack.namespace)
    if current == pack or (current and current.pk) != seen_approved_id:
        raise RefusedError("Someone changed the approved revision meanwhile. Look at it again before you decide.")
    if obstacle := obstacle_to_approval(pack, person(reviewer)):
        raise RefusedError(obstacle)
    _revisions_of(pack).filter(state=State.APPROVED).update(state=State.REPLACED)
    _decide(reviewer, pack, State.APPROVED, "pack.approve")
    events.endpoints_changed(pack.team_id)


@transaction.atomic
def reject_pack(reviewer: Actor, pack: Pack, *, digest: str) -> None:
    _decide(reviewer, _authorize_and_lock(reviewer, pack, digest, State.WAITING), State.REJECTED, "pack.reject")


@transaction.atomic
def withdraw_pack(reviewer: Actor, pack: Pack, *, digest: str) -> None:
    """Withdraws the approval. Views that use the pack's components keep working, with `auto` in their place."""
    _decide(reviewer, _authorize_and_lock(reviewer, pack, digest, State.APPROVED), State.WITHDRAWN, "pack.withdraw")
    events.endpoints_changed(pack.team_id)


def _locked(team: Team) -> Team:
    return Team.objects.select_for_update(no_key=True).get(pk=team.pk)


def _draft(team: Team, server: Server | None, manifest: Json) -> Pack:
    return Pack(
        team=team, server=server, namespace=manifest["namespace"], manifest=manifest, digest=spec_digest(manifest)
    )


def _revisions_of(pack: Pack) -> QuerySet[Pack]:
    """The revisions in the pack's namespace that come from the same source."""
    return pack.team.packs.filter(namespace=pack.namespace, server=pack.server)


def _propose(actor: Actor, pack: Pack) -> None:
    if clash := clash_of(pack):
        raise RefusedError(clash)
    others = pack.team.packs.filter(state__in=[State.WAITING, State.APPROVED]).exclude(namespace=pack.namespace)
    if others.order_by().values("namespace").distinct().count() >= MAX_NAMESPACES:
        raise RefusedError(f"{pack.team} has {MAX_NAMESPACES} packs already. Reject or withdraw one first.")
    _revisions_of(pack).filter(state=State.WAITING).update(state=State.REPLACED)
    pack.number = (pack.team.packs.filter(namespace=pack.namespace).aggregate(last=Max("number"))["last"] or 0) + 1
    pack.save()
    audit(actor, pack.team, "pack.propose", pack, digest=pack.digest)
    events.pages_changed(pack.team_id, events.SERVERS_TOPIC)


def _authorize_and_lock(reviewer: Actor, pack: Pack, digest: str, expected_state: str) -> Pack:
    """Locks the team and reloads the pack. Refuses if the pack differs from what the reviewer saw."""
    require_role(reviewer, pack.team, Role.REVIEWER)
    now = packs_of(_locked(pack.team)).filter(pk=pack.pk, digest=digest).first()
    if now is None:
        raise RefusedError("This is not the manifest that the page showed. Look at it again before you decide.")
    if now.state != expected_state:
        raise RefusedError(f"Revision {now.number} of {now.namespace} is {now.state} by now. Look at it again.")
    return now


def _decide(reviewer: Actor, pack: Pack, state: Pack.State, action: str) -> None:
    pack.state, pack.decided_by, pack.decided_at = state, str(reviewer), timezone.now()
    pack.save(update_fields=["state", "decided_by", "decided_at"])
    audit(reviewer, pack.team, action, pack, digest=pack.digest)
    events.pages_changed(pack.team_id, events.SERVERS_TOPIC)
