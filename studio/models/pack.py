from django.conf import settings
from django.db import models
from django.urls import reverse

from studio.models.fields import VerbatimJSONField
from studio.models.server import Server
from studio.models.team import Team


class Pack(models.Model):
    """One revision of a component pack. Its manifest never changes: another manifest is another row."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"
        REPLACED = "replaced"

    team = models.ForeignKey(Team, models.CASCADE, related_name="packs")
    server = models.ForeignKey(
        Server, models.CASCADE, null=True, blank=True, related_name="packs", help_text="Empty for an upload."
    )
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    namespace = models.CharField(max_length=32, editable=False)
    number = models.PositiveIntegerField(editable=False)
    manifest = VerbatimJSONField(editable=False)
    digest = models.CharField(max_length=64, editable=False, help_text="SHA-256 of the manifest.")
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(auto_now_add=True)
    decided_by = models.CharField(max_length=150, blank=True, help_text="The reviewer's name at the time.")
    decided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["namespace", "-number"]
        constraints = [
            models.UniqueConstraint(fields=["team", "namespace", "number"], name="pack_number_unique_in_namespace"),
            models.UniqueConstraint(
                fields=["team", "namespace"],
                condition=models.Q(state="approved"),
                name="one_approved_pack_of_a_name",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.namespace}, revision {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.team.slug, self.pk])

    @property
    def source(self) -> str:
        return f"the server {self.server}" if self.server else "an upload"

    @property
    def component_names(self) -> list[str]:
        return [f"{self.namespace}:{name}" for name in self.manifest["components"]]
