"""The cache of generations: for each team, bounded, and dropping what was used least recently."""

import json
from collections.abc import Collection

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from studio.models import CacheEntry, Team, Tool
from studio.upstream.listing import Json


def recall(team: Team, key: str) -> Json | None:
    entry = team.cache_entries.filter(key=key).first()
    if entry is None:
        return None
    team.cache_entries.filter(pk=entry.pk).update(hits=F("hits") + 1, used_at=timezone.now())
    spec: Json = entry.spec
    return spec


def remember(tool: Tool, key: str, spec: Json) -> None:
    team, now = tool.server.team, timezone.now()
    fields = {"tool": tool, "spec": spec, "size": len(json.dumps(spec)), "hits": 0, "created_at": now, "used_at": now}
    CacheEntry.objects.update_or_create(team=team, key=key, defaults=fields)
    surplus = team.cache_entries.order_by("-used_at", "-pk").values("pk")[settings.CACHE_ENTRIES :]
    CacheEntry.objects.filter(pk__in=surplus).delete()


def forget(tools: Collection[Tool]) -> None:
    CacheEntry.objects.filter(tool__in=tools).delete()
