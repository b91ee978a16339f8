from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from studio.models import CallRecord, Endpoint

RETENTION = timedelta(days=30)


def store_calls(calls: Sequence[CallRecord]) -> None:
    """An endpoint may have been removed since its calls were made."""
    existing = set(Endpoint.objects.filter(pk__in={call.endpoint_id for call in calls}).values_list("pk", flat=True))
    CallRecord.objects.bulk_create((call for call in calls if call.endpoint_id in existing), batch_size=500)


def forget_old_calls() -> None:
    CallRecord.objects.filter(called_at__lt=timezone.now() - RETENTION).delete()
