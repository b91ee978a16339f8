from django.conf import settings
from django.db import models
from django.utils import timezone

from studio.models.server import Server
from studio.models.team import Team
from studio.models.tool import Tool
from studio.models.version import Version


class Job(models.Model):
    """A unit of background work. The row holds its state, and a broker message only wakes a worker."""

    class Kind(models.TextChoices):
        DISCOVER = "discover"
        DESIGN = "design"
        GENERATE = "generate"
        CHECK = "check"
        PREVIEW = "preview"
        NOTIFY = "notify"

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting for its turn"
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (Status.QUEUED, Status.RUNNING)
    OPEN = (Status.WAITING, *ACTIVE)

    team = models.ForeignKey(Team, models.CASCADE, related_name="jobs")
    server = models.ForeignKey(Server, models.CASCADE, related_name="jobs")
    tool = models.ForeignKey(Tool, models.CASCADE, null=True, blank=True, related_name="jobs")
    kind = models.CharField(max_length=20, choices=Kind)
    payload = models.JSONField(default=dict, blank=True)
    key = models.CharField(max_length=80, blank=True, help_text="Equal requests share the open job with their key.")
    batch = models.UUIDField(null=True, blank=True, db_index=True, help_text="Shared by the jobs of one bulk request.")
    is_automatic = models.BooleanField(default=False, help_text="Whether it is a bulk or on-demand generation.")
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED)
    progress = models.TextField(blank=True)
    error = models.TextField(blank=True)
    version = models.ForeignKey(Version, models.SET_NULL, null=True, blank=True, related_name="+")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="Each claim adds one, which identifies the lease.")
    due_at = models.DateTimeField(default=timezone.now, help_text="When the job is recovered, if it is still open.")
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["status", "due_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["tool", "key"],
                condition=models.Q(finished_at=None) & ~models.Q(key=""),
                name="one_open_job_per_request",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} job {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN
