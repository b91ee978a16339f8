from django.db import models

from studio.models.endpoint import Endpoint
from studio.upstream.listing import MAX_NAME_LENGTH

MAX_REFUSAL_LENGTH = 300


class CallRecord(models.Model):
    """A record of one tool call. It holds neither arguments nor results."""

    class Outcome(models.TextChoices):
        OK = "ok", "OK"
        ERROR = "error", "Error from the tool"
        FAILED = "failed", "No answer"
        CANCELLED = "cancelled"
        REFUSED = "refused"

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="calls", db_index=False)
    tool = models.CharField(max_length=MAX_NAME_LENGTH, help_text="The tool's name on the endpoint at the time.")
    caller = models.CharField(max_length=250)
    outcome = models.CharField(max_length=20, choices=Outcome)
    refusal = models.CharField(max_length=MAX_REFUSAL_LENGTH, blank=True, help_text="Why the call was refused.")
    milliseconds = models.PositiveIntegerField()
    result_length = models.PositiveIntegerField(
        default=0, help_text="The characters of its text and structured result."
    )
    called_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["endpoint", "called_at"], name="calls_of_endpoint_by_time")]

    def __str__(self) -> str:
        return f"{self.tool} by {self.caller}"
