from django.conf import settings
from django.db import models

from studio.models.immutable import ImmutableModel
from studio.models.version import Version


class Review(ImmutableModel):
    """A decision or a comment on a version."""

    class Decision(models.TextChoices):
        APPROVED = "approved"
        CHANGES_REQUESTED = "changes_requested", "Changes requested"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"
        COMMENTED = "commented"

    version = models.ForeignKey(Version, models.CASCADE, related_name="reviews")
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    decision = models.CharField(max_length=20, choices=Decision)
    digest = models.CharField(max_length=64, help_text="The hash of the spec that the reviewer saw.")
    comment = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.version}: {self.decision} by {self.reviewer}"


class Standing(models.Model):
    """A version's review status: its last decision, stored so that lists and endpoints need not read its reviews."""

    class State(models.TextChoices):
        OPEN = "open"
        APPROVED = "approved"
        CHANGES_REQUESTED = "changes_requested", "Changes requested"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    BARRED = (State.REJECTED, State.WITHDRAWN)

    version = models.OneToOneField(Version, models.CASCADE, related_name="standing")
    state = models.CharField(max_length=20, choices=State, default=State.OPEN)
    holds_code = models.BooleanField(default=False, help_text="Whether the spec has custom code.")
    is_announced = models.BooleanField(default=False, help_text="Whether the team's webhook was notified.")

    def __str__(self) -> str:
        return f"{self.version}: {self.state}"

    @property
    def is_approved(self) -> bool:
        """Whether the version was approved. This stays true after a later version is approved."""
        return self.state == self.State.APPROVED

    @property
    def is_barred(self) -> bool:
        return self.state in self.BARRED
