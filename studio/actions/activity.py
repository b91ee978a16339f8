from collections.abc import Sequence

from studio.models import CallRecord, Endpoint


def store_calls(calls: Sequence[CallRecord]) -> None:
    """Stores the call records, except those of an endpoint that has been removed since the call."""
    existing = set(Endpoint.objects.filter(pk__in={call.endpoint_id for call in calls}).values_list("pk", flat=True))
    CallRecord.objects.bulk_create((call for call in calls if call.endpoint_id in existing), batch_size=500)
