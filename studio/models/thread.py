from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from studio.models.endpoint import Endpoint
from studio.models.fields import VerbatimJSONField

MAX_TITLE_LENGTH = 80
# A run saves its progress twice a second, so after this long without a save its process must have died.
STALE_AFTER = timedelta(seconds=10)


class Thread(models.Model):
    """A thread in the playground. Only its author sees it, so `str()` does not reveal the title."""

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="threads")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.SlugField(max_length=64, db_index=False)
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    shown_turn = models.SlugField(max_length=64, db_index=False, blank=True, help_text="A turn of the chosen branch.")
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-used_at"]
        constraints = [models.UniqueConstraint(fields=["author", "endpoint", "key"], name="thread_key_unique")]

    def __str__(self) -> str:
        return f"Thread {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("thread", args=[self.endpoint.team.slug, self.endpoint.slug, self.key])


class Turn(models.Model):
    """A message or tool run by the thread's author, with the replies. Turns with the same parent are branches."""

    class Status(models.TextChoices):
        RUNNING = "running"
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"
        STOPPED = "stopped"
        CUT_OFF = "cut_off"

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="turns")
    key = models.SlugField(max_length=64, db_index=False)
    parent_key = models.SlugField(max_length=64, db_index=False, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    messages = VerbatimJSONField(default=list, help_text="The messages, in AG-UI's format.")
    ending = VerbatimJSONField(default=dict, help_text="The event that ended the turn's last run.")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["thread", "key"], name="turn_key_unique_in_thread")]

    def __str__(self) -> str:
        return f"Turn {self.pk}"

    @property
    def current_status(self) -> str:
        is_abandoned = self.status == self.Status.RUNNING and timezone.now() - self.saved_at > STALE_AFTER
        return self.Status.CUT_OFF if is_abandoned else self.status
