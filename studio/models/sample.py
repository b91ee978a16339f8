from django.conf import settings
from django.db import models

from studio.models.fields import VerbatimJSONField
from studio.models.tool import Tool


class Sample(models.Model):
    """A tool's result and the arguments that gave it, stored for designing, checking and previewing views."""

    tool = models.ForeignKey(Tool, models.CASCADE, related_name="samples")
    name = models.CharField(max_length=80)
    arguments = VerbatimJSONField()
    fixed_arguments = VerbatimJSONField(
        default=dict, blank=True, editable=False, help_text="What an endpoint added to the call. No page shows it."
    )
    result = VerbatimJSONField()
    is_captured = models.BooleanField(default=False, help_text="Whether it was captured from a live call.")
    is_outdated = models.BooleanField(default=False, help_text="Whether the tool's output has lost fields since.")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
