"""Accounts at upstream servers that use OAuth, and their stored tokens."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from studio.actions import jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Job, Role, Server, Team, UpstreamAccount, UpstreamSecret, User
from studio.queries.access import require_role, role_in
from studio.queries.connections import account_name
from studio.secrets.encryption import UnreadableSecretError, decrypt, encrypt


def require_may_connect(user: User, server: Server) -> None:
    """Any member may connect a personal account. The team's shared account needs an editor, like any credential."""
    if not server.needs_user_sign_in:
        raise RefusedError(f"{server} does not use OAuth sign-in.")
    require_role(user, server.team, Role.CALLER if server.is_personal else Role.EDITOR)


@transaction.atomic
def record_connection(user: User, server: Server) -> None:
    require_may_connect(user, server)
    name = account_name(server, user.pk)
    state = {"connected_by": user, "connected_at": timezone.now(), "needs_reconnecting": False}
    server.accounts.update_or_create(name=name, defaults=state)
    audit(user, server.team, "server.connect", server)
    if server.registered_by is None and (role_in(user, server.team) or Role.CALLER) >= Role.EDITOR:
        server.registered_by = user
        server.save(update_fields=["registered_by"])
        events.endpoints_changed(server.team_id)
    events.drop_connections(server.pk, name)
    if name == account_name(server, server.registered_by_id) and not server.is_paused:
        jobs.enqueue(user, Job.Kind.DISCOVER, server, unasked=True)


@transaction.atomic
def disconnect(user: User, server: Server) -> None:
    require_may_connect(user, server)
    audit(user, server.team, "server.disconnect", server)
    _delete_account(server, account_name(server, user.pk))


def disconnect_accounts_of(user: User, team: Team) -> None:
    """Deletes the user's personal accounts, and the team accounts that the user connected."""
    for account in UpstreamAccount.objects.filter(server__team=team, connected_by=user).select_related("server"):
        _delete_account(account.server, account.name)
    team.servers.filter(registered_by=user).update(registered_by=None)


def record_lost_connection(server: Server, name: str) -> None:
    if server.accounts.filter(name=name, needs_reconnecting=False).update(needs_reconnecting=True):
        events.pages_changed(server.team_id, events.SERVERS_TOPIC)


def record_process_limit(server: Server) -> None:
    """Notes, for the server's page, that a caller had to wait for one of its processes."""
    Server.objects.filter(pk=server.pk).update(process_limit_reached_at=timezone.now())
    events.pages_changed(server.team_id, events.SERVERS_TOPIC)


def read_secret(server_id: int, key: str) -> str | None:
    return _value_of(UpstreamSecret.objects.filter(server_id=server_id, key=key).first())


@transaction.atomic
def swap_secret(
    server_id: int, key: str, account: str, expected: str | None, value: str | None, ttl: int | None
) -> bool:
    """An atomic compare-and-set. If several processes find a token expired, only one gets to refresh it."""
    stored = UpstreamSecret.objects.select_for_update().filter(server_id=server_id, key=key).first()
    if _value_of(stored) != expected:
        return False
    if value is None:
        UpstreamSecret.objects.filter(server_id=server_id, key=key).delete()
        return True
    secret = stored or UpstreamSecret(server_id=server_id, key=key, account=account)
    secret.encrypted_value = encrypt(value)
    secret.expires_at = None if ttl is None else timezone.now() + timedelta(seconds=ttl)
    try:
        with transaction.atomic():
            secret.save()
    except IntegrityError:  # Another process created the row first.
        return False
    return True


def delete_expired_secrets() -> None:
    UpstreamSecret.objects.filter(expires_at__lt=timezone.now()).delete()


def _value_of(secret: UpstreamSecret | None) -> str | None:
    if secret is None or (secret.expires_at and secret.expires_at <= timezone.now()):
        return None
    try:
        return decrypt(secret.encrypted_value)
    except UnreadableSecretError:
        return None


def _delete_account(server: Server, name: str) -> None:
    server.accounts.filter(name=name).delete()
    server.secrets.filter(account=name).delete()
    events.drop_connections(server.pk, name)
    events.pages_changed(server.team_id, events.SERVERS_TOPIC)
