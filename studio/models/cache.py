from django.db import models
from django.utils import timezone

from studio.models.fields import VerbatimJSONField
from studio.models.team import Team
from studio.models.tool import Tool


class CacheEntry(models.Model):
    """A generated spec. It is a copy, so evicting it never affects a version."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="cache_entries")
    tool = models.ForeignKey(Tool, models.CASCADE, related_name="cache_entries")
    key = models.CharField(max_length=64, help_text="SHA-256 of all the generation's inputs.")
    spec = VerbatimJSONField()
    size = models.PositiveIntegerField(help_text="In bytes.")
    hits = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "cache entries"
        constraints = [models.UniqueConstraint(fields=["team", "key"], name="cache_key_unique_in_team")]
        indexes = [models.Index(fields=["team", "used_at"])]

    def __str__(self) -> str:
        return f"{self.tool}, {self.key[:12]}"
