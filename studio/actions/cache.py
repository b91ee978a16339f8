"""The cache of generated specs. Each team has a fixed number of entries, and the least recently used is evicted."""

import json
from collections.abc import Collection

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from studio.actions.audit import audit
from studio.messaging import events
from studio.models import CacheEntry, Role, Server, Team, Tool
from studio.queries.access import Actor, require_role
from studio.upstream.listing import Json


def lookup(team: Team, key: str) -> Json | None:
    entry = team.cache_entries.filter(key=key).first()
    if entry is None:
        return None
    team.cache_entries.filter(pk=entry.pk).update(hits=F("hits") + 1, used_at=timezone.now())
    spec: Json = entry.spec
    return spec


def store(tool: Tool, key: str, spec: Json) -> None:
    team, now = tool.server.team, timezone.now()
    fields = {"tool": tool, "spec": spec, "size": len(json.dumps(spec)), "hits": 0, "created_at": now, "used_at": now}
    CacheEntry.objects.update_or_create(team=team, key=key, defaults=fields)
    surplus = team.cache_entries.order_by("-used_at", "-pk").values("pk")[settings.CACHE_ENTRIES :]
    CacheEntry.objects.filter(pk__in=surplus).delete()


def evict(tools: Collection[Tool]) -> None:
    CacheEntry.objects.filter(tool__in=tools).delete()


@transaction.atomic
def invalidate(actor: Actor, subject: CacheEntry | Tool | Server | Team) -> int:
    """Drops the subject's entries, ends any back-off and gives its views new URIs. Returns the number dropped."""
    match subject:
        case CacheEntry():
            team, tools = subject.team, Tool.objects.filter(pk=subject.tool_id)
        case Tool():
            team, tools = subject.server.team, Tool.objects.filter(pk=subject.pk)
        case Server():
            team, tools = subject.team, subject.tools.all()
        case Team():
            team, tools = subject, Tool.objects.filter(server__team=subject)
    require_role(actor, team, Role.OWNER)
    entries = team.cache_entries.filter(Q(pk=subject.pk) if isinstance(subject, CacheEntry) else Q(tool__in=tools))
    dropped = entries.delete()[0]
    tools.update(invalidations=F("invalidations") + 1, generate_after=timezone.now(), failed_generations=0)
    audit(actor, team, "cache.invalidate", subject, entries=dropped)
    events.endpoints_changed(team.pk)
    return dropped
