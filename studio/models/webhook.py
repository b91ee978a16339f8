from django.db import models

from studio.models.team import Team


class Webhook(models.Model):
    """The URL that is notified of a team's waiting reviews. The URL is itself a credential."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="webhook")
    host = models.TextField()
    encrypted_url = models.TextField(editable=False)
    allow_private = models.BooleanField(default=False, help_text="Whether an operator entered the URL.")
    error = models.TextField(blank=True, help_text="Why the last message did not arrive.")

    def __str__(self) -> str:
        return self.host
