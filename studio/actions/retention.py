"""Deletes rows that are older than the retention settings allow. Versions and reviews are never deleted."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from studio.actions.previews import delete_abandoned_previews
from studio.models import AuditEntry, CallRecord, CheckReport, EndpointTool, Job, Screenshot, Standing, Team, Tool
from studio.queries.reviews import proposals_of

# Each batch is a transaction, so that no other writer waits for long.
BATCH = 2000
RECENT_VERSIONS = 5
"""How many of a tool's versions keep their screenshots for being the last that were checked."""


def delete_old_rows() -> None:
    _delete_older(CallRecord.objects.all(), "called_at", settings.KEEP_CALLS_DAYS)
    _delete_old_screenshots()
    _delete_older(Job.objects.exclude(status__in=Job.OPEN), "finished_at", settings.KEEP_JOBS_DAYS)
    delete_abandoned_previews()
    _delete_older(AuditEntry.objects.all(), "created_at", settings.KEEP_AUDIT_DAYS)
    _delete_older(Session.objects.all(), "expire_date", 0)


def _delete_old_screenshots() -> None:
    """They are most of what a version stores, so their number is bounded as well as their age."""
    if settings.KEEP_SCREENSHOTS_DAYS is None:
        return
    dated_by = "version__report__checked_at"
    for team in Team.objects.all():
        spare = _screenshots_out_of_use(team)
        _delete_older(spare, dated_by, settings.KEEP_SCREENSHOTS_DAYS)
        _delete_older(spare.filter(version__in=_checked_before_the_last_few(team)), dated_by, Screenshot.FEWEST_DAYS)


def _screenshots_out_of_use(team: Team) -> QuerySet[Screenshot]:
    """The screenshots of versions that are not approved, latest, pinned or proposed for review."""
    return Screenshot.objects.filter(version__tool__server__team=team).exclude(
        Q(version__in=Tool.objects.exclude(approved=None).values("approved"))
        | Q(version__in=Tool.objects.exclude(latest=None).values("latest"))
        | Q(version__in=EndpointTool.objects.exclude(pinned=None).values("pinned"))
        | Q(version__in=proposals_of(team).exclude(standing__state__in=Standing.BARRED).values("pk"))
    )


def _checked_before_the_last_few(team: Team) -> QuerySet[CheckReport, Any]:
    """The order is that of the checks, so an old version that is checked again keeps its new screenshots."""
    place = Window(RowNumber(), partition_by="version__tool", order_by=["-checked_at", "-pk"])
    reports = CheckReport.objects.filter(version__tool__server__team=team, ran_in_browser=True)
    return reports.annotate(place=place).filter(place__gt=RECENT_VERSIONS).values("version")


def _delete_older(rows: QuerySet[Any], dated_by: str, days: int | None) -> None:
    if days is None:
        return
    old = rows.filter(**{f"{dated_by}__lt": timezone.now() - timedelta(days=days)}).order_by()
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        rows.model.objects.filter(pk__in=batch).delete()
