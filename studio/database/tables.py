"""The tables that belong to no team: two that replace Redis, the running processes, and recently sent forms."""

from django.db import connection, models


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


class Process(models.Model):
    class Role(models.TextChoices):
        WEB = "web"
        WORKER = "worker"
        SCHEDULER = "scheduler"

    name = models.CharField(max_length=300, unique=True, help_text="The host name and the process id.")
    role = models.CharField(max_length=20, choices=Role)
    release = models.CharField(max_length=80)
    key = models.CharField(max_length=16, help_text="A fingerprint of the process's secret key.")
    metrics = models.JSONField(default=list, blank=True, help_text="The last readings, if metrics are on.")
    seen_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "processes"

    def __str__(self) -> str:
        return self.name


class Submission(models.Model):
    """A form that was sent in the last few minutes, so that a repeat gets the same response and does nothing."""

    key = models.CharField(max_length=64, unique=True)
    sealed_response = models.TextField(blank=True, help_text="Encrypted. Empty while the form is being handled.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Submission {self.pk}"


def newest_id(model: type[QueuedMessage | Event]) -> int:
    """The id of the newest row, or 0. Idle processes poll with this, since the ORM would cost more than the query."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT max(id) FROM {model._meta.db_table}")  # noqa: S608
        return int(cursor.fetchone()[0] or 0)
