"""Tells a team of waiting reviews, in the format of Slack's incoming webhooks."""

from collections.abc import Sequence
from html import escape
from urllib.parse import urlsplit

import httpx2
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from studio.actions import jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.messaging import events
from studio.models import Job, Offering, Role, Server, Standing, Team, Tool, Version, Webhook
from studio.queries.acceptance import waiting_offerings_in, waiting_tools_in
from studio.queries.access import Actor, System, is_operator, require_role
from studio.queries.reviews import waiting_in
from studio.secrets.encryption import UnreadableSecretError, decrypt, encrypt
from studio.upstream.guard import AddressRefusedError, guarded_client

TIMEOUT_SECONDS = 10
MAX_LISTED = 10


@transaction.atomic
def set_webhook(actor: Actor, team: Team, url: str) -> None:
    require_role(actor, team, Role.OWNER)
    fields = {"host": urlsplit(url).netloc, "encrypted_url": encrypt(url), "allow_private": is_operator(actor)}
    webhook, _ = Webhook.objects.update_or_create(team=team, defaults=fields | {"error": ""})
    audit(actor, team, "webhook.set", webhook)


@transaction.atomic
def remove_webhook(actor: Actor, team: Team) -> None:
    require_role(actor, team, Role.OWNER)
    for webhook in Webhook.objects.filter(team=team):
        audit(actor, team, "webhook.remove", webhook)
        webhook.delete()


def try_webhook(actor: Actor, team: Team) -> None:
    """Raises RefusedError, with the cause, if the message does not arrive."""
    require_role(actor, team, Role.OWNER)
    if error := _post(team, f"GenUI Studio will tell of reviews that wait in {_plain(team.name)} here."):
        raise RefusedError(error)


def announce_waiting(server: Server) -> None:
    """Queues one notification for all that has begun to wait, so a hundred new designs make one message."""
    team = server.team
    if (
        Webhook.objects.filter(team=team).exists()
        and any(rows.exists() for rows in _unannounced(team))
        and not team.jobs.filter(kind=Job.Kind.NOTIFY, status__in=Job.OPEN).exists()
    ):
        jobs.enqueue(System("webhook"), Job.Kind.NOTIFY, server)


def send_announcement(job: Job) -> None:
    """Sends the notification. If that fails, its subjects are included in the next one."""
    team = job.server.team
    waiting, tools, offerings = _unannounced(team)
    versions = list(waiting)
    tool_ids, offering_ids = (list(rows.values_list("pk", flat=True)) for rows in (tools, offerings))
    servers = list(Server.with_apps.filter(Q(tools__in=tool_ids) | Q(offering__in=offering_ids)).distinct())
    lines = [*_about_servers(team, servers), *_about_versions(team, versions)]
    if lines and (error := _post(team, "\n".join(lines))):
        jobs.fail(job, error)
        return
    with jobs.completing(job):
        Standing.objects.filter(version__in=versions).update(is_announced=True)
        Tool.objects.filter(pk__in=tool_ids).update(is_announced=True)
        Offering.objects.filter(pk__in=offering_ids).update(is_announced=True)
        announce_waiting(job.server)


def _unannounced(team: Team) -> tuple[QuerySet[Version], QuerySet[Tool], QuerySet[Offering]]:
    return (
        waiting_in(team).filter(standing__is_announced=False),
        waiting_tools_in(team).filter(is_announced=False),
        waiting_offerings_in(team).filter(is_announced=False),
    )


def _about_servers(team: Team, servers: Sequence[Server]) -> list[str]:
    links = ", ".join(_link(server.changes_url, server.name) for server in servers[:MAX_LISTED])
    more = f" and {len(servers) - MAX_LISTED} more" if len(servers) > MAX_LISTED else ""
    return [f"New or changed definitions wait for review in {_plain(team.name)}: {links}{more}"] if servers else []


def _about_versions(team: Team, versions: Sequence[Version]) -> list[str]:
    if not versions:
        return []
    count = "A view waits" if len(versions) == 1 else f"{len(versions)} views wait"
    lines = [f"{count} for {_link(reverse('reviews', args=[team.slug]), 'review')} in {_plain(team.name)}:"]
    for version in versions[:MAX_LISTED]:
        made = f"{version.author or version.get_source_display()}: {version.instruction[:200]}".removesuffix(": ")
        lines.append(f"• {_link(version.review_url, str(version))} ({_plain(made)})")
    if len(versions) > MAX_LISTED:
        lines.append(f"and {len(versions) - MAX_LISTED} more")
    return lines


def _link(path: str, text: str) -> str:
    return f"<{settings.PUBLIC_URL}{path}|{_plain(text)}>"


def _plain(text: str) -> str:
    """Escapes text so that it cannot link or mention. Some Slack-compatible services act on a bare @channel."""
    return escape(" ".join(text.split()), quote=False).replace("@", "@\N{ZERO WIDTH SPACE}")


def _post(team: Team, text: str) -> str:
    """Posts the text, and returns the error or an empty string. The error never quotes the URL or the response."""
    if (webhook := Webhook.objects.filter(team=team).first()) is None:
        return "The team has no webhook."
    try:
        with (
            guarded_client(webhook.allow_private) as client,
            client.stream(
                "POST", decrypt(webhook.encrypted_url), json={"text": text}, timeout=TIMEOUT_SECONDS
            ) as reply,
        ):
            error = "" if reply.is_success else f"{webhook.host} answered with HTTP {reply.status_code}."
    except UnreadableSecretError:
        error = "Its URL cannot be read, since GENUI_SECRET_KEY has changed. Enter it again."
    except AddressRefusedError as refusal:
        error = str(refusal)
    except (httpx2.HTTPError, httpx2.InvalidURL):
        error = f"{webhook.host} cannot be reached."
    if Webhook.objects.filter(pk=webhook.pk).exclude(error=error).update(error=error):
        events.pages_changed(team.pk, events.SERVERS_TOPIC)
    return error
