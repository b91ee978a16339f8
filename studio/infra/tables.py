"""The two tables that stand in for Redis."""

from django.db import models


class QueuedMessage(models.Model):
    queue = models.CharField(max_length=200, db_index=True)
    body = models.TextField()

    def __str__(self) -> str:
        return f"Message {self.pk} in {self.queue}"


class Event(models.Model):
    group = models.CharField(max_length=100)
    message = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Event {self.pk} for {self.group}"
