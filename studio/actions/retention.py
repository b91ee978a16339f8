"""Deletes rows that are older than the retention settings allow. Versions and reviews are never deleted."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone

from studio.actions.previews import delete_abandoned_previews
from studio.models import AuditEntry, CallRecord, EndpointTool, Job, Screenshot, Tool

# Each batch is a transaction, so that no other writer waits for long.
BATCH = 2000


def delete_old_rows() -> None:
    _delete_older(CallRecord.objects.all(), "called_at", settings.KEEP_CALLS_DAYS)
    _delete_older(_screenshots_out_of_use(), "version__report__checked_at", settings.KEEP_SCREENSHOTS_DAYS)
    _delete_older(Job.objects.exclude(status__in=Job.OPEN), "finished_at", settings.KEEP_JOBS_DAYS)
    delete_abandoned_previews()
    _delete_older(AuditEntry.objects.all(), "created_at", settings.KEEP_AUDIT_DAYS)
    _delete_older(Session.objects.all(), "expire_date", 0)


def _screenshots_out_of_use() -> QuerySet[Screenshot]:
    """The screenshots of versions that are not approved, latest or pinned. Lists and reviews show the rest."""
    return Screenshot.objects.exclude(
        Q(version__in=Tool.objects.exclude(approved=None).values("approved"))
        | Q(version__in=Tool.objects.exclude(latest=None).values("latest"))
        | Q(version__in=EndpointTool.objects.exclude(pinned=None).values("pinned"))
    )


def _delete_older(rows: QuerySet[Any], dated_by: str, days: int | None) -> None:
    if days is None:
        return
    old = rows.filter(**{f"{dated_by}__lt": timezone.now() - timedelta(days=days)}).order_by()
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        rows.model.objects.filter(pk__in=batch).delete()
