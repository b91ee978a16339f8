from django.conf import settings
from django.db import models
from django.urls import reverse

from studio.models.fields import VerbatimJSONField
from studio.models.immutable import ImmutableModel
from studio.models.tool import Tool


class Version(ImmutableModel):
    class Source(models.TextChoices):
        DESIGNER = "designer", "Designed"
        MODEL = "model", "Written by a model"
        EDIT = "edit", "Edited"
        REPAIR = "repair", "Repaired"

    tool = models.ForeignKey(Tool, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    parent = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="children")
    spec = VerbatimJSONField()
    digest = models.CharField(max_length=64, help_text="SHA-256 of the spec, which an approval is bound to.")
    source = models.CharField(max_length=20, choices=Source)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    instruction = models.TextField(blank=True, help_text="What was asked for, or the note on an edit.")
    client = models.CharField(max_length=200, blank=True, help_text="The program that sent the spec for its author.")
    model = models.CharField(max_length=200, blank=True)
    prompt_version = models.CharField(max_length=80, blank=True)
    is_from_cache = models.BooleanField(default=False)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["tool", "number"], name="version_number_unique_in_tool")]

    def __str__(self) -> str:
        return f"{self.tool}, version {self.number}"

    def get_absolute_url(self) -> str:
        return f"{self.tool.get_absolute_url()}?version={self.number}"

    @property
    def review_url(self) -> str:
        return f"{reverse('tool-review', args=[self.tool.server.team.slug, self.tool.uid])}?version={self.number}"
