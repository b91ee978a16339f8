from typing import TypedDict, Unpack

from django.db import transaction
from django.utils import timezone

from studio.actions.audit import audit
from studio.infra import events
from studio.infra.secrets import new_token, token_digest
from studio.models import AccessToken, Endpoint, Role
from studio.queries.access import Actor, person, require_operator, require_role

TOKEN_PREFIX = "genui_"  # noqa: S105 - lets people and secret scanners recognise a token
HINT_LENGTH = len(TOKEN_PREFIX) + 4


class EndpointSettings(TypedDict, total=False):
    policy: Endpoint.Policy
    street_tiles: bool
    generates_on_demand: bool
    offers_ui_tools: bool


@transaction.atomic
def configure_endpoint(actor: Actor, endpoint: Endpoint, **changes: Unpack[EndpointSettings]) -> None:
    require_role(actor, endpoint.team, Role.OWNER)
    for name, value in changes.items():
        setattr(endpoint, name, value)
    endpoint.save(update_fields=list(changes))
    audit(actor, endpoint.team, "endpoint.configure", endpoint, **changes)
    events.endpoints_changed(endpoint.team_id)


@transaction.atomic
def open_on_loopback(actor: Actor, endpoint: Endpoint) -> None:
    require_operator(actor, "open an endpoint to every program on the studio's machine")
    endpoint.access = Endpoint.Access.LOOPBACK
    endpoint.save(update_fields=["access"])
    audit(actor, endpoint.team, "endpoint.open", endpoint)
    events.endpoints_changed(endpoint.team_id)


@transaction.atomic
def create_token(actor: Actor, endpoint: Endpoint, name: str, *, may_edit: bool = False) -> str:
    """The token itself, for the only time: just its hash is stored."""
    require_role(actor, endpoint.team, Role.OWNER)
    secret = new_token(TOKEN_PREFIX)
    token = AccessToken.objects.create(
        endpoint=endpoint,
        name=name,
        hint=secret[:HINT_LENGTH],
        digest=token_digest(secret),
        may_edit=may_edit,
        created_by=person(actor),
    )
    audit(actor, endpoint.team, "token.create", token, may_edit=may_edit)
    events.endpoints_changed(endpoint.team_id)
    return secret


@transaction.atomic
def revoke_token(actor: Actor, token: AccessToken) -> None:
    team = token.endpoint.team
    require_role(actor, team, Role.OWNER)
    if AccessToken.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit(actor, team, "token.revoke", token)
        events.endpoints_changed(team.pk)


def record_first_use(endpoint: Endpoint) -> None:
    if Endpoint.objects.filter(pk=endpoint.pk, first_used_at=None).update(first_used_at=timezone.now()):
        events.pages_changed(endpoint.team_id, events.SERVERS_TOPIC)
