import re
from datetime import timedelta
from typing import Any, TypedDict, Unpack

from django.db import transaction
from django.utils import timezone

from genui.dialects.design_systems import DesignSystemError, check_design_system
from studio.actions.accents import checked_accent
from studio.actions.audit import apply_changes, audit
from studio.actions.errors import RefusedError
from studio.actions.grants import end_grants_for
from studio.messaging import events
from studio.models import AccessToken, Endpoint, Role, Team
from studio.queries.access import Actor, person, require_operator, require_role
from studio.secrets.tokens import new_token, token_digest

TOKEN_PREFIX = "genui_"  # noqa: S105 - lets people and secret scanners recognise a token
HINT_LENGTH = len(TOKEN_PREFIX) + 4


class EndpointSettings(TypedDict, total=False):
    access: Endpoint.Access
    policy: Endpoint.Policy
    takes_new_tools: bool
    holds_changes: bool
    keeps_names: bool
    allowed_origins: list[str]
    requests_per_minute: int | None
    street_tiles: bool
    generates_on_demand: bool
    offers_ui_tools: bool
    dialect: Endpoint.Dialect
    design_system: dict[str, Any]
    accent: str
    offers_builder_tools: bool
    image_domains: list[str]
    widget_domains: list[str]


@transaction.atomic
def create_endpoint(actor: Actor, team: Team, slug: str) -> Endpoint:
    """Creates an empty endpoint, which serves only the tools that someone adds to it."""
    require_role(actor, team, Role.OWNER)
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{,39}", slug):
        raise RefusedError("An endpoint's name has up to 40 lowercase letters, digits, hyphens and underscores.")
    endpoint, is_new = team.endpoints.get_or_create(slug=slug, defaults={"takes_new_tools": False})
    if not is_new:
        raise RefusedError(f"{team} has an endpoint {slug} already.")
    audit(actor, team, "endpoint.create", endpoint)
    return endpoint


@transaction.atomic
def remove_endpoint(actor: Actor, endpoint: Endpoint) -> None:
    """Deletes the endpoint with its tokens, tool settings and activity. Tools, versions and threads stay."""
    team = Team.objects.select_for_update(no_key=True).get(pk=endpoint.team_id)
    require_role(actor, team, Role.OWNER)
    if team.endpoints.count() == 1:
        raise RefusedError("A team keeps at least one endpoint.")
    audit(actor, team, "endpoint.remove", endpoint)
    end_grants_for(endpoint)
    Endpoint.objects.filter(pk=endpoint.pk).delete()
    events.endpoints_changed(team.pk)


@transaction.atomic
def configure_endpoint(actor: Actor, endpoint: Endpoint, **wanted: Unpack[EndpointSettings]) -> None:
    require_role(actor, endpoint.team, Role.OWNER)
    endpoint.refresh_from_db()
    if wanted.get("access") == Endpoint.Access.LOOPBACK != endpoint.access:
        require_operator(actor, "open an endpoint to every program on the studio's machine")
    if "accent" in wanted:
        wanted["accent"] = checked_accent(wanted["accent"])
    if "allowed_origins" in wanted:
        wanted["allowed_origins"] = list(dict.fromkeys(map(_origin, wanted["allowed_origins"])))
    for name in ("image_domains", "widget_domains"):
        if name in wanted:
            wanted[name] = list(dict.fromkeys(map(_source, wanted[name])))
    if wanted.get("design_system"):
        try:
            wanted["design_system"] = check_design_system(wanted["design_system"])
        except DesignSystemError as error:
            raise RefusedError(str(error)) from None
    if changes := apply_changes(endpoint, wanted):
        if "access" in changes:
            end_grants_for(endpoint)
        if "design_system" in changes:  # Too long for the audit log.
            changes["design_system"] = "changed"
        audit(actor, endpoint.team, "endpoint.configure", endpoint, **changes)
        events.endpoints_changed(endpoint.team_id)


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"[a-z][a-z0-9+.-]*://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", origin):
        raise RefusedError(f"{text[:100]} is not an origin, such as https://app.example.com.")
    return origin


def _source(text: str) -> str:
    """Returns an origin in the form of a Content Security Policy source. A bare domain means HTTPS."""
    source = ("" if "://" in text else "https://") + text.lower().removesuffix("/")
    if not re.fullmatch(r"https?://(\*\.[a-z0-9-]+\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?", source):
        raise RefusedError(f"{text[:100]} is not a domain, such as images.example.com or *.example.com.")
    return source


@transaction.atomic
def create_token(
    actor: Actor,
    endpoint: Endpoint,
    name: str,
    *,
    may_edit: bool = False,
    may_chat: bool = False,
    is_read_only: bool = False,
    lifetime: timedelta | None = None,
) -> str:
    """Creates a token and returns its secret. Only the hash is stored, so the secret cannot be shown again."""
    require_role(actor, endpoint.team, Role.OWNER)
    secret = new_token(TOKEN_PREFIX)
    token = AccessToken.objects.create(
        endpoint=endpoint,
        name=name,
        hint=secret[:HINT_LENGTH],
        digest=token_digest(secret),
        may_edit=may_edit,
        may_chat=may_chat,
        is_read_only=is_read_only,
        expires_at=timezone.now() + lifetime if lifetime else None,
        created_by=person(actor),
    )
    audit(actor, endpoint.team, "token.create", token, may_edit=may_edit, may_chat=may_chat, is_read_only=is_read_only)
    events.endpoints_changed(endpoint.team_id)
    return secret


@transaction.atomic
def revoke_token(actor: Actor, token: AccessToken) -> None:
    team = token.endpoint.team
    require_role(actor, team, Role.OWNER)
    if AccessToken.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit(actor, team, "token.revoke", token)
        events.endpoints_changed(team.pk)


def create_trial_token(actor: Actor, endpoint: Endpoint) -> str:
    """Creates a token that lasts a minute, for the connection test, which then discards it."""
    require_role(actor, endpoint.team, Role.OWNER)
    secret, expires_at = new_token(TOKEN_PREFIX), timezone.now() + timedelta(minutes=1)
    endpoint.tokens.create(name="Connection test", digest=token_digest(secret), expires_at=expires_at)
    return secret


def discard_token(secret: str) -> None:
    AccessToken.objects.filter(digest=token_digest(secret)).delete()


def record_first_use(endpoint: Endpoint) -> None:
    if Endpoint.objects.filter(pk=endpoint.pk, first_used_at=None).update(first_used_at=timezone.now()):
        events.pages_changed(endpoint.team_id, events.SERVERS_TOPIC)
