from django.db import models

from studio.models.team import Team


class ModelAccount(models.Model):
    """A team's own model, in place of the one in the environment."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="model_account")
    provider = models.CharField(max_length=20)
    name = models.CharField(max_length=200)
    base_url = models.TextField(blank=True)
    encrypted_key = models.TextField(blank=True, editable=False)
    allow_private = models.BooleanField(default=False, help_text="Whether an operator entered the URL.")
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name


class TokenUsage(models.Model):
    """A team's input and output tokens in one month, including those of failed generations."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="token_usage")
    month = models.DateField(help_text="The month's first day, in UTC.")
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "month"], name="one_usage_per_month")]

    def __str__(self) -> str:
        return f"{self.team}, {self.month:%B %Y}"
