from datetime import datetime
from typing import Any

from django.db.models import Avg, Count, Max, Q, QuerySet

from studio.models import CallRecord, Endpoint


def calls_to(endpoint: Endpoint, since: datetime) -> QuerySet[CallRecord]:
    return endpoint.calls.filter(called_at__gte=since).order_by("-called_at", "-pk")


def by_tool(calls: QuerySet[CallRecord]) -> QuerySet[CallRecord, dict[str, Any]]:
    """Totals for each tool, with the most called first."""
    went_wrong = Q(outcome__in=[CallRecord.Outcome.ERROR, CallRecord.Outcome.FAILED])
    was_refused = Q(outcome=CallRecord.Outcome.REFUSED)
    totals = calls.values("tool").annotate(
        calls=Count("pk"),
        errors=Count("pk", filter=went_wrong),
        refused=Count("pk", filter=was_refused),
        mean=Avg("milliseconds", filter=~was_refused),
        longest=Max("result_length"),
        slowest=Max("milliseconds", filter=~was_refused),
    )
    return totals.order_by("-calls", "tool")  # type: ignore[return-value]
