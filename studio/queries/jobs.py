from dataclasses import dataclass

from django.db.models import Count, OuterRef, Q, QuerySet

from studio.models import Job, Server, Tool


def generations_of(tool: Tool) -> QuerySet[Job]:
    return tool.jobs.filter(kind=Job.Kind.GENERATE).select_related("requested_by", "version").order_by("pk")


def open_checks(tool: Tool | OuterRef) -> QuerySet[Job]:
    return Job.objects.filter(tool=tool, kind=Job.Kind.CHECK, status__in=Job.OPEN)


@dataclass(frozen=True)
class Batch:
    """The generations of one bulk request."""

    jobs: QuerySet[Job]
    total: int
    done: int
    failed: int
    cancelled: int

    @property
    def ended(self) -> int:
        return self.done + self.failed + self.cancelled

    @property
    def is_open(self) -> bool:
        return self.ended < self.total

    @property
    def running(self) -> QuerySet[Job]:
        return self.jobs.filter(status__in=Job.ACTIVE)

    @property
    def failures(self) -> QuerySet[Job]:
        return self.jobs.filter(status=Job.Status.FAILED)


def last_batch_of(server: Server) -> Batch | None:
    batch = server.jobs.exclude(batch=None).order_by("pk").values_list("batch", flat=True).last()
    if batch is None:
        return None
    jobs = server.jobs.filter(batch=batch).select_related("tool__server__team").order_by("pk")
    counts = {status: Count("pk", filter=Q(status=status)) for status in ("done", "failed", "cancelled")}
    return Batch(jobs, **jobs.aggregate(total=Count("pk"), **counts))
