from datetime import timedelta

from django.db import models
from django.utils import timezone

from studio.models.fields import VerbatimJSONField
from studio.models.version import Version


class CheckReport(models.Model):
    """The latest results of a version's checks. Versions are immutable and checks can run again, hence this table."""

    class Outcome(models.TextChoices):
        PENDING = "pending", "Checking"
        PASSED = "passed", "Passed"
        FAILED = "failed", "Failed"

    version = models.OneToOneField(Version, models.CASCADE, related_name="report")
    outcome = models.CharField(max_length=20, choices=Outcome)
    ran_in_browser = models.BooleanField(default=False)
    checks = VerbatimJSONField(help_text="Each check's name, label, status and messages.")
    misgivings = models.JSONField(
        default=list, blank=True, help_text="Faults that new samples showed in a served version, which stays served."
    )
    checked_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Checks of {self.version}"

    @property
    def faults(self) -> list[str]:
        return [message for check in self.checks if check["status"] == "failed" for message in check["messages"]]

    @property
    def has_lost_screenshots(self) -> bool:
        """Whether retention has removed whatever screenshots these checks took."""
        is_old = self.checked_at < timezone.now() - timedelta(days=Screenshot.FEWEST_DAYS)
        return self.ran_in_browser and is_old and not self.version.screenshots.exists()


class Screenshot(models.Model):
    """A screenshot from the checks. It is in the database, since workers need not share a disk with web processes."""

    FEWEST_DAYS = 1
    """Retention removes no screenshot that is younger."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="screenshots")
    name = models.SlugField()
    png = models.BinaryField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["version", "name"], name="screenshot_name_unique_in_version")]

    def __str__(self) -> str:
        return f"{self.version}, {self.name}"
