from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A user account. Operators are Django's superusers."""


class SetupLink(models.Model):
    """The one-time link that creates the first operator."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Setup link until {self.expires_at:%Y-%m-%d %H:%M}"
